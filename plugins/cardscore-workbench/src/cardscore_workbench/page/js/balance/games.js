// The answers about a whole game's tuned targets and its builds.

import { box, button, element, quiet } from "../dom.js";
import { dollars, percent, shown, writeJson } from "../numbers.js";
import { changeRules, state } from "../store.js";
import { figures, scrolling, table } from "../tables.js";
import { linear, shares } from "./charts.js";
import { keep } from "./jobs.js";

/** @param {Table} answer */
function winRate({ win_rate: rate, interval, goal }) {
  const scale = shares();
  return [
    figures([
      ["Win rate with the tuned targets", percent(rate)],
      ["95% interval", interval.map(percent).join(" to ")],
      ["You asked for", percent(goal)],
    ]),
    box("headline-chart", scale.axis, scale.bar(rate, { interval, goal: [goal, goal] })),
  ];
}

/** @param {Table} answer @param {Job} job */
export function tuning(answer, job) {
  const [before, current] = [job.request.config.run.targets, state.rules.run?.targets];
  const rows = answer.targets.map((/** @type {Whole} */ target, /** @type {number} */ at) =>
    [at + 1, before[at], target].map(shown),
  );
  const isApplied = writeJson(current) === writeJson(answer.targets);
  const targets = isApplied ? (job.replaced ?? before) : answer.targets;
  const apply = () => {
    if (!isApplied) keep(Object.assign(job, { replaced: current }));
    changeRules(({ run = {} }) => Object.assign(run, { targets }));
  };
  const isOfAnotherProject = job.project === undefined; // An earlier release didn't say which.
  const disabled =
    isOfAnotherProject ||
    current?.length !== targets.length ||
    writeJson(current) === writeJson(targets);
  return [
    !answer.reached &&
      element("p", { class: "stale" }, "The goal was not reached, and this comes nearest."),
    winRate(answer),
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
  return [
    element("h3", {}, "Best first"),
    scrolling(table(["Items, in order", "Price", "Mean total", scale.axis], "<>>|", rows)),
    quiet(`${search}: ${shown(answer.played)}.`),
  ];
}
