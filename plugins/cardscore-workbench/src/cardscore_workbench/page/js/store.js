// The page's state. The address holds all of it, so reload, Back and links work.

import { byId } from "./dom.js";
import { readJson, writeJson } from "./numbers.js";
import { readValue, writeValue } from "./values.js";

const TEXTS = ["tab", "play", "held", "facts", "history", "luck", "seed"];
const DATA = ["rules", "pinned", "memory"];
const TABS = ["score", "balance", "play"];
const listeners = [];
let lastSource = null;
let lastTime = 0;
let addressTimer;

/** `rules` is `{ calculator, deck, entries, facts?, named?, run? }`; an entry `{ table, off }`. */
export const state = {};

/** What the server was started with: `plugins`, `groups`, `config` and `context`. */
export const start = {};

export const aboutPlugin = (name) => start.plugins.find((about) => about.name === name);

export const idOf = (table) => String(table.id ?? table.name);

export function rulesOf(config) {
  const tableOf = (entry) => (typeof entry === "string" ? { name: entry } : entry);
  return {
    calculator: tableOf(config.calculator ?? "poker"),
    deck: config.deck ?? {},
    entries: (config.classifiers ?? []).map((entry) => ({ table: tableOf(entry) })),
    ...(config.facts && { facts: config.facts }),
    ...(config.rules && { named: config.rules }),
    ...(config.run && { run: config.run }),
  };
}

export function configOf(rules = state.rules) {
  const classifiers = rules.entries.filter((entry) => !entry.off).map((entry) => entry.table);
  const hasDeck = Object.keys(rules.deck).length > 0;
  return {
    calculator: rules.calculator,
    classifiers,
    ...(hasDeck && { deck: rules.deck }),
    ...(rules.facts && { facts: rules.facts }),
    ...(rules.named && { rules: rules.named }),
    ...(rules.run && { run: rules.run }),
  };
}

export function summaryOf(rules) {
  const { calculator, classifiers } = configOf(rules);
  return [calculator, ...classifiers].map(idOf).join(" + ");
}

/** The ruleset and all that surrounds a play, as a request has them. */
export function situation() {
  return {
    config: configOf(),
    facts: readValue(state.facts, "table"),
    history: readValue(state.history, "table"),
    state: state.memory ?? undefined,
    luck: state.luck || "worst",
    seed: readValue(state.seed),
  };
}

/** A listener is told the source of each change: a field's id, "address" or another word. */
export const subscribe = (listener) => listeners.push(listener);

export function change(changes, source, { isTyping = false, replaces = false } = {}) {
  const goesOn = isTyping && source === lastSource && Date.now() - lastTime < 3000;
  if (!goesOn && addressTimer) writeAddress("replaceState");
  Object.assign(state, changes);
  [lastSource, lastTime] = [source, Date.now()];
  // Browsers ignore a flood of changes to the address, so a burst of typing makes few.
  if (goesOn) addressTimer ??= setTimeout(() => writeAddress("replaceState"), 100);
  else writeAddress(replaces ? "replaceState" : "pushState");
  for (const listener of listeners) listener(source);
}

export function changeRules(edit, source, how) {
  const rules = structuredClone(state.rules);
  edit(rules);
  change({ rules }, source, how);
}

export function readAddress() {
  clearTimeout(addressTimer);
  [addressTimer, lastSource] = [undefined, null];
  const found = new URLSearchParams(location.hash.slice(1));
  const { facts, history, luck, seed, state: memory } = start.context;
  const first = { facts: writeValue(facts, "table"), history: writeValue(history, "table") };
  Object.assign(first, { luck, seed: writeValue(seed), rules: rulesOf(start.config), memory });
  const usual = found.has("rules") ? {} : first;
  for (const key of TEXTS) state[key] = found.get(key) ?? usual[key] ?? "";
  try {
    for (const key of DATA) state[key] = found.has(key) ? readJson(found.get(key)) : usual[key];
    for (const rules of [state.rules, state.pinned ?? state.rules]) summaryOf(rules);
  } catch {
    Object.assign(state, { rules: first.rules, pinned: null, memory });
    byId("banner").textContent = "The ruleset in this link is damaged, so the usual one is shown.";
  }
  if (!TABS.includes(state.tab)) state.tab = "score";
  for (const listener of listeners) listener("address");
  return found.has("rules") || found.has("play");
}

function writeAddress(method) {
  clearTimeout(addressTimer);
  addressTimer = undefined;
  const found = new URLSearchParams();
  for (const key of TEXTS) if (state[key]) found.set(key, state[key]);
  for (const key of DATA) if (state[key]) found.set(key, writeJson(state[key]));
  if (location.hash !== `#${found}`) history[method](null, "", `#${found}`);
}
