// The last ruleset that was edited, which the browser keeps and a new tab offers back.

import { button, element } from "./dom.js";
import { matchesTheFile } from "./following.js";
import { areAlike, configOf, rulesOf, summaryOf, tidied } from "./rules.js";
import { store, stored } from "./storage.js";
import { change, isOnlyAGame, start, state, subscribe, update } from "./store.js";

const edits = {
  /** Those from before this page opened, until they are taken or forgotten. @type {Ruleset | null} */
  offered: null,
};

const key = () => `edits-${start.project}`;

/** @returns {Ruleset | null} */
function lastEdited() {
  try {
    const rules = tidied(/** @type {Ruleset} */ (stored(key())));
    summaryOf(configOf(rules));
    return rules;
  } catch {
    return null; // There is none, or it is damaged.
  }
}

/** Other edits may have been stored since, and those stay. @param {Ruleset} rules */
function forget(rules) {
  const last = lastEdited();
  if (last && areAlike(last, rules)) store(key(), null);
}

/** Call it once the address has been read. */
export function keepEdits() {
  if (isOnlyAGame()) return;
  let seen = state.rules;
  subscribe(({ fromAddress }) => {
    const before = seen;
    seen = state.rules;
    if (fromAddress || before === seen) return;
    if (matchesTheFile()) forget(before);
    else store(key(), state.rules);
  });
  const last = lastEdited();
  if (last && areAlike(last, rulesOf(start.config))) forget(last);
  else if (matchesTheFile()) update(edits, { offered: last });
}

export function editsBanner() {
  const rules = edits.offered;
  if (!rules) return null;
  const take = () => {
    edits.offered = null;
    change({ rules });
  };
  const drop = () => {
    forget(rules);
    update(edits, { offered: null });
  };
  return element(
    "div",
    { id: "earlier-edits", class: "banner notice row" },
    `You edited a ruleset here before: ${summaryOf(configOf(rules))}.`,
    button("Bring back my edits", take, { class: "primary" }),
    button("Forget them", drop),
  );
}
