// Stepping through an explanation, with the card and the rule of each step lit.

import { box, button, byId, element, quiet } from "../dom.js";
import { shown } from "../numbers.js";
import { state, update } from "../store.js";
import { table } from "../tables.js";
import { look } from "./look.js";

const PAGE = 200; // Rows drawn at a time.

/** @returns {Step[]} */
const steps = () => look.result?.steps ?? [];

/** @returns {Step | undefined} */
export const litStep = () => steps()[look.step];

export const litRule = () => state.tab === "score" && litStep()?.plugin;

/** @param {Step[]} some @param {(place: number) => Table} [attributesOf] */
export function stepTable(some, attributesOf) {
  const rows = some.slice(0, PAGE).map((s) => [s.plugin, s.words, shown(s.points), shown(s.mult)]);
  return table(["Rule", "Step", "Points", "Mult"], "<<>>", rows, attributesOf);
}

/** @param {number} wanted */
function goTo(wanted) {
  update(look, { step: (wanted + steps().length + 1) % (steps().length + 1) });
  const list = byId("steps");
  const row = list?.querySelector("tr.lit");
  if (list && row instanceof HTMLElement) list.scrollTop = row.offsetTop - list.clientHeight / 2;
}

/** It stands beside the cards, with the step's own words. */
export function stepper() {
  const [step, count] = [litStep(), steps().length];
  const last = step ?? steps().at(-1);
  const where = step ? `Step ${look.step + 1} of ${count}` : `All ${count} steps`;
  const running = last && `${where}: ${shown(last.points)} points × ${shown(last.mult)} mult`;
  const shared = { disabled: count === 0, "data-repeats": true };
  const oninput = (/** @type {{ target: HTMLInputElement }} */ event) =>
    goTo(Number(event.target.value));
  const slider = { id: "step", type: "range", min: 0, max: count, "aria-label": "Step" };
  return [
    box(
      "row",
      button("←", () => goTo(look.step - 1), { ...shared, "aria-label": "Previous step" }),
      element("input", { ...slider, disabled: count === 0, value: String(look.step), oninput }),
      button("→", () => goTo(look.step + 1), { ...shared, "aria-label": "Next step" }),
    ),
    element(
      "p",
      { id: "running", class: "running", "aria-live": "polite" },
      running,
      step && element("span", { class: "now" }, ` ${step.plugin}: ${step.words}`),
    ),
  ];
}

export function stepList() {
  const first = litStep() ? look.step - (look.step % PAGE) : 0;
  const attributesOf = (/** @type {number} */ place) => ({
    class: first + place === look.step && "lit",
    onclick: () => goTo(first + place),
  });
  return element(
    "div",
    { id: "steps", class: "scrolls", tabindex: "0" },
    steps().length > 0 && stepTable(steps().slice(first), attributesOf),
    steps().length > PAGE && quiet(`${PAGE} steps show at a time. The slider reaches the others.`),
  );
}
