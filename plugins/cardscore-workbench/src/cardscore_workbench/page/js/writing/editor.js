// The panel in which one rule is written.

import { box, button, byId, element, signButton } from "../dom.js";
import { errorOf, folding, optionForm } from "../fields.js";
import { faultBeside, faultIn, isDraft, otherFault } from "../review.js";
import { freeName, idOf, isWritten, newKey, setAt, tableAt } from "../rules.js";
import { aboutPlugin, changeRules, now, state, update } from "../store.js";
import { sentence } from "./clause.js";
import { forgetTypedName, nameField } from "./name.js";

const OF_THE_RULE = [
  { name: "counter", kind: "number", example: "0 at first" },
  { name: "numbers", kind: "table", example: "rate=8" },
  { name: "text", kind: "text", example: "it describes itself" },
];

/** @param {Place} owner */
export function edit(owner) {
  forgetTypedName();
  update(now, { writing: owner, dialog: "", menu: "" });
  byId("writing")?.scrollIntoView({ block: "nearest" });
  byId("rule-name")?.focus();
}

/** Start from a rule that works. @param {(rules: Ruleset, name: string) => unknown} use */
export function writeRule(
  use = (rules, name) => rules.entries.push({ key: newKey(), table: { name } }),
) {
  const name = freeName(state.rules, "my-rule");
  const suits = now.described?.suits ?? [];
  const suit = suits.find((one) => one === "hearts") ?? suits[0];
  changeRules((rules) => {
    rules.named = { ...rules.named, [name]: { ...(suit && { suits: [suit] }), points: 10 } };
    use(rules, name);
  });
  edit(["rules", name]);
}

export function editor() {
  const owner = now.writing;
  const table = owner && tableAt(state.rules, owner);
  if (!owner || !table) return null;
  const name = owner[0] === "rules" ? String(owner[1]) : idOf(table);
  /** @type {import("./clause.js").Clause["set"]} */
  const set = (path, value, how) =>
    changeRules((rules) => setAt(tableAt(rules, owner) ?? {}, path, value), how);
  const close = () => {
    update(now, { writing: null });
    byId("write-rule")?.focus();
  };
  const does = isDraft(owner)
    ? "A draft: it is left out until it is finished."
    : now.review?.texts[name];
  return element(
    "section",
    { id: "writing", class: "panel", "aria-label": "Write a rule" },
    box("row spread ends", nameField(owner, name), button("Done", close, { class: "primary" })),
    element(
      "p",
      { id: "rule-text", class: isDraft(owner) ? "draft" : "running", "aria-live": "polite" },
      does,
    ),
    isWritten(table) ? clauses(owner, table, set) : pluginOptions(owner, table, set),
  );
}

/** @param {Place} owner @param {Table} table @param {import("./clause.js").Clause["set"]} set */
function clauses(owner, table, set) {
  /** @type {Table[]} */
  const further = Array.isArray(table.also) ? table.also : [];
  const numbers = Object.keys(table.numbers ?? {});
  const more = further.map((clause, at) => {
    const remove = () => {
      set(["also"], further.length > 1 ? further.toSpliced(at, 1) : undefined);
      byId("add-clause")?.focus();
    };
    return box(
      "clause",
      box(
        "row spread",
        element("h3", {}, "And also"),
        signButton("✕", `Remove clause ${at + 2}`, remove),
      ),
      sentence({
        ...{ id: `clause-${at + 1}`, place: [...owner, "also", at], table: clause, numbers },
        set: (path, value, how) => set(["also", at, ...path], value, how),
      }),
    );
  });
  const add = () => {
    set(["also"], [...further, { mult: 1 }]);
    byId(`clause-${further.length + 1}-on`)?.focus();
  };
  const own = () =>
    optionForm("rule", owner, OF_THE_RULE, table, (name, value, how) => set([name], value, how));
  const isAtFault = OF_THE_RULE.some(({ name }) => faultIn([...owner, name]));
  const between = further.map((_, at) => [...owner, "also", at]);
  return [
    sentence({ id: "clause-0", place: owner, table, numbers, set }),
    more,
    errorOf("clauses", faultBeside([...owner, "also"], between)?.reason, "draft"),
    box("row", button("Add a clause", add, { id: "add-clause" })),
    folding("rule-more", "Its counter, its own numbers, and its description", own, isAtFault),
  ];
}

/** A named rule that gives options to an installed one. @param {Place} owner @param {Table} table @param {import("./clause.js").Clause["set"]} set */
function pluginOptions(owner, table, set) {
  const options = aboutPlugin(table.name)?.fields ?? [];
  return [
    optionForm("rule", owner, options, table, (name, value, how) => set([name], value, how)),
    errorOf(
      "rule",
      otherFault(
        owner,
        options.map(({ name }) => [...owner, name]),
      ),
    ),
  ];
}
