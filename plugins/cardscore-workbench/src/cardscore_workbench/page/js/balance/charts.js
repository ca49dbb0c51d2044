// Charts that stand in a table's column: each has an axis, and shows intervals and goals.

import { box, element } from "../dom.js";
import { percent, shown } from "../numbers.js";

/** @typedef {{ axis: Child, bar: (value: Whole, more?: { interval?: Whole[], goal?: Whole[], isOther?: boolean }) => Child }} Scale */

/** @param {number[]} ticks @param {(value: number) => string} label @param {(value: number) => number} along @returns {Scale} */
function scaleOf(ticks, label, along = (value) => value) {
  const [first, last] = [along(ticks[0]), along(ticks[ticks.length - 1])];
  const at = (/** @type {Whole} */ value) =>
    100 * Math.min(Math.max((along(Number(value)) - first) / (last - first), 0), 1) || 0;
  const span = (/** @type {string} */ name, /** @type {Whole[]} */ ends) => {
    const [from, to] = ends.map(at).sort((one, other) => one - other);
    return element("div", { class: name, style: { left: `${from}%`, width: `${to - from}%` } });
  };
  const marks = ticks.map((tick) =>
    element("span", { style: { left: `${at(tick)}%` } }, label(tick)),
  );
  return {
    axis: element("div", { class: "axis", "aria-hidden": "true" }, marks),
    // The numbers stand in the cells beside it, so screen readers skip it.
    bar: (value, { interval, goal, isOther } = {}) =>
      element(
        "div",
        { class: "track", "aria-hidden": "true" },
        ticks.map((tick) => span("grid", [tick, tick])),
        span(isOther ? "bar other" : "bar", [0, value]),
        goal && span("goal", goal),
        interval && span("interval", interval),
      ),
  };
}

/** @param {number} share */
const wholePercent = (share) => `${Number((100 * share).toPrecision(3))}%`;

/** From 0 to 100%, so that a bar of 41% looks it. */
export const shares = () => scaleOf([0, 0.5, 1], wholePercent);

/** From 0 to a round number. @param {Whole[]} values @param {boolean} areShares */
export function linear(values, areShares = false) {
  const numbers = values.map((value) => Math.max(Math.min(Number(value), 1e300), -1e300));
  const [least, most] = [Math.min(0, ...numbers), Math.max(0, ...numbers)];
  const rough = (most - least) / 2 || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const [first, last] = [Math.floor(least / step), Math.ceil(most / step)];
  const ticks = Array.from({ length: Math.max(last - first, 1) + 1 }, (_, n) => (first + n) * step);
  return scaleOf(ticks, areShares ? wholePercent : compact);
}

/** Each tick is some times the one before, so that rare things show their changes too. @param {Whole[]} values */
export function logarithmic(values, areShares = false) {
  const logs = values
    .filter((value) => value > 0)
    .map((value) => Math.min(Math.log10(Number(value)), 300));
  const last = Math.ceil(Math.max(...logs, areShares ? 0 : 1));
  const step = Math.ceil((last - Math.min(...logs, last - 1) + 0.1) / 2);
  const ticks = [2, 1, 0].map((back) => 10 ** (last - back * step));
  return scaleOf(ticks, areShares ? wholePercent : compact, (value) =>
    Math.log10(Math.max(value, 0)),
  );
}

/** @param {number} number */
const compact = (number) =>
  number.toLocaleString("en", { notation: Math.abs(number) < 1e15 ? "compact" : "scientific" });

/** @param {{ from: Whole, to: Whole, count: number }[]} bins @param {number} total */
export function histogram(bins, total) {
  const most = Math.max(...bins.map((bin) => bin.count));
  const words = (/** @type {(typeof bins)[0]} */ bin) =>
    `${shown(bin.from)} to ${shown(bin.to)}: ${percent(bin.count / total)}`;
  const columns = bins.map((bin) =>
    element("div", { title: words(bin), style: { height: `${(100 * bin.count) / most}%` } }),
  );
  const label = `Plays by score. ${bins.map(words).join("; ")}`;
  const marks = [0, bins.length >> 1, bins.length - 1].map((at) => shown(bins[at].from));
  return box(
    "",
    element("h3", {}, `Plays by score. The highest column is ${percent(most / total)} of them.`),
    element("div", { class: "histogram", role: "img", "aria-label": label }, columns),
    box(
      "row spread quiet",
      marks.map((mark, at) => element("span", {}, at === 2 ? `${mark}+` : mark)),
    ),
  );
}
