// A game's packs and rarities.

import { box, button, byId, element, quiet, signButton } from "../dom.js";
import { errorOf, field } from "../fields.js";
import { faultIn, otherFault } from "../review.js";
import { freeName } from "../rules.js";
import { changeRules, state } from "../store.js";
import { run, runField, setInRun } from "./run.js";

const SOURCES = ["items", "consumables", "cards"];
const NUMBERS = [
  ["price", "Price", ""],
  ["weight", "Weight", "1"],
  ["show", "Shows", "3"],
  ["pick", "Picks", "1"],
];

/** The fields that items and packs share. @param {Place} path @param {string} name @param {(key: string, value: unknown, how?: Table) => unknown} set @param {Table} table */
export function offerFields(path, name, table, set) {
  const rarities = Object.keys(run().rarities ?? {});
  const choices = [...new Set([...rarities, table.rarity ?? []].flat())].map((one) => [one, one]);
  return [
    choices.length > 0 &&
      field(`run-${path.join("-")}-rarity`, "Rarity", {
        ...{ value: table.rarity ?? rarities[0], choices, "aria-label": `Rarity of ${name}` },
        error: faultIn(["run", ...path, "rarity"])?.reason,
        onText: (rarity) => set("rarity", rarity),
      }),
    runField([...path, "when"], "Offered when", {
      ...{
        value: table.when,
        kind: "formula",
        placeholder: "always",
        "aria-label": `When ${name} is offered`,
      },
      onValue: (/** @type {unknown} */ value, /** @type {Table} */ how) => set("when", value, how),
    }),
    looksFields(name),
  ];
}

/** @param {string} name */
export const looksFields = (name) =>
  [
    ["title", "Title"],
    ["icon", "Icon"],
  ].map(([key, label]) =>
    runField(["looks", name, key], label, { kind: "text", "aria-label": `${label} of ${name}` }),
  );

/** @param {[string, Table]} entry */
function pack([name, table]) {
  const path = ["packs", name];
  const kinds = [...SOURCES, ...Object.keys(run().rarities ?? {})];
  /** @type {(key: string, value: unknown, how?: Table) => unknown} */
  const set = (key, value, how) => setInRun([...path, key], value, how);
  const setSource = (/** @type {unknown[] | undefined} */ names = [], /** @type {Table} */ how) =>
    set("from", names.length === 1 && kinds.includes(String(names[0])) ? names[0] : names, how);
  const remove = () => {
    changeRules(({ run = {} }) => {
      delete run.packs[name];
      delete run.looks?.[name];
    });
    byId("add-pack")?.focus();
  };
  const keys = ["from", "tags", "rarity", "when", ...NUMBERS.map(([key]) => key)];
  return element(
    "li",
    { class: "line", "data-key": name },
    box("grows", element("strong", {}, name)),
    signButton("✕", `Remove the pack ${name}`, remove),
    box(
      "fields",
      runField([...path, "from"], "From", {
        ...{ value: [table.from ?? []].flat(), kind: "list", onValue: setSource },
        "aria-label": `What ${name} holds`,
      }),
      NUMBERS.map(([key, label, placeholder]) =>
        runField([...path, key], label, { placeholder, "aria-label": `${label} of ${name}` }),
      ),
      table.from === "cards" &&
        runField([...path, "tags"], "Tags, by chance", { kind: "table", placeholder: "gold=0.2" }),
      offerFields(path, name, table, set),
    ),
    errorOf(
      `pack-${name}`,
      otherFault(
        ["run", ...path],
        keys.map((key) => ["run", ...path, key]),
      ),
    ),
  );
}

export function packs() {
  const listed = Object.entries(run().packs ?? {});
  const add = () => {
    const name = freeName(state.rules, "pack");
    setInRun(["packs", name], { price: 4, from: "cards" });
    byId(`run-packs-${name}-from`)?.focus();
  };
  return box(
    "panel",
    box(
      "row spread",
      element("h2", {}, "Packs and rarities"),
      button("Add a pack", add, { id: "add-pack" }),
    ),
    box(
      "fields",
      runField(["rarities"], "Rarities, with their weights", {
        kind: "table",
        placeholder: "common=70, rare=5",
      }),
    ),
    listed.length > 0 &&
      quiet(`A pack is from ${SOURCES.join(", ")}, a rarity, or a list of names.`),
    element("ul", { id: "packs" }, listed.map(pack)),
  );
}
