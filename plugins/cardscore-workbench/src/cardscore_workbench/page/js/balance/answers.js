// The answers about plays and rounds, and the comparisons, as charts and tables.

import { notes, quiet } from "../dom.js";
import { percent, shown, signed, spoken } from "../numbers.js";
import { figures, scrolling, table } from "../tables.js";
import { histogram, linear, logarithmic, shares } from "./charts.js";
import { builds, tuning } from "./games.js";
import { wholeGame } from "./report.js";

/** @type {Record<string, (answer: Table, job: Job) => Child>} */
const DRAWERS = {
  builds,
  tune: tuning,
  odds,
  simulate: winRate,
  each,
  pinned,
  sweep,
};

/** @param {Job} job @param {Table} answer @param {string} stale why it may no longer hold */
export function answerTo(job, answer, stale) {
  if (["game", "items", "pairs"].includes(job.question))
    return wholeGame(answer, [job.about, stale].filter(Boolean));
  const cut = answer.interrupted ? ["It was stopped early, so this is the answer so far."] : [];
  return [
    DRAWERS[job.question](answer, job),
    quiet(method(answer)),
    notes([...cut, ...(answer.notes ?? [])]),
  ];
}

/** @param {Table} answer */
function method(answer) {
  if (answer.exact) return `Exact, over ${shown(answer.total)} plays.`;
  if (answer.total)
    return `An estimate from ${shown(answer.total)} samples, with seed ${answer.seed}.`;
  const runs = answer.builds ? "rounds for each build" : "runs";
  return `${shown(answer.samples)} ${runs} by a bot, with seed ${answer.seed}. Thin lines are 95% intervals.`;
}

/** @param {Table} answer */
function odds(answer) {
  const { percentiles, probabilities, hand_means: means } = answer;
  const scale = logarithmic(Object.values(probabilities), true);
  const rows = Object.entries(probabilities).map(([hand, share]) => [
    spoken(hand),
    percent(share),
    scale.bar(share, { interval: answer.probability_intervals?.[hand] }),
    shown(answer.hands[hand]),
    shown(means[hand]),
  ]);
  const marks = { Median: 50, Lowest: 0, "95% up to": 95, Highest: 100 };
  const spread = Object.entries(marks).map(([name, at]) => [name, shown(percentiles[at])]);
  return [
    figures([["Mean score", shown(answer.mean)], ...spread]),
    scrolling(table(["Hand", "Chance", scale.axis, "Plays", "Mean score"], "<>|>>", rows)),
    histogram(answer.histogram, answer.total),
  ];
}

/** @param {Table} answer */
function winRate(answer) {
  const [scale, plays] = [shares(), countOf(answer)];
  const rounds = answer.rounds.map((/** @type {Table} */ round, /** @type {number} */ at) => [
    round.target == null ? "none" : shown(round.target),
    percent(round.reached / answer.samples),
    percent(round.won / answer.samples),
    scale.bar(round.won / answer.samples, {
      interval: at === answer.rounds.length - 1 && answer.interval,
    }),
  ]);
  const hands = Object.entries(answer.hands).map(([hand, n]) => [
    spoken(hand),
    shown(n),
    shares().bar(n / plays),
  ]);
  return [
    figures([
      ["Win rate", percent(answer.win_rate)],
      ["95% interval", answer.interval.map(percent).join(" to ")],
      ["Mean total", shown(answer.mean)],
    ]),
    scrolling(table(["Target", "Reached by", "Won by", scale.axis], "<>>|", rounds)),
    scrolling(table(["Hand", "Played", shares().axis], "<>|", hands)),
  ];
}

/** @param {Table} answer @returns {number} */
const countOf = (answer) => Object.values(answer.hands).reduce((sum, count) => sum + count, 0);

/** @param {Table} answer */
function measureOf(answer) {
  /** @type {Table[]} */
  const variants = answer.variants;
  if (answer.measure === "win_rate") {
    return {
      name: "Win rate",
      key: "win_rate",
      interval: "interval",
      show: percent,
      scale: shares(),
      variants,
    };
  }
  const scale = linear([answer, ...variants].map((one) => one.mean));
  return {
    name: "Mean score",
    key: "mean",
    interval: "mean_interval",
    show: shown,
    scale,
    variants,
  };
}

/** @param {Table} variant @param {(value: number) => string} show @param {number} value */
function difference(variant, show, value = variant.difference) {
  const margin = variant.margin ? ` ± ${show(variant.margin)}` : "";
  return signed(value, show) + margin + (variant.within_noise ? " (within the noise)" : "");
}

/** @param {Table} answer */
function each(answer) {
  const { name, key, show, variants } = measureOf(answer);
  const ends = variants.map(({ difference, margin }) => [
    -difference - (margin ?? 0),
    -difference + (margin ?? 0),
  ]);
  const scale = linear(ends.flat(), key === "win_rate");
  const rows = variants.map((variant, at) => [
    variant.subject,
    difference(variant, show, -variant.difference),
    scale.bar(-variant.difference, { interval: variant.margin && ends[at] }),
    show(variant[key]),
  ]);
  return [
    figures([[name, show(answer[key])]]),
    scrolling(table(["Rule", "It adds", scale.axis, `${name} without it`], "<>|>", rows)),
    quiet("Rules that work together share their gain, so these need not add up to the whole."),
  ];
}

/** @param {Table} answer @param {Job} job */
function sweep(answer, job) {
  const { name, key, interval, show, scale, variants } = measureOf(answer);
  const goal = job.request.config.run?.goals?.win_rate;
  const rows = variants.map((variant) => [
    variant.label.slice(variant.label.indexOf("=") + 1),
    show(variant[key]),
    scale.bar(variant[key], { interval: variant[interval], goal }),
    difference(variant, show),
  ]);
  return scrolling(table(["Value", name, scale.axis, "Against this ruleset"], "<>|>", rows));
}

/** @param {Table} answer */
function pinned(answer) {
  const { name, key, show, variants } = measureOf(answer);
  const [other] = variants;
  return [
    figures([
      [`${name}, edited`, show(answer[key])],
      [`${name}, pinned`, show(other[key])],
      ["The edit adds", difference(other, show, -other.difference)],
    ]),
    answer.hands && handsCompared([answer, other]),
  ];
}

/** @param {Table[]} sides the edited and the pinned */
function handsCompared(sides) {
  const hands = [...new Set(sides.flatMap((side) => Object.keys(side.hands)))];
  const sharesOf = (/** @type {string} */ hand) =>
    sides.map((side) => (side.hands[hand] ?? 0) / countOf(side));
  const scale = logarithmic(hands.flatMap(sharesOf), true);
  const rows = hands.map((hand) => [
    spoken(hand),
    ...sharesOf(hand).map((share, at) => [
      shown(sides[at].hands[hand] ?? 0),
      quiet(percent(share)),
    ]),
    sharesOf(hand).map((share, at) => scale.bar(share, { isOther: at === 1 })),
  ]);
  return [
    scrolling(table(["Hand", "Edited", "Pinned", scale.axis], "<>>|", rows)),
    quiet("The edited ruleset is solid, and the pinned one striped."),
  ];
}
