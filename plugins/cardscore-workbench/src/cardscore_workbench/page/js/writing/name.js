// The field for a rule's name. The rule takes a usable name at once, and otherwise keeps its old one.

import { field } from "../fields.js";
import { freeName, rename, setAt, tableAt } from "../rules.js";
import { aboutPlugin, changeRules, now, state, update } from "../store.js";

/**
 * What is typed, why it can't be used, the name from before the typing, and the one that the rule has now.
 * @typedef {{ text: string, problem: string, before: string, current: string }} Typing
 */
const naming = {
  /** @type {Typing | null} */
  typing: null,
};

export function forgetTypedName() {
  naming.typing = null;
}

/** @param {string} name */
function problemWith(name) {
  if (name === "") return "A rule needs a name.";
  if (/\s/.test(name)) return `A name has no spaces. Try ${name.replaceAll(/\s+/g, "-")}.`;
  if (/[@:,=]/.test(name)) return "A name has none of @ : , =.";
  const isTaken = freeName(state.rules, name) !== name || aboutPlugin(name);
  return isTaken ? "Another rule has this name." : "";
}

/** @param {Place} owner @param {string} old @param {string} before @param {string} text */
function takeName(owner, old, before, text) {
  const wanted = text.trim();
  const problem = wanted === old || wanted === before ? "" : problemWith(wanted);
  const current = problem ? before : wanted; // Not the part that was usable while it was typed.
  naming.typing = { text, problem, before, current };
  if (current === old) return update(naming);
  if (owner[0] === "rules") now.writing = ["rules", current];
  const edit = (/** @type {Ruleset} */ rules) =>
    owner[0] === "rules"
      ? rename(rules, old, current)
      : setAt(tableAt(rules, owner) ?? {}, ["id"], current);
  changeRules(edit, { typing: "rule-name" });
}

/** @param {Place} owner @param {string} name */
export function nameField(owner, name) {
  const typing = naming.typing?.current === name ? naming.typing : null;
  return field("rule-name", "Name", {
    value: typing?.text ?? name,
    error: typing?.problem && `${typing.problem} The rule is still called ${name}.`,
    onText: (text) => takeName(owner, name, typing?.before ?? name, text),
    onblur: () => typing && !typing.problem && update(naming, { typing: null }),
  });
}
