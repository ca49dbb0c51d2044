// Drawing a card from the face that the server gives.

import { element } from "./dom.js";

/** With `onclick` it is a button. */
export function card(face, { classes = [], ...attributes } = {}) {
  const kind = attributes.onclick ? { type: "button" } : { role: "img" };
  const names = ["card", face.colour, ...classes].filter(Boolean).join(" ");
  const part = (name, text) =>
    element("span", { class: /\p{L}{3}/u.test(text) ? `${name} word` : name }, text);
  return element(
    attributes.onclick ? "button" : "span",
    { ...kind, class: names, "aria-label": face.name, ...attributes },
    part("rank", face.rank),
    part("pip", face.pip),
    face.marks.map((mark) => element("span", { class: "mark" }, mark)),
  );
}
