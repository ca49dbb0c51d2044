// The answers about a whole game: its report, its tuned targets and its builds.

import { box, button, element, quiet } from "../dom.js";
import { dollars, percent, shown, signed, writeJson } from "../numbers.js";
import { changeRules, state } from "../store.js";
import { figures, scrolling, table } from "../tables.js";
import { linear, shares } from "./charts.js";

/** @param {string} title @param {Child[]} heading @param {string} kinds @param {Child[][]} rows */
const section = (title, heading, kinds, rows, remark = "") =>
  rows.length > 0 && [
    element("h3", {}, title),
    scrolling(table(heading, kinds, rows)),
    quiet(remark),
  ];

/** @param {Table} answer @param {number[]} [goal] */
function winRate(answer, goal, name = "Win rate", goalName = "Goal") {
  const scale = shares();
  const wanted = goal ? [[goalName, [...new Set(goal)].map(percent).join(" to ")]] : [];
  return [
    figures([
      [name, percent(answer.win_rate)],
      ["95% interval", answer.interval.map(percent).join(" to ")],
      ...wanted,
    ]),
    box(
      "headline-chart",
      scale.axis,
      scale.bar(answer.win_rate, { interval: answer.interval, goal }),
    ),
  ];
}

/** @param {Table} answer */
export function wholeGame(answer) {
  const goalOf = (/** @type {number | null} */ round) =>
    answer.goals.find((/** @type {Table} */ goal) => goal.round === round)?.goal;
  /** @type {string[]} */
  const findings = answer.findings.length
    ? answer.findings
    : ["Nothing stands out beyond the noise."];
  return [
    winRate(answer, goalOf(null)),
    element(
      "ul",
      { class: "findings" },
      findings.map((text) => element("li", {}, text)),
    ),
    rounds(answer.rounds, goalOf),
    items(answer.items),
    differences(answer.pairs),
    skill([answer, ...answer.skill]),
  ];
}

/** @param {Table[]} all @param {(round: number) => number[] | undefined} goalOf */
function rounds(all, goalOf) {
  const [scale, reached] = [shares(), all.filter((round) => round.totals)];
  const passing = reached.map((round) => [
    shown(round.round),
    percent(round.reached),
    percent(round.passed),
    scale.bar(round.passed, { interval: round.interval, goal: goalOf(round.round) }),
    dollars(Math.round(round.money)),
  ]);
  const over = (/** @type {Table} */ { target, totals }) =>
    [10, 50, 90].map((at) => Number(totals[at]) / Number(target));
  const sizes = linear([1, ...reached.flatMap(over)], true);
  const totals = reached.map((round) => {
    const [low, median, high] = over(round);
    const bar = sizes.bar(median, { interval: [low, high], goal: [1, 1] });
    return [...[round.round, round.target, round.totals[50]].map(shown), bar];
  });
  const bosses = reached.flatMap(({ round, bosses }) =>
    bosses.map((/** @type {Table} */ boss) => [
      boss.name,
      shown(round),
      shown(boss.met),
      percent(boss.toll),
      scale.bar(boss.toll),
    ]),
  );
  return [
    section(
      "Who passes each round",
      ["Round", "Reach", "Pass", scale.axis, "Money"],
      ">>>|>",
      passing,
    ),
    section(
      "Totals against the target",
      ["Round", "Target", "Median", sizes.axis],
      ">>>|",
      totals,
      "The line spans 8 in 10 totals, and the gold mark is the target.",
    ),
    section("Bosses", ["Boss", "Round", "Met", "Lost to it", shares().axis], "<>>>|", bosses),
  ];
}

/** @param {Table[]} all */
function items(all) {
  const hasEffects = all.some((item) => item.effect != null);
  const ends = (/** @type {Table} */ item) => [
    item.effect - item.margin,
    item.effect + item.margin,
  ];
  const scale = hasEffects ? linear(all.flatMap(ends), true) : shares();
  const key = (/** @type {Table} */ item) =>
    (hasEffects ? item.effect : item.bought / item.offered) || 0;
  const rows = all
    .toSorted((one, other) => key(other) - key(one))
    .map((item) => [
      item.name,
      dollars(item.price),
      `${shown(item.bought)} of ${shown(item.offered)}`,
      hasEffects
        ? `${signed(key(item), percent)} ± ${percent(item.margin ?? 0)}`
        : percent(key(item)),
      scale.bar(key(item), { interval: hasEffects ? ends(item) : undefined }),
      item.win_rate_when_held == null ? "" : percent(item.win_rate_when_held),
    ]);
  const heading = [
    "Item",
    "Price",
    "Bought",
    hasEffects ? "Effect" : "Taken",
    scale.axis,
    "Won when held",
  ];
  const truth = hasEffects
    ? "The effect is what holding one throughout, for free, adds to the win rate."
    : "Ask which items are too strong, for each one's true effect.";
  return section(
    "Items",
    heading,
    "<>>>|>",
    rows,
    `“Won when held” flatters late and dear items. ${truth}`,
  );
}

/** @param {Table[]} pairs */
function differences(pairs) {
  const ends = (/** @type {Table} */ pair) => [
    pair.difference - pair.margin,
    pair.difference + pair.margin,
  ];
  const scale = linear(pairs.flatMap(ends), true);
  const rows = pairs.map((pair) => [
    pair.items.join(" + "),
    `${signed(pair.difference, percent)} ± ${percent(pair.margin)}`,
    scale.bar(pair.difference, { interval: ends(pair) }),
  ]);
  return section("Pairs", ["Pair", "Beyond their sum", scale.axis], "<>|", rows);
}

/** @param {Table[]} bots */
function skill(bots) {
  /** @type {Record<string, string>} */
  const words = { greedy: "never discards", random: "buys at random", none: "buys nothing" };
  const scale = shares();
  const rows = bots.map(({ player, shopper, win_rate: rate, interval }) => [
    `The bot that ${words[player] ?? words[shopper] ?? "does its best"}`,
    percent(rate),
    scale.bar(rate, { interval }),
  ]);
  return section("How much skill matters", ["Player", "Wins", scale.axis], "<>|", rows);
}

/** @param {Table} answer @param {Job} job */
export function tuning(answer, job) {
  const [before, current] = [job.request.config.run.targets, state.rules.run?.targets];
  const rows = answer.targets.map((/** @type {Whole} */ target, /** @type {number} */ at) =>
    [at + 1, before[at], target].map(shown),
  );
  const isApplied = writeJson(current) === writeJson(answer.targets);
  const targets = isApplied ? before : answer.targets;
  const apply = () => changeRules(({ run = {} }) => Object.assign(run, { targets }));
  const disabled = current?.length !== targets.length || writeJson(current) === writeJson(targets);
  return [
    !answer.reached &&
      element("p", { class: "stale" }, "The goal was not reached, and this comes nearest."),
    winRate(answer, [answer.goal, answer.goal], "Win rate with the tuned targets", "You asked for"),
    box("narrow", table(["Round", "Target before", "Tuned target"], ">>>", rows)),
    box(
      "row",
      button(isApplied ? "Go back to the targets before" : "Use these targets", apply, {
        class: !isApplied && "primary",
        disabled,
      }),
      element("span", { role: "status" }, isApplied && "The tuned targets are in use."),
    ),
  ];
}

/** @param {Table} answer */
export function builds(answer) {
  /** @type {Table[]} */
  const found = answer.builds;
  const ends = (/** @type {Table} */ build) => [
    build.mean - build.margin,
    build.mean + build.margin,
  ];
  const scale = linear(found.flatMap(ends));
  const rows = found.map((build) => [
    build.items.join(", "),
    dollars(build.price),
    shown(Math.round(build.mean)),
    scale.bar(build.mean, { interval: ends(build) }),
  ]);
  const search = answer.exhaustive ? "Every set was played" : "Only the promising sets were played";
  return section(
    "Best first",
    ["Items, in order", "Price", "Mean total", scale.axis],
    "<>>|",
    rows,
    `${search}: ${shown(answer.played)}.`,
  );
}
