// What the server says of the present ruleset: its deck, its TOML, or what is wrong with it.

import { attempt, latest } from "./api.js";
import { byId, fill, listItems } from "./dom.js";
import { showError } from "./fields.js";
import { writeJson } from "./numbers.js";
import { configOf, idOf, state, subscribe } from "./store.js";

const listeners = [];
let asked = null;
let edited = null;
let blamed = "config";

/** `rules` is the last valid ruleset's description, and `error` the present one's fault. */
export const described = { rules: null, error: null };

export const whenDescribed = (listener) => listeners.push(listener);

const describe = latest(async () => {
  const config = configOf();
  if (writeJson(config) !== asked) {
    const { data, error } = await attempt("rules", { config });
    asked = error?.field === "server" ? null : writeJson(config);
    Object.assign(described, { rules: data ?? described.rules, error });
  }
  showFault();
  fill(byId("notes"), listItems(described.error ? [] : described.rules.notes));
  for (const listener of listeners) listener();
});

/** Beside the field that was just edited, or else at the rule that the message names. */
function showFault() {
  const message = described.error?.field === "server" ? "" : (described.error?.message ?? "");
  const isNamed = ({ table, off }) =>
    !off && [idOf(table), table.name].some((name) => message.includes(`"${name}"`));
  const index = state.rules.entries.findIndex(isNamed);
  let place = index < 0 ? "config" : `entry-${index}`;
  const isOwn = edited?.startsWith(index < 0 ? "game-" : `${place}-`);
  if (isOwn && byId(edited)?.checkVisibility()) place = edited;
  if (place !== blamed) showError(blamed);
  showError(place, message);
  blamed = place;
}

export function startDescribing() {
  subscribe((source) => {
    edited = source;
    describe();
  });
}
