// The Score screen.

import { box, button, element, quiet } from "../dom.js";
import { field } from "../fields.js";
import { scoreOf, shown, spoken } from "../numbers.js";
import { change, now, state, update } from "../store.js";
import { deal, findBest, look } from "./look.js";
import { stepList, stepper } from "./steps.js";
import { deck, zones } from "./zones.js";

const LUCK = ["", "worst", "best", "roll"].map((luck) => [luck, luck || "not set"]);
const FIELDS = ["play", "held", "facts", "history", "seed"];

/** A result's points and mult, and what chance could make of it. @param {Table} result */
export function inDetail(result) {
  const parts = [`${shown(result.points)} points × ${shown(result.mult)} mult`];
  if (scoreOf(result, "worst") !== scoreOf(result, "best")) {
    const range = `${scoreOf(result, "worst")} to ${scoreOf(result, "best")}`;
    parts.push(`by chance ${range}, ${shown(result.mean)} on average`);
  }
  return parts.join("; ");
}

function verdict() {
  const { result, faults } = look;
  const drafts = now.review?.drafts.length ?? 0;
  const leftOut =
    drafts > 0 && quiet(`${drafts === 1 ? "A draft is" : `${drafts} drafts are`} left out.`);
  if (result) {
    const roll = result.seed == null ? "" : `; rolled with seed ${result.seed}`;
    return [
      spoken(result.hand),
      " ",
      element("strong", {}, scoreOf(result)),
      quiet(inDetail(result) + roll),
      leftOut,
    ];
  }
  if (faults.length === 0) return look.faces.play && "Pick cards from the deck, or type them.";
  const isBelow = FIELDS.includes(faults[0].field ?? "");
  const cause = isBelow ? "See the message beside the field below." : faults[0].words;
  return ["No score", element("p", { class: isBelow ? "quiet" : "error" }, cause)];
}

/** @param {"play" | "held" | "facts" | "history" | "luck" | "seed"} key @param {string} label */
function given(key, label, attributes = {}) {
  const id = `given-${key}`;
  const error = look.faults.find((fault) => fault.field === key)?.words;
  const onText = (/** @type {string} */ text) => change({ [key]: text }, { typing: id });
  return field(id, label, { value: state[key], error, onText, ...attributes });
}

/** @param {string} zone @param {string} label */
function zoneChoice(zone, label) {
  const radio = { type: "radio", name: "zone", checked: look.zone === zone };
  return element(
    "label",
    {},
    element("input", { ...radio, onchange: () => update(look, { zone }) }),
    ` ${label}`,
  );
}

export function scoreScreen() {
  const buttons = box(
    "row",
    button("Best play", findBest, { id: "find-best", class: "primary" }),
    button("Deal", () => deal()),
    button("Clear", () => change({ play: "", held: "" })),
  );
  const said = element(
    "div",
    { id: "verdict", class: "verdict", "aria-live": "polite" },
    verdict(),
  );
  const legend = element("legend", {}, "A click on the deck adds to");
  const keepSeed = () => state.luck === "roll" && !state.seed && change({}, { replaces: true });
  return [
    box("panel felt", box("row spread", said, buttons), zones(), stepper()),
    box(
      "columns",
      box(
        "panel",
        element("h2", {}, "Cards"),
        box("fields one", given("play", "Played cards"), given("held", "Held cards")),
        element(
          "fieldset",
          { class: "row" },
          legend,
          zoneChoice("play", "played"),
          zoneChoice("held", "held"),
        ),
        deck(),
        box(
          "fields",
          given("facts", "Facts", { placeholder: "money=4" }),
          given("history", "Earlier plays", { placeholder: "pair=2" }),
          given("luck", "Luck", { choices: LUCK }),
          given("seed", "Seed", { inputmode: "numeric", onblur: keepSeed }),
        ),
      ),
      element("div", { id: "why", class: "panel" }, element("h2", {}, "Why"), stepList()),
    ),
  ];
}
