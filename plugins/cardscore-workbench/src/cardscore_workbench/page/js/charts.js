// Tables, bars and figures, as plain elements, so that a saved report needs no script.

import { element } from "./dom.js";
import { percent, shown } from "./numbers.js";

const CLASSES = { ">": "number", "|": "chart" };

/** Each column is text (`<`), a number (`>`) or a bar (`|`). */
export function table(heading, kinds, rows) {
  const line = (tag, cells) =>
    element(
      "tr",
      {},
      cells.map((cell, at) => element(tag, { class: CLASSES[kinds[at]] }, cell)),
    );
  const lines = rows.map((row) => line("td", row));
  return element(
    "table",
    {},
    element("thead", {}, line("th", heading)),
    element("tbody", {}, lines),
  );
}

export const scrolling = (content) => element("div", { class: "scrolls", tabindex: "0" }, content);

export const largest = (values) => Math.max(...values.map((value) => Math.abs(Number(value))));

/** The number stands in a cell beside it, so screen readers skip it. */
export function bar(value, most, isOther = false) {
  const style = { width: `${(100 * Math.abs(Number(value))) / (most || 1)}%` };
  return element("div", { class: isOther ? "bar other" : "bar", style, "aria-hidden": "true" });
}

export function figures(pairs) {
  return pairs.map(([name, value]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, value)),
  );
}

export function histogram(bins, total) {
  const most = largest(bins.map((bin) => bin.count));
  const words = (bin) => `${shown(bin.from)} to ${shown(bin.to)}: ${percent(bin.count / total)}`;
  const columns = bins.map((bin) =>
    element("div", { title: words(bin), style: { height: `${(100 * bin.count) / most}%` } }),
  );
  const label = `Plays by score. ${bins.map(words).join("; ")}`;
  const last = bins.at(-1);
  const marks = [shown(bins[0].from), shown(bins[bins.length >> 1].from), `${shown(last.from)}+`];
  const axis = marks.map((mark) => element("span", {}, mark));
  return element(
    "div",
    {},
    element("h3", {}, "Plays by score"),
    element("div", { class: "histogram", role: "img", "aria-label": label }, columns),
    element("div", { class: "row spread quiet" }, axis),
  );
}
