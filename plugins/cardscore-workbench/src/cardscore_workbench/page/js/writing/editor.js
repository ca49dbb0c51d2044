// The panel in which one rule is written.

import { box, button, byId, element, signButton } from "../dom.js";
import { errorOf, folding, optionForm, valueField } from "../fields.js";
import { faultBeside, faultIn, isDraft, otherFault } from "../review.js";
import {
  freeName,
  idOf,
  isInTheGame,
  isListed,
  isWritten,
  newKey,
  setAt,
  tableAt,
  valueAt,
} from "../rules.js";
import { aboutPlugin, changeRules, now, state, update } from "../store.js";
import { sentence } from "./clause.js";
import { forgetTypedName, nameField } from "./name.js";

const OF_THE_RULE = [
  { name: "counter", kind: "number", example: "0 at first" },
  { name: "numbers", kind: "table", example: "rate=8" },
  { name: "text", kind: "text", example: "it describes itself" },
  { name: "set_rules", kind: "table", example: "straight_length=4" },
  { name: "set_hands", kind: "table", example: '{"flush": {"points": 200}}' },
];

/** @param {Place} owner @param {string} through the key of an entry that lists it */
export function edit(owner, through = "") {
  forgetTypedName();
  update(now, { writing: owner, writingThrough: through, dialog: "", menu: "" });
  byId("writing")?.scrollIntoView({ block: "nearest" });
  byId("rule-name")?.focus();
}

/** Start from a rule that works. @param {(rules: Ruleset, name: string) => unknown} use @param {Table} [first] */
export function writeRule(
  use = (rules, name) => rules.entries.push({ key: newKey(), table: { name } }),
  first,
) {
  const name = freeName(state.rules, "my-rule");
  const suits = now.described?.suits ?? [];
  const suit = suits.find((one) => one === "hearts") ?? suits[0];
  changeRules((rules) => {
    rules.named = {
      ...rules.named,
      [name]: structuredClone(first) ?? { ...(suit && { suits: [suit] }), points: 10 },
    };
    use(rules, name);
  });
  edit(["rules", name]);
}

/** @param {Table} entry */
const optionsOf = ({ name: _name, id: _id, ...options }) => options;

/** As a config merges them. @param {Table} table @param {Table} overrides @returns {Table} */
function laidOver(table, overrides) {
  const isTable = (/** @type {unknown} */ value) => value?.constructor === Object;
  const merged = Object.entries(overrides).map(([key, value]) => [
    key,
    isTable(value) && isTable(table[key]) ? laidOver(table[key], value) : value,
  ]);
  return { ...table, ...Object.fromEntries(merged) };
}

/** Where else an edit shows, or doesn't. @param {string} name */
function otherUses(name) {
  const { rules } = state;
  const others = rules.entries.filter(
    ({ key, table }) => table.name === name && key !== now.writingThrough,
  );
  const keys = [...new Set(others.flatMap(({ table }) => Object.keys(optionsOf(table))))];
  return [
    isListed(rules, name) &&
      isInTheGame(rules, name) &&
      "This rule is both in the list and in the game, so an edit changes both. ",
    keys.length > 0 &&
      `The list gives it other ${keys.join(", ")}. To change those there, edit it from the list.`,
  ];
}

export function editor() {
  const owner = now.writing;
  const own = owner && tableAt(state.rules, owner);
  if (!owner || !own) return null;
  const entry = ["entry", now.writingThrough];
  const overrides = optionsOf(tableAt(state.rules, entry) ?? {});
  const table = laidOver(own, overrides);
  const name = owner[0] === "rules" ? String(owner[1]) : idOf(table);
  /** @type {import("./clause.js").Clause["set"]} */
  const set = (path, value, how) =>
    changeRules((rules) => {
      const isOverridden = valueAt(overrides, path[0] === "also" ? ["also"] : path) !== undefined;
      if (isOverridden) setAt(tableAt(rules, entry) ?? {}, path, value);
      if (!isOverridden || value === undefined) setAt(tableAt(rules, owner) ?? {}, path, value);
    }, how);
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
    owner[0] === "rules" && element("p", { id: "rule-uses", class: "notice" }, otherUses(name)),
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
    [table, ...further].some((clause) => clause.on === "use") && chooseField(owner, table, set),
    errorOf("clauses", faultBeside([...owner, "also"], between)?.reason, "draft"),
    box("row", button("Add a clause", add, { id: "add-clause" })),
    folding(
      "rule-more",
      "Its counter, its own numbers, its description, and changes of the rules",
      own,
      isAtFault,
    ),
  ];
}

/** @param {Place} owner @param {Table} table @param {import("./clause.js").Clause["set"]} set */
const chooseField = (owner, table, set) =>
  box(
    "fields",
    valueField(
      "rule-choose",
      "The cards that it is used on: a number, or the fewest and the most",
      {
        ...{ place: [...owner, "choose"], kind: "list", placeholder: "none" },
        value: table.choose == null ? undefined : [table.choose].flat(),
        onValue: (value, how) =>
          set(["choose"], Array.isArray(value) && value.length === 1 ? value[0] : value, how),
      },
    ),
  );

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
