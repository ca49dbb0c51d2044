// Drawing a card from the face that the server gives.

import { classes, element } from "./dom.js";

/**
 * With `onclick` it is a button.
 * @param {Face} face @param {{ looks?: unknown[], number?: number, [attribute: string]: unknown }} settings
 */
export function card(face, { looks = [], number, ...attributes } = {}) {
  const kind = attributes.onclick ? { type: "button" } : { role: "img" };
  const part = (/** @type {string} */ name, /** @type {string} */ text) =>
    element("span", { class: classes(name, /\p{L}{3}/u.test(text) && "word") }, text);
  return element(
    attributes.onclick ? "button" : "span",
    {
      ...kind,
      class: classes("card", face.colour, ...looks),
      "aria-label": face.name,
      ...attributes,
    },
    part("rank", face.rank),
    part("pip", face.pip),
    face.marks.map((mark) => element("span", { class: "mark" }, mark)),
    number ? element("span", { class: "order" }, String(number)) : null,
  );
}
