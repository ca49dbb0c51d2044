// The answers of odds, simulations and comparisons, as charts and tables.

import { bar, figures, histogram, largest, scrolling, table } from "./charts.js";
import { element, listItems } from "./dom.js";
import { percent, shown, signed } from "./numbers.js";

const quiet = (text) => element("p", { class: "quiet" }, text);
const headline = (pairs) => element("dl", { class: "figures" }, figures(pairs));
const isOdds = (answer) => !("win_rate" in answer);

export function drawAnswer(kind, answer) {
  const draw = { each, pinned, sweep, own: isOdds(answer) ? odds : winRate }[kind];
  const notes = element("ul", { class: "notes" }, listItems(answer.notes));
  return [quiet(method(answer)), draw(answer), notes];
}

function method(answer) {
  if (!isOdds(answer)) return `${shown(answer.samples)} runs by a bot, with seed ${answer.seed}.`;
  if (answer.exact) return `Exact, over ${shown(answer.total)} plays.`;
  return `An estimate from ${shown(answer.total)} samples, with seed ${answer.seed}.`;
}

function odds(answer) {
  const { percentiles, probabilities, hand_means: means } = answer;
  const most = largest(Object.values(probabilities));
  const rows = Object.entries(probabilities).map(([hand, share]) => [
    hand,
    percent(share),
    bar(share, most),
    shown(answer.hands[hand]),
    shown(means[hand]),
  ]);
  const marks = { Median: 50, Lowest: 0, "95% up to": 95, Highest: 100 };
  const spread = Object.entries(marks).map(([name, at]) => [name, shown(percentiles[at])]);
  return [
    headline([["Mean score", shown(answer.mean)], ...spread]),
    scrolling(table(["Hand", "Chance", "", "Plays", "Mean score"], "<>|>>", rows)),
    histogram(answer.histogram, answer.total),
  ];
}

function winRate(answer) {
  const share = (count) => percent(count / answer.samples);
  const rounds = answer.rounds.map((round) => [
    round.target == null ? "none" : shown(round.target),
    share(round.reached),
    share(round.won),
    bar(round.won, answer.samples),
  ]);
  const most = largest(Object.values(answer.hands));
  const hands = Object.entries(answer.hands).map(([hand, n]) => [hand, shown(n), bar(n, most)]);
  return [
    headline([
      ["Win rate", percent(answer.win_rate)],
      ["95% interval", answer.interval.map(percent).join(" to ")],
      ["Mean total", shown(answer.mean)],
    ]),
    scrolling(table(["Target", "Reached by", "Won by", ""], "<>>|", rounds)),
    scrolling(table(["Hand", "Played", ""], "<>|", hands)),
  ];
}

function measureOf(answer) {
  if (answer.measure === "mean") return { name: "Mean score", key: "mean", show: shown };
  return { name: "Win rate", key: "win_rate", show: percent };
}

function difference(variant, show, value = variant.difference) {
  const margin = variant.margin ? ` ± ${show(variant.margin)}` : "";
  return signed(value || 0, show) + margin + (variant.within_noise ? " (within the noise)" : "");
}

function each(answer) {
  const { name, key, show } = measureOf(answer);
  const most = largest(answer.variants.map((variant) => variant.difference));
  const rows = answer.variants.map((variant) => [
    variant.subject,
    difference(variant, show, -variant.difference),
    bar(variant.difference, most, variant.difference > 0),
    show(variant[key]),
  ]);
  return [
    headline([[name, show(answer[key])]]),
    scrolling(table(["Rule", "It adds", "", `${name} without it`], "<>|>", rows)),
    quiet("Rules that work together share their gain, so these need not add up to the whole."),
  ];
}

function sweep(answer) {
  const { name, key, show } = measureOf(answer);
  const most = largest(answer.variants.map((variant) => variant[key]));
  const rows = answer.variants.map((variant) => [
    variant.label,
    show(variant[key]),
    bar(variant[key], most),
    difference(variant, show),
  ]);
  return scrolling(table(["Value", name, "", "Against this ruleset"], "<>|>", rows));
}

function pinned(answer) {
  const { name, key, show } = measureOf(answer);
  const [other] = answer.variants;
  const shareOf = (side, hand) =>
    (side.hands[hand] ?? 0) / Object.values(side.hands).reduce((sum, count) => sum + count, 0);
  const hands = [...new Set([...Object.keys(answer.hands), ...Object.keys(other.hands)])];
  const most = largest(hands.flatMap((hand) => [shareOf(answer, hand), shareOf(other, hand)]));
  const rows = hands.map((hand) => [
    hand,
    percent(shareOf(answer, hand)),
    percent(shareOf(other, hand)),
    [bar(shareOf(answer, hand), most), bar(shareOf(other, hand), most, true)],
  ]);
  return [
    headline([
      [`${name}, edited`, show(answer[key])],
      [`${name}, pinned`, show(other[key])],
      ["The edit adds", difference(other, show, -other.difference)],
    ]),
    scrolling(table(["Hand", "Edited", "Pinned", "Edited solid, pinned striped"], "<>>|", rows)),
  ];
}
