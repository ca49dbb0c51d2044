// A game's rounds: the target and the bosses of each.

import { box, button, byId, element, signButton } from "../dom.js";
import { errorOf } from "../fields.js";
import { faultIn, otherFault } from "../review.js";
import { changeRules } from "../store.js";
import { nameList } from "./items.js";
import { run, runField, setInRun } from "./run.js";

/** @returns {unknown[]} */
const targets = () => (Array.isArray(run().targets) ? run().targets : []);

/** The later rounds move up, with their bosses and goals. @param {number} number */
function removeRound(number) {
  const renumbered = (/** @type {Table} */ table) =>
    Object.fromEntries(
      Object.entries(table)
        .filter(([key]) => Number(key) !== number)
        .map(([key, value]) => [Number(key) > number ? Number(key) - 1 : key, value]),
    );
  changeRules(({ run = {} }) => {
    run.targets.splice(number - 1, 1);
    if (run.bosses) run.bosses = renumbered(run.bosses);
    if (run.goals?.rounds) run.goals.rounds = renumbered(run.goals.rounds);
  });
  byId("add-round")?.focus();
}

/** @param {unknown} _target @param {number} at */
function round(_target, at) {
  const number = at + 1;
  /** @type {(value: unknown, how: import("../store.js").How) => unknown} */
  const onValue = (value, how) => setInRun(["targets", at], value ?? "", how);
  return element(
    "li",
    { class: "line" },
    runField(["targets", at], `Target of round ${number}`, { onValue, inputmode: "numeric" }),
    nameList(["bosses", number], "boss", `Add a boss to round ${number}`, "Add a boss"),
    signButton("✕", `Remove round ${number}`, () => removeRound(number), {
      disabled: targets().length < 2,
    }),
  );
}

export function rounds() {
  const add = () => setInRun(["targets"], [...targets(), targets().at(-1) ?? 300]);
  const isInAField = targets().some((_, at) => faultIn(["run", "targets", at]));
  return box(
    "panel",
    element("h2", {}, "Rounds"),
    element("ol", { id: "rounds" }, targets().map(round)),
    errorOf("targets", isInAField ? "" : faultIn(["run", "targets"])?.words),
    errorOf(
      "bosses",
      otherFault(
        ["run", "bosses"],
        targets().map((_, at) => ["run", "bosses", at + 1]),
      ),
    ),
    box("row", button("Add a round", add, { id: "add-round" })),
  );
}
