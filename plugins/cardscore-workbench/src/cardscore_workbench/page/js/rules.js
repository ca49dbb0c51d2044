// A ruleset as the page holds it, and as a config has it.

import { writeJson } from "./numbers.js";

const ITEM_KEYS = ["price", "weight", "copies", "slot", "rarity", "when"];

export const newKey = () => Math.random().toString(36).slice(2, 8);

/** @param {Table} table */
export const idOf = (table) => String(table.id ?? table.name);

/** @param {Table} config @returns {Ruleset} */
export function rulesOf(config) {
  const tableOf = (/** @type {string | Table} */ entry) =>
    typeof entry === "string" ? { name: entry } : entry;
  /** @type {Table[]} */
  const tables = (config.classifiers ?? []).map(tableOf);
  return tidied({
    calculator: tableOf(config.calculator ?? "poker"),
    deck: config.deck ?? {},
    entries: tables.map((table) => ({ key: "", table })),
    ...(config.hands && { hands: config.hands }),
    ...(config.facts && { facts: config.facts }),
    ...(config.rules && { named: config.rules }),
    ...(config.run && { run: config.run }),
  });
}

/** With a key for each entry, and each item under its whole name. @param {Ruleset} given */
export function tidied(given) {
  const rules = structuredClone(given);
  for (const [place, entry] of rules.entries.entries())
    entry.key ||= `${place}${idOf(entry.table)}`;
  if (rules.run?.items) rules.run.items = Object.fromEntries(itemsIn(rules.run.items, ""));
  return rules;
}

/** TOML makes a table of a dotted name. @param {Table} items @returns {[string, unknown][]} */
const itemsIn = (items, /** @type {string} */ prefix) =>
  Object.entries(items).flatMap(([name, item]) => {
    const keys = item && typeof item === "object" ? Object.keys(item) : [];
    const isNested = keys.length > 0 && !keys.some((key) => ITEM_KEYS.includes(key));
    return isNested ? itemsIn(item, `${prefix}${name}.`) : [[prefix + name, item]];
  });

/** The calculator of this name as it was last set, and the others that were put by. */
export function shelving(/** @type {Ruleset} */ rules, /** @type {string} */ name) {
  /** @type {Record<string, Table>} */
  const all = { ...rules.shelved, [rules.calculator.name]: rules.calculator };
  const { [name]: calculator = { name }, ...shelved } = all;
  return { calculator, shelved };
}

/** @param {Ruleset} rules */
export const listed = (rules) => rules.entries.filter((entry) => !entry.off);

/** @param {Ruleset} rules @returns {Table} */
export function configOf(rules) {
  const has = (/** @type {Table=} */ table) => Object.keys(table ?? {}).length > 0;
  return {
    calculator: rules.calculator,
    classifiers: listed(rules).map((entry) => entry.table),
    ...(has(rules.deck) && { deck: rules.deck }),
    ...(has(rules.hands) && { hands: rules.hands }),
    ...(rules.facts && { facts: rules.facts }),
    ...(has(rules.named) && { rules: rules.named }),
    ...(rules.run && { run: rules.run }),
  };
}

/** Options may come in any order, unlike rules, items and hands. @param {Ruleset} one @param {Ruleset} other */
export function areAlike(one, other) {
  const textOf = (/** @type {Ruleset} */ rules) => {
    const entries = rules.entries.map(({ table, off }) => [table, off ?? false]);
    const orders = [itemsOf(rules.run), Object.keys(rules.hands ?? {})];
    return writeJson(withSortedKeys([configOf(rules), entries, orders]));
  };
  return textOf(one) === textOf(other);
}

/** @param {unknown} value @returns {unknown} */
function withSortedKeys(value) {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (value == null || typeof value !== "object") return value;
  const pairs = Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1));
  return Object.fromEntries(pairs.map(([key, part]) => [key, withSortedKeys(part)]));
}

/** @param {Table} config */
export function summaryOf(config) {
  const names = [config.calculator, ...config.classifiers].map(idOf).join(" + ");
  const items = Object.keys(config.run?.items ?? {}).length;
  return config.run
    ? `${names}, with ${config.run.targets?.length} rounds and ${items} items`
    : names;
}

/** The rules that a game has in its shop, or held at first. @param {Table} run @returns {string[]} */
export const itemsOf = (run = {}) => [...Object.keys(run.items ?? {}), run.start ?? []].flat();

/** @param {Table} run @returns {string[]} */
export const bossesOf = (run = {}) => Object.values(run.bosses ?? {}).flat();

/** Each plugin or named rule that a config refers to. @param {Table} config @returns {string[]} */
export function namesIn(config) {
  const { calculator, entries, named = {}, run } = rulesOf(config);
  const tables = [calculator, ...entries.map((entry) => entry.table), ...Object.values(named)];
  return [...tables.flatMap((table) => table?.name ?? []), ...itemsOf(run), ...bossesOf(run)];
}

/** The options of a listed or a named rule. @param {Ruleset} rules @param {Place} owner */
export const tableAt = (rules, [kind, key]) =>
  kind === "entry" ? rules.entries.find((entry) => entry.key === key)?.table : rules.named?.[key];

/** Whether the page's editor can write it. @param {Table} table */
export const isWritten = (table) => (table.name ?? "custom") === "custom";

/** A name that no rule has yet. @param {Ruleset} rules @param {string} wanted */
export function freeName(rules, wanted) {
  const taken = [...rules.entries.map((e) => idOf(e.table)), ...Object.keys(rules.named ?? {})];
  taken.push(...itemsOf(rules.run), ...bossesOf(rules.run), ...Object.keys(rules.run?.packs ?? {}));
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted}-${number}`;
  return name;
}

/** @param {string} old @param {string} name none, to leave it out */
function replacing(old, name) {
  const inList = (/** @type {string[] | string} */ names) =>
    [names].flat().flatMap((one) => (one === old ? name || [] : one));
  const inTable = (/** @type {Table} */ table) =>
    Object.fromEntries(Object.entries(table).flatMap(([k, v]) => inList(k).map((n) => [n, v])));
  return { inList, inTable };
}

/** Rename a named rule wherever it is used; or without a new name, remove it. */
export function rename(/** @type {Ruleset} */ rules, /** @type {string} */ old, name = "") {
  const { inList, inTable } = replacing(old, name);
  rules.named = inTable(rules.named ?? {});
  rules.entries = rules.entries.flatMap((entry) =>
    inList(entry.table.name).map((one) => ({ ...entry, table: { ...entry.table, name: one } })),
  );
  renameInTheGame(rules, old, name);
}

/** The same, but for the list of rules and the definition. */
export function renameInTheGame(
  /** @type {Ruleset} */ rules,
  /** @type {string} */ old,
  name = "",
) {
  const [{ inList, inTable }, run] = [replacing(old, name), rules.run ?? {}];
  if (run.items) run.items = inTable(run.items);
  if (run.looks) run.looks = inTable(run.looks);
  if (run.start) run.start = inList(run.start);
  for (const number of Object.keys(run.bosses ?? {}))
    run.bosses[number] = inList(run.bosses[number]);
  for (const pack of Object.values(run.packs ?? {}))
    if (Array.isArray(pack.from)) pack.from = inList(pack.from);
  for (const clause of clausesIn(rules))
    if (name && [clause.gain].flat().includes(old)) clause.gain = inList(clause.gain);
}

/** @param {Ruleset} rules @returns {Table[]} */
const clausesIn = (rules) =>
  Object.values(rules.named ?? {}).flatMap((rule) => [rule, ...(rule.also ?? [])]);

/** Whether the game sells, gives or meets this rule. @param {Ruleset} rules @param {string} name */
export function isInTheGame(rules, name) {
  const inPacks = Object.values(rules.run?.packs ?? {}).map((pack) => pack.from);
  const gained = clausesIn(rules).map((clause) => clause.gain);
  return [itemsOf(rules.run), bossesOf(rules.run), ...inPacks, ...gained].flat().includes(name);
}

/** @param {Ruleset} rules @param {string} name */
export const isListed = (rules, name) => rules.entries.some((entry) => entry.table.name === name);

/** @param {Table | undefined} table @param {Place} path */
export const valueAt = (table, path) => path.reduce((part, key) => part?.[key], table);

/** Undefined removes the value, and any table that it leaves empty. */
export function setAt(
  /** @type {Table} */ table,
  /** @type {Place} */ path,
  /** @type {unknown} */ value,
) {
  const [key, ...rest] = path;
  if (rest.length > 0) {
    if (typeof table[key] !== "object") table[key] = {};
    setAt(table[key], rest, value);
    if (Object.keys(table[key]).length === 0 && !Array.isArray(table)) delete table[key];
  } else if (value === undefined) delete table[key];
  else table[key] = value;
}
