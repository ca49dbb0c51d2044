// A draft's mistake, in the words of the sentence. The API's fields say what kind it is.

import { tableAt, valueAt } from "../rules.js";
import { state } from "../store.js";
import { conditions, effects, MOMENTS, pathOf, SELECTS } from "./parts.js";

const quoted = (/** @type {unknown} */ words) => `“${words}”`;

/** @param {string[]} texts @param {Intl.ListFormatType} type */
const listOf = (texts, type) => new Intl.ListFormat("en", { type }).format(texts);

/** @param {unknown[][]} choices @param {unknown} value */
const labelOf = (choices, value) => choices.find(([one]) => one === value)?.[1] ?? value;

/** The keys of a part's clause, and its own. @param {Place} path inside the rule */
const split = (path) => (path[0] === "also" ? [path.slice(0, 2), path.slice(2)] : [[], path]);

/** What the sentence calls a part. @param {Table} rule @param {Place} path */
function nameOf(rule, path) {
  const [clausePath, keys] = split(path);
  const [clause, key] = [valueAt(rule, clausePath) ?? {}, keys.join(".")];
  if (key === "on") return quoted(`When ${labelOf(MOMENTS, clause.on ?? "play")}`);
  if (key === "per") return quoted(`it acts ${labelOf(SELECTS.per, clause.per)}`);
  const part = [...conditions(), ...effects(clause)].find((one) => pathOf(one).join(".") === key);
  return quoted(part?.label ?? key);
}

/** @param {{ on: string[], per: string[] }} mends */
function advice({ on, per }) {
  const either = (/** @type {unknown[][]} */ choices, /** @type {string[]} */ values) =>
    listOf(
      values.map((value) => quoted(labelOf(choices, value))),
      "disjunction",
    );
  if (per.length > 0) return `Set the condition “it acts” to ${either(SELECTS.per, per)}.`;
  if (on.length > 0) return `Set When to ${either(MOMENTS, on)}.`;
  return "Change one of them, or make two rules.";
}

/** @param {Fault | undefined} fault one inside a written rule */
export function mistake(fault) {
  if (!fault) return undefined;
  const { place = [], span, clashes = [], mends = { on: [], per: [] } } = fault;
  const [rule, path] = [tableAt(state.rules, place) ?? {}, place.slice(2)];
  /** @type {unknown} */
  const value = valueAt(rule, path);
  if (fault.lacks_effect) return "Nothing happens yet. Add an effect under Then.";
  if (Array.isArray(value) && value.length === 0) return "Tick at least one, or remove this line.";
  const canBeMended = mends.on.length + mends.per.length > 0;
  if (clashes.length === 0 && !canBeMended) return fault.reason ?? fault.words;

  const piece = span && [...String(value).trim()].slice(...span).join("");
  const subject = piece ? quoted(piece) : nameOf(rule, path);
  const settings = clashes.filter((other) => ["on", "per"].includes(String(other.at(-1))));
  const blamed = canBeMended && settings.length > 0 ? settings : clashes;
  if (blamed.length === 0) return `${subject} can't be used like this here. ${advice(mends)}`;
  const names = blamed.map((other) => nameOf(rule, other));
  return `${subject} can't go with ${listOf(names, "conjunction")}. ${advice(mends)}`;
}
