// Stepping through an explanation, with the card and the rule of each step lit.

import { table } from "./charts.js";
import { byId, element, fill } from "./dom.js";
import { shown } from "./numbers.js";
import { idOf, state } from "./store.js";

const PAGE = 200; // Rows drawn at a time.
let steps = [];
let place = 0; // One past the last step means that none is lit.
let firstDrawn = null;

export function stepTable(some) {
  const rows = some.map((step) => [step.plugin, step.text, shown(step.points), shown(step.mult)]);
  return table(["Rule", "Step", "Points", "Mult"], "<<>>", rows);
}

export function showSteps(found) {
  [steps, firstDrawn] = [found, null];
  byId("step").max = steps.length;
  for (const id of ["step", "step-back", "step-on"]) byId(id).disabled = steps.length === 0;
  goTo(steps.length);
}

function goTo(wanted) {
  place = (wanted + steps.length + 1) % (steps.length + 1);
  byId("step").value = place;
  const step = steps[place];
  const last = step ?? steps.at(-1);
  const where = step ? `Step ${place + 1} of ${steps.length}` : `All ${steps.length} steps`;
  const running = last ? `${where}: ${shown(last.points)} points × ${shown(last.mult)} mult` : "";
  fill(byId("running"), running, step && element("span", { class: "unseen" }, `. ${step.text}`));
  drawRows(step ? place - (place % PAGE) : 0);
  for (const lit of document.querySelectorAll(".lit")) lit.classList.remove("lit");
  if (step) light(step);
}

function drawRows(first) {
  if (first === firstDrawn) return;
  firstDrawn = first;
  const more =
    steps.length > PAGE && `${PAGE} steps show at a time. The slider reaches the others.`;
  const rows = steps.length > 0 && stepTable(steps.slice(first, first + PAGE));
  fill(byId("steps"), rows, more && element("p", { class: "quiet" }, more));
}

function light(step) {
  const row = byId("steps").querySelectorAll("tbody tr")[place - firstDrawn];
  const cards = byId(step.zone === "held" ? "zone-held" : "zone-play").querySelectorAll(".card");
  const index = state.rules.entries.findIndex((e) => !e.off && idOf(e.table) === step.plugin);
  const isCalculator = step.plugin === idOf(state.rules.calculator);
  const rule = byId(isCalculator ? "game" : `entry-${index}`);
  for (const part of [row, rule, ...step.indexes.map((at) => cards[at])])
    part?.classList.add("lit");
  byId("steps").scrollTop = row.offsetTop - byId("steps").clientHeight / 2;
}

export function startSteps() {
  byId("step").addEventListener("input", (event) => goTo(Number(event.target.value)));
  byId("step-back").addEventListener("click", () => goTo(place - 1));
  byId("step-on").addEventListener("click", () => goTo(place + 1));
  byId("steps").addEventListener("click", (event) => {
    const row = event.target.closest("tbody tr");
    if (row) goTo(firstDrawn + row.sectionRowIndex);
  });
}
