// The state from which the page is drawn. Nothing else holds any.

import { configOf, namesIn, rulesOf } from "./rules.js";
import { readValue } from "./values.js";

/** What the address holds, so that reload, Back and links work. */
export const state = {
  tab: "score",
  play: "",
  held: "",
  facts: "",
  history: "",
  luck: "",
  seed: "",
  rules: rulesOf({}),
  /** @type {Ruleset | undefined} */
  pinned: undefined,
  /** The plugins' state, from a session. @type {Table | undefined} */
  memory: undefined,
};

/** What the server was started with, and has read from its files since. */
export const start = {
  /** @type {About[]} */
  plugins: [],
  /** @type {string[]} */
  groups: [],
  /** @type {Table} */
  config: {},
  /** @type {Table} */
  context: {},
  /** @type {Table} */
  example: {},
  /** The numbers of a round, for that config without a game. @type {Table} */
  round: {},
  /** The config file's name. @type {string | null} */
  source: null,
  /** Tells these files from others that were served at this address. @type {string | null} */
  project: null,
  /** That of the config's game, if it has one. @type {string | null} */
  version: null,
  /** The names of the plugins that come from files. @type {string[]} */
  local: [],
  /** The names of those that are installed for editing. @type {string[]} */
  editable: [],
  /** It changes with the files of both kinds. @type {string | null} */
  code: null,
};

/** Set in an exported site alone. */
export const site = {
  /** @type {Table | null} */
  manifest: null,
  /** Until the engine has started. @type {{ share: number, words: string } | null} */
  loading: null,
};

/** Whether this is a site for playing, without the other screens. */
export const isOnlyAGame = () => site.manifest?.has_workbench === false;

/** What lasts only as long as the page is open. Each screen has such a part of its own. */
export const now = {
  /** @type {Review | null} */
  review: null,
  /** That of the last ruleset whose calculator and deck were sound. @type {Described | null} */
  described: null,
  /** The text of fields whose value would be written otherwise. @type {Record<string, string>} */
  typed: {},
  /** The field whose typing made the last change. */
  typingIn: "",
  /** The parts that are unfolded. @type {Set<string>} */
  opened: new Set(),
  /** The rule that is being written. @type {Place | null} */
  writing: null,
  /** The key of the entry through which it was opened, whose options go over its own. */
  writingThrough: "",
  /** The id of the open dialog. */
  dialog: "",
  /** The id of the unfolded menu. */
  menu: "",
  isServerDown: false,
  warning: "",
  announcement: "",
};

/** @typedef {{ typing?: string, replaces?: boolean, fromAddress?: boolean }} How */

/** @type {((how: How) => unknown)[]} */
const listeners = [];
let drawPage = () => {};

/** @param {() => void} drawer */
export function drawWith(drawer) {
  drawPage = drawer;
}

/** Change anything but `state`, and draw the page. @template {object} T @param {T} part @param {Partial<T>} changes */
export function update(part, changes = {}) {
  Object.assign(part, changes);
  drawPage();
}

/** A listener hears of each change to `state`. @param {(how: How) => unknown} listener */
export const subscribe = (listener) => listeners.push(listener);

/** @param {Partial<typeof state>} changes @param {How} how `typing` is a field's id. */
export function change(changes, how = {}) {
  Object.assign(state, changes);
  if (changes.rules) now.typingIn = how.typing ?? "";
  for (const listener of listeners) listener(how);
  drawPage();
}

/** @param {(rules: Ruleset) => unknown} edit @param {How} [how] */
export function changeRules(edit, how) {
  const rules = structuredClone(state.rules);
  edit(rules);
  change({ rules }, how);
}

/** @param {string} part */
export function toggle(part) {
  if (!now.opened.delete(part)) now.opened.add(part);
  update(now);
}

/** @param {string} announcement for screen readers */
export const announce = (announcement) => update(now, { announcement });

/** @param {string} name */
export const aboutPlugin = (name) => start.plugins.find((about) => about.name === name);

/** The state of the plugin files, if one of these configs uses any. @param {Table[]} configs */
export function codeOf(...configs) {
  const usesFiles = configs
    .flatMap(namesIn)
    .some((name) => [...start.local, ...start.editable].includes(name));
  return usesFiles ? start.code : null;
}

/** The ruleset without its drafts, as of the last review. */
export const usableConfig = () => now.review?.config ?? configOf(state.rules);

/** All that surrounds a play, as a request has it. */
export const surroundings = () => ({
  facts: readValue(state.facts, "table"),
  history: readValue(state.history, "table"),
  state: state.memory,
  luck: state.luck || undefined,
  seed: readValue(state.seed),
});
