// Drawing a card from the face that the server gives.

import { classes, element } from "./dom.js";

/** The cells of a 3 by 3 grid that have a dot, for each face of a die. */
const DOTS = ["4", "08", "048", "0268", "02468", "023568", "0234568", "01235678", "012345678"];

/** @param {number} count */
const dots = (count) =>
  element(
    "span",
    { class: "dots" },
    [..."012345678"].map((cell) =>
      element("span", { class: DOTS[count - 1].includes(cell) && "dot" }),
    ),
  );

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
      class: classes(
        "card",
        face.colour,
        face.dots && "die",
        face.is_disabled && "disabled",
        ...looks,
      ),
      "aria-label": face.name,
      ...attributes,
    },
    face.dots ? dots(face.dots) : [part("rank", face.rank), part("pip", face.pip)],
    face.counts_as && element("span", { class: "mark seen" }, `as ${face.counts_as}`),
    face.is_disabled && element("span", { class: "mark off" }, "off"),
    face.marks
      .filter((mark) => mark !== "disabled" || !face.is_disabled)
      .map((mark) => element("span", { class: "mark" }, mark)),
    number ? element("span", { class: "order" }, String(number)) : null,
  );
}
