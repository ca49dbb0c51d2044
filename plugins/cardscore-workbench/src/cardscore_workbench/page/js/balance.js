// The Balance screen: its form, and the questions that it asks.

import { Refusal } from "./api.js";
import { byId, element, fill } from "./dom.js";
import { field, showError } from "./fields.js";
import { markStale, runJob } from "./jobs.js";
import { saveReport } from "./report.js";
import {
  aboutPlugin,
  change,
  configOf,
  idOf,
  situation,
  state,
  subscribe,
  summaryOf,
} from "./store.js";
import { readValue } from "./values.js";

const MOST_VALUES = 1000;
const FIELDS = {
  odds: [
    ["size", "Cards in a play", { placeholder: "usual" }],
    ["deal", "Or the best of", { placeholder: "8 dealt, say" }],
    ["samples", "Samples", { placeholder: "exact if it can be" }],
  ],
  simulate: [
    ["target", "Targets", { value: "450", placeholder: "300, 450" }, "list"],
    ["plays", "Plays", { value: "4" }],
    ["discards", "Discards", { value: "3" }],
    ["hand_size", "Hand size", { value: "8" }],
    ["samples", "Runs", { value: "500" }],
  ],
};
let hasAsked = false;

const question = () => document.querySelector("[name=question]:checked").value;

async function ask(kind, title, variants = () => ({})) {
  const asked = question();
  const fields = FIELDS[asked].map(([name, , , kind]) => [name, `${asked}-${name}`, kind]);
  const request = { question: asked, ...situation() };
  for (const [name, id, kind] of fields) request[name] = readValue(byId(id).value, kind);
  for (const id of ["ask", ...fields.map(([, id]) => id)]) showError(id);
  const measure = asked === "odds" ? "Odds" : "Win rate";
  try {
    await runJob(kind, title ? `${measure}: ${title}` : measure, { ...request, ...variants() });
  } catch (error) {
    const own = fields.find(([name]) => new RegExp(`^(a |the )?${name}\\b`).test(error.message));
    const where = error.field === "facts" ? " Facts are set on the Score screen." : "";
    showError(own?.[1] ?? "ask", error.message + where);
  }
}

function sweepValues() {
  const text = byId("sweep-values").value;
  const refuse = (error) => {
    throw new Refusal({ error });
  };
  if (!text.includes(":")) return readValue(text, "list") ?? refuse("Give the values to try.");
  const [first, last, step = 1] = text.split(":").map(Number);
  const count = Math.floor((last - first) / step + 1e-9) + 1;
  if (!(count >= 1 && count <= MOST_VALUES)) {
    refuse(`A range is first:last:step, with 1 to ${MOST_VALUES} values.`);
  }
  return Array.from({ length: count }, (_, n) => Number((first + n * step).toPrecision(12)));
}

function drawChoices() {
  const { calculator, classifiers } = configOf();
  const names = [...classifiers, calculator].flatMap((table) =>
    (aboutPlugin(table.name)?.fields ?? [])
      .filter((option) => option.name !== "id" && !["list", "table"].includes(option.kind))
      .sort((one, other) => (other.name in table) - (one.name in table))
      .map((option) => `${idOf(table)}.${option.name}`),
  );
  const chosen = byId("sweep-option").value;
  const options = names.map((name) => element("option", { selected: name === chosen }, name));
  fill(byId("sweep-option"), options.length ? options : element("option", {}, "no rule has one"));
  for (const id of ["sweep-option", "ask-sweep"]) byId(id).disabled = names.length === 0;
  byId("ask-each").disabled = classifiers.length === 0;
  byId("ask-pinned").disabled = !state.pinned;
  byId("pinned").textContent = state.pinned
    ? `Pinned: ${summaryOf(state.pinned)}. Edit the ruleset, and then compare.`
    : "";
}

export function startBalance() {
  for (const [asked, fields] of Object.entries(FIELDS)) {
    const made = fields.map(([name, label, more]) => field(`${asked}-${name}`, label, more));
    fill(byId(`${asked}-fields`), made);
  }
  const showFields = () => {
    for (const asked of Object.keys(FIELDS)) byId(`${asked}-fields`).hidden = asked !== question();
  };
  showFields();
  for (const radio of document.getElementsByName("question")) {
    radio.addEventListener("change", showFields);
  }
  const option = () => byId("sweep-option").value;
  const actions = {
    ask: () => ask("own"),
    "ask-each": () => ask("each", "what each rule adds", () => ({ each: true })),
    "ask-pinned": () =>
      ask("pinned", "beside the pinned", () => ({ against: { pinned: configOf(state.pinned) } })),
    "ask-sweep": () => ask("sweep", option(), () => ({ sweep: { [option()]: sweepValues() } })),
    pin: () => change({ pinned: state.rules }, "pin"),
    "save-report": () => saveReport().catch((error) => showError("ask", error.message)),
  };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  subscribe(() => {
    drawChoices();
    markStale();
    if (state.tab === "balance" && !hasAsked) ask("own");
    hasAsked ||= state.tab === "balance";
  });
}
