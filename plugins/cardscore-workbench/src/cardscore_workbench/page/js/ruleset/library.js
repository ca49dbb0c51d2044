// Searching the installed plugins and the written rules.

import { box, button, byId, element, quiet } from "../dom.js";
import { dialog, field } from "../fields.js";
import { bossesOf, itemsOf } from "../rules.js";
import { aboutPlugin, now, start, state, update } from "../store.js";
import { addEntry } from "./entries.js";

/** @typedef {{ title: string, role?: "boss" | "item", add: (name: string) => unknown, has: (name: string) => boolean, write?: () => unknown, once?: boolean }} Purpose */

/** @type {Purpose} */
const LISTING = {
  title: "Add a rule",
  add: addEntry,
  has: (name) => state.rules.entries.some((entry) => entry.table.name === name),
};
const WRITTEN = "written here";
const library = { search: "", group: "", added: "", purpose: LISTING };

/** @param {Purpose} purpose */
export function openLibrary(purpose = LISTING) {
  Object.assign(library, { purpose, added: "" });
  update(now, { dialog: "library" });
  const search = byId("search");
  if (search instanceof HTMLInputElement) search.select();
  search?.focus();
}

/** @param {About} about */
const shelfOf = (about) =>
  [about.package.replace(/^cardscore-/, ""), about.category]
    .join(" ")
    .trim()
    .replace(/^cardscore$/, "built in");

/** What this game uses a rule for, or else what its package made it for. @param {About} about */
function roleOf({ name, category }) {
  if (bossesOf(state.rules.run).includes(name)) return "boss";
  if (itemsOf(state.rules.run).includes(name)) return "item";
  return category === "bosses" ? "boss" : undefined;
}

/** When a boss or an item is wanted, those that the game has stand apart. @param {About} about */
function headingOf(about) {
  const { run } = state.rules;
  if (library.purpose.role && bossesOf(run).includes(about.name)) return "this game's bosses";
  if (library.purpose.role && itemsOf(run).includes(about.name)) return "this game's items";
  return shelfOf(about);
}

/** Rules of the wanted role come first, and those of the other last. @param {About} about */
function unfitness(about) {
  const [wanted, role] = [library.purpose.role, roleOf(about)];
  if (!wanted || !role) return 1;
  if (role !== wanted) return 2;
  return role === "boss" ? 0 : 1; // The shop has its items already.
}

/** The written rules, and then the installed ones. @returns {About[]} */
function everything() {
  const written = Object.keys(state.rules.named ?? {}).map((name) => {
    const own = { name, package: WRITTEN, description: now.review?.texts[name] ?? "" };
    return { ...own, category: "", groups: [], fields: [], required: [], broken: null };
  });
  const isOffered = (/** @type {About} */ { name, groups }) =>
    !groups.includes("calculator") && name !== "custom" && !state.rules.named?.[name];
  return [...written, ...start.plugins.filter(isOffered)];
}

/** By name first, then by whether it fits this calculator and the purpose, and then by whether it came with the calculator. */
function matching() {
  const words = library.search.toLowerCase().split(/\s+/).filter(Boolean);
  const found = everything().filter((about) => {
    const groups = [shelfOf(about), ...about.groups];
    const text = [about.name, about.description, ...groups].join(" ").toLowerCase();
    return (
      (!library.group || groups.includes(library.group)) && words.every((w) => text.includes(w))
    );
  });
  const homes = [WRITTEN, aboutPlugin(state.rules.calculator.name)?.package];
  const calculators = start.plugins.filter((about) => about.groups.includes("calculator"));
  const ofOtherGames = calculators
    .map((about) => about.package)
    .filter((name) => ![...homes, "cardscore"].includes(name));
  const distance = (/** @type {About} */ about) =>
    (words.every((word) => about.name.includes(word)) ? 0 : 12) +
    (ofOtherGames.includes(about.package) ? 6 : 0) +
    2 * unfitness(about) +
    (homes.includes(about.package) ? 0 : 1);
  return found.sort((one, other) => distance(one) - distance(other));
}

/** @param {About} about */
const canAdd = ({ name, broken }) =>
  !broken && !(library.purpose.once && library.purpose.has(name));

/** @param {string} name */
function add(name) {
  library.added = name;
  library.purpose.add(name);
}

/** @param {About} about */
function row(about) {
  const isThere = library.purpose.has(about.name);
  const words = box(
    "",
    element("strong", {}, about.name),
    element(
      "span",
      { class: "quiet" },
      ` ${[...about.groups, ...(isThere ? ["added"] : [])].join(" · ")}`,
    ),
    element("p", { class: about.broken && "error" }, about.broken ?? about.description),
  );
  const attributes = { "aria-label": `Add ${about.name}`, disabled: !canAdd(about) };
  const adder = button(isThere ? "Add again" : "Add", () => add(about.name), attributes);
  return element("li", { "data-key": about.name }, words, adder);
}

function content() {
  const shelves = [...Map.groupBy(matching(), headingOf)];
  const found = shelves.flatMap(([, some]) => some);
  const groups = [...new Set(everything().map(shelfOf)), ...start.groups.slice(1)];
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Enter" && !event.repeat && found[0] && canAdd(found[0])) add(found[0].name);
    if (event.key === "Escape") update(now, { dialog: "" });
  };
  const count = found.length ? `${found.length} found. Enter adds the first.` : "Nothing matches.";
  return [
    box(
      "fields",
      field("search", "Search", {
        type: "search",
        value: library.search,
        onkeydown,
        onText: (search) => update(library, { search, added: "" }),
      }),
      field("group", "Group", {
        value: library.group,
        choices: ["", ...groups].map((group) => [group, group || "all"]),
        onText: (group) => update(library, { group, added: "" }),
      }),
    ),
    library.purpose.write && box("row", button("Write a new one", library.purpose.write)),
    element(
      "div",
      { id: "found-count", "aria-live": "polite" },
      quiet(library.added ? `Added ${library.added}.` : count),
    ),
    element(
      "div",
      { id: "found" },
      shelves.map(([shelf, some]) => [
        element("h3", {}, shelf),
        element("ul", { "data-key": shelf }, some.map(row)),
      ]),
    ),
  ];
}

export const libraryDialog = () => dialog("library", library.purpose.title, content, "Done");
