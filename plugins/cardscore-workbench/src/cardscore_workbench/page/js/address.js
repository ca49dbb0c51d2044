// Keeping the address and `state` alike.

import { readJson, writeJson } from "./numbers.js";
import { configOf, rulesOf, summaryOf, tidied } from "./rules.js";
import { change, isOnlyAGame, now, site, start, state, subscribe } from "./store.js";
import { writeValue } from "./values.js";

export const TABS = ["score", "game", "balance", "play"];
const TEXTS = /** @type {const} */ (["tab", "play", "held", "facts", "history", "luck", "seed"]);
const DATA = /** @type {const} */ (["rules", "pinned", "memory"]);

// Safari allows 100 writes in 30 seconds. After so many, the others are spaced out.
const FREE_WRITES = 50;
const SPACING = 700;
/** @type {number[]} */
let written = [];
/** @type {"pushState" | "replaceState" | null} */
let waiting = null;
let last = { typing: "", time: 0 };

/** Returns whether the address had a ruleset or a play. */
export function readAddress() {
  [waiting, last] = [null, { typing: "", time: 0 }];
  const found = new URLSearchParams(location.hash.slice(1));
  if (isOnlyAGame()) for (const key of [...found.keys()]) if (key !== "seed") found.delete(key);
  const { facts, history, luck, seed, state: memory } = start.context;
  const texts = { facts: writeValue(facts, "table"), history: writeValue(history, "table") };
  /** @type {Table} */
  const first = { ...texts, luck, seed: writeValue(seed), rules: rulesOf(start.config), memory };
  const usual = found.has("rules") ? {} : first;
  const firstTab = site.manifest ? "play" : "score";
  /** @type {Table} */
  const read = {};
  for (const key of TEXTS) read[key] = found.get(key) ?? usual[key] ?? "";
  now.warning = "";
  try {
    for (const key of DATA)
      read[key] = found.has(key) ? readJson(found.get(key) ?? "") : usual[key];
    for (const key of read.pinned ? ["rules", "pinned"] : ["rules"]) {
      read[key] = tidied(read[key]);
      summaryOf(configOf(read[key]));
    }
  } catch {
    Object.assign(read, { rules: first.rules, pinned: undefined, memory });
    now.warning = "The ruleset in this link is damaged, so the usual one is shown.";
  }
  change({ ...read, tab: TABS.includes(read.tab) ? read.tab : firstTab }, { fromAddress: true });
  return found.has("rules") || found.has("play");
}

/** A burst of typing in one field is one step for Back. @param {import("./store.js").How} how */
function follow({ typing = "", replaces, fromAddress }) {
  const needsSeed = state.luck === "roll" && !state.seed && typing !== "given-seed";
  if (needsSeed) state.seed = String(Math.floor(Math.random() * 1e6));
  if ((fromAddress && !needsSeed) || isOnlyAGame()) return;
  const goesOn = typing && typing === last.typing && Date.now() - last.time < 3000;
  last = { typing, time: Date.now() };
  written = written.filter((time) => Date.now() - time < 30_000);
  const wasWaiting = waiting;
  waiting =
    (goesOn || replaces || fromAddress) && waiting !== "pushState" ? "replaceState" : "pushState";
  if (wasWaiting) return;
  if (written.length < FREE_WRITES) write();
  else setTimeout(write, SPACING);
}

function write() {
  const [method, found] = [waiting, new URLSearchParams()];
  waiting = null;
  for (const key of TEXTS) if (state[key]) found.set(key, state[key]);
  for (const key of DATA) if (state[key]) found.set(key, writeJson(state[key]));
  if (!method || location.hash === `#${found}`) return;
  written.push(Date.now());
  try {
    history[method](null, "", `#${found}`);
  } catch {
    waiting = method;
    setTimeout(write, 5 * SPACING);
  }
}

export const startAddress = () => subscribe(follow);
