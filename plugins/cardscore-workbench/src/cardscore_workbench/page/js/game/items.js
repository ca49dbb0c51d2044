// A game's items, and the lists of rules that its rounds name.

import { box, button, byId, element, quiet, signButton } from "../dom.js";
import { errorOf, folding } from "../fields.js";
import { faultIn, otherFault } from "../review.js";
import { freeName, isInTheGame, isListed, renameInTheGame, setAt, valueAt } from "../rules.js";
import { description, dropUnusedDraft } from "../ruleset/entries.js";
import { openLibrary } from "../ruleset/library.js";
import { aboutPlugin, changeRules, state } from "../store.js";
import { edit, writeRule } from "../writing/editor.js";
import { looksFields, offerFields } from "./packs.js";
import { run, runField, setInRun } from "./run.js";

const FIRST_PRICE = 4;
const A_BOSS = { on: "round-start", adjust: { discards_left: -1 } };
const AN_UPGRADE = { on: "start", points: 10 };
const A_CONSUMABLE = { on: "use", choose: [1, 2], extra: 10 };

/** An item is edited as a named rule, and as a copy if the list has that rule too. @param {string} name */
function editOptions(name) {
  const [named, isShared] = [state.rules.named?.[name], isListed(state.rules, name)];
  if (named && !isShared) return edit(["rules", name]);
  const own = isShared ? freeName(state.rules, name) : name;
  changeRules((rules) => {
    renameInTheGame(rules, name, own);
    setAt(rules, ["named", own], structuredClone(named) ?? { name });
  });
  edit(["rules", own]);
}

/** After a rule has left the shop or a round. @param {string} name */
const tidyUp = (name) =>
  changeRules(
    (rules) => {
      if (!isInTheGame(rules, name) && rules.run) setAt(rules.run, ["looks", name], undefined);
      dropUnusedDraft(rules, name);
    },
    { replaces: true },
  );

/** @param {string} name */
function askForOptions(name) {
  if (!state.rules.named?.[name] && aboutPlugin(name)?.required.length) editOptions(name);
}

/** @param {string} name */
function editButton(name) {
  const hasOptions = state.rules.named?.[name] || aboutPlugin(name)?.fields.length;
  return signButton("Edit", `Edit ${name}`, () => editOptions(name), { disabled: !hasOptions });
}

/** @param {string} name */
const described = (name) =>
  box("grows", element("strong", {}, name), description(name, ["rules", name]));

/**
 * The bosses of a round, or the items held at first.
 * @param {Place} path @param {"boss" | "item"} role @param {string} title @param {string} label
 */
export function nameList(path, role, title, label) {
  /** @returns {string[]} */
  const names = () => [valueAt(run(), path) ?? []].flat().map(String);
  const set = (/** @type {string[]} */ some) => setInRun(path, some.length ? some : undefined);
  const add = (/** @type {string} */ name) => {
    set([...names(), name]);
    askForOptions(name);
  };
  const has = (/** @type {string} */ name) => names().includes(name);
  const rows = names().map((name, at) =>
    element(
      "li",
      { class: "row named", "data-key": name },
      described(name),
      editButton(name),
      signButton("✕", `Remove ${name}`, () => {
        set(names().toSpliced(at, 1));
        tidyUp(name);
      }),
      role === "boss" &&
        folding(`looks-${path.join("-")}-${name}`, "Looks", () => box("fields", looksFields(name))),
    ),
  );
  const write = () =>
    writeRule(
      (rules, name) => setAt(rules.run ?? {}, path, [...names(), name]),
      role === "boss" ? A_BOSS : undefined,
    );
  const open = () => openLibrary({ title, role, add, has, write, once: true });
  return box(
    "grows",
    element("ul", {}, rows),
    errorOf(`run-${path.join("-")}`, faultIn(["run", ...path])?.reason),
    button(label, open, { class: "plain link", "aria-label": title }),
  );
}

/** What its folded fields hold. @param {string} name @param {Table} table */
function moreOf(name, { rarity, when }) {
  const { icon, title } = run().looks?.[name] ?? {};
  return (
    [icon, title, rarity, when && `when ${when}`].filter(Boolean).join(" · ") ||
    "Rarity, condition and looks"
  );
}

/** @param {[string, unknown]} entry */
function item([name, given]) {
  /** @type {Table} */
  const table = given && typeof given === "object" ? given : { price: given };
  /** @type {(key: string, value: unknown, how?: import("../store.js").How) => void} */
  const set = (key, value, how) => {
    const changed = { ...table };
    setAt(changed, [key], key === "price" ? (value ?? "") : value);
    setInRun(["items", name], Object.keys(changed).length > 1 ? changed : changed.price, how);
  };
  const numbers = Object.entries({ price: "Price", weight: "Weight", copies: "Copies" }).map(
    ([key, label]) =>
      runField(["items", name, key], label, {
        ...{
          value: table[key],
          placeholder: key !== "price" && "1",
          "aria-label": `${label} of ${name}`,
        },
        onValue: (/** @type {unknown} */ value, /** @type {Table} */ how) => set(key, value, how),
      }),
  );
  const onchange = () => set("slot", table.slot === false ? undefined : false);
  const slot = element("input", {
    type: "checkbox",
    checked: table.slot !== false,
    onchange,
    "aria-label": `${name} takes a slot`,
  });
  const remove = () => {
    setInRun(["items", name], undefined);
    tidyUp(name);
    byId("add-item")?.focus();
  };
  const place = ["run", "items", name];
  const isConsumable = state.rules.named?.[name]?.on === "use";
  return element(
    "li",
    { class: "line", "data-key": name },
    described(name),
    box(
      "row ends",
      numbers,
      isConsumable ? quiet("Pocket") : element("label", { class: "tick" }, slot, "Slot"),
      editButton(name),
      signButton("✕", `Take ${name} out of the shop`, remove),
    ),
    folding(
      `item-${name}`,
      moreOf(name, table),
      () => box("fields", offerFields(["items", name], name, table, set)),
      ["rarity", "when"].some((key) => faultIn([...place, key])),
    ),
    errorOf(
      `item-${name}`,
      otherFault(
        place,
        ["price", "weight", "copies", "rarity", "when"].map((key) => [...place, key]),
      ),
    ),
  );
}

export function items() {
  const listed = Object.entries(run().items ?? {});
  const add = (/** @type {string} */ name) => {
    setInRun(["items", name], FIRST_PRICE);
    askForOptions(name);
  };
  /** @param {Table} [rule] @param {Table} [terms] */
  const write = (rule, terms) =>
    writeRule(
      (rules, name) =>
        setAt(
          rules.run ?? {},
          ["items", name],
          terms ? { price: FIRST_PRICE, ...terms } : FIRST_PRICE,
        ),
      rule,
    );
  const purpose = {
    title: "Add an item",
    role: /** @type {const} */ ("item"),
    add,
    has: (/** @type {string} */ name) => name in (run().items ?? {}),
    write: () => write(),
    once: true,
  };
  return box(
    "panel",
    box(
      "row spread",
      element("h2", {}, "Items in the shop"),
      box(
        "row",
        button("Add an item", () => openLibrary(purpose), { id: "add-item" }),
        button("Write an item", () => write()),
        button("Write an upgrade", () => write(AN_UPGRADE, { slot: false, copies: 5 })),
        button("Write a consumable", () => write(A_CONSUMABLE)),
      ),
    ),
    listed.length === 0 && quiet("None yet. Any rule can be an item."),
    element("ul", { id: "items" }, listed.map(item)),
    errorOf(
      "items",
      otherFault(
        ["run", "items"],
        listed.map(([name]) => ["run", "items", name]),
      ),
    ),
  );
}
