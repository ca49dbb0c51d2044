// Tables and figures.

import { element } from "./dom.js";

/** @type {Record<string, string>} */
const CLASSES = { ">": "number", "|": "chart" };

/**
 * Each column is text (`<`), a number (`>`) or a chart (`|`).
 * @param {Child[]} heading @param {string} kinds @param {Child[][]} rows
 * @param {(place: number) => Table} attributesOf those of each row
 */
export function table(heading, kinds, rows, attributesOf = () => ({})) {
  const cells = (/** @type {string} */ tag, /** @type {Child[]} */ row) =>
    row.map((cell, at) => element(tag, { class: CLASSES[kinds[at]] }, cell));
  const lines = rows.map((row, place) => element("tr", attributesOf(place), cells("td", row)));
  const head = element("thead", {}, element("tr", {}, cells("th", heading)));
  return element("table", {}, head, element("tbody", {}, lines));
}

/** @param {Child} content */
export const scrolling = (content) => element("div", { class: "scrolls", tabindex: "0" }, content);

/** @param {string[][]} pairs a name and a value */
export function figures(pairs, attributes = {}) {
  const parts = pairs.map(([name, value]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, value)),
  );
  return element("dl", { class: "figures", ...attributes }, parts);
}
