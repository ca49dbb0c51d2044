// The list of rules: switch, edit, reorder and remove.

import { box, button, byId, classes, element, quiet, signButton } from "../dom.js";
import { errorOf, folding, optionForm } from "../fields.js";
import { faultIn, isDraft, otherFault } from "../review.js";
import { freeName, idOf, isInTheGame, isListed, newKey, rename, setAt, tableAt } from "../rules.js";
import { litRule } from "../score/steps.js";
import { aboutPlugin, announce, changeRules, now, state, toggle, update } from "../store.js";
import { inWords } from "../values.js";
import { edit } from "../writing/editor.js";
import { dragging, startDragging } from "./dragging.js";

/** List an installed or a named rule. @param {string} name */
export function addEntry(name) {
  const [key, required] = [
    newKey(),
    state.rules.named?.[name] ? [] : (aboutPlugin(name)?.required ?? []),
  ];
  const isTaken = state.rules.entries.some((entry) => idOf(entry.table) === name);
  const needsId = isTaken || required.includes("id");
  if (required.length) now.opened.add(key);
  const table = { name, ...(needsId && { id: freeName(state.rules, name) }) };
  changeRules((rules) => rules.entries.push({ key, table }));
}

/** What a rule does, or that it is a draft. @param {string} id @param {Place} owner */
export function description(id, owner) {
  if (isDraft(owner)) return element("p", { class: "draft" }, "A draft: it is left out for now.");
  const name = tableAt(state.rules, owner)?.name ?? id;
  return quiet(now.review?.texts[id] ?? now.review?.texts[name] ?? aboutPlugin(name)?.description);
}

/** Why the last move changed no score, for as long as the ruleset stays as that left it. */
const futile = { words: "", rules: /** @type {Ruleset | null} */ (null) };

/** Rules take turns only within one phase. @param {Entry} moved @param {Entry[]} passed */
function whyNothingChanges(moved, passed) {
  const phasesOf = (/** @type {Entry} */ entry) => now.review?.groups[idOf(entry.table)] ?? [];
  const [own, others] = [phasesOf(moved), passed.flatMap(phasesOf)];
  if (!own.length || !others.length || own.some((phase) => others.includes(phase))) return "";
  const ids = passed.map((entry) => idOf(entry.table)).join(", ");
  return `That move changes no score, since ${idOf(moved.table)} acts in another phase (${own.join(", ")}) than ${ids} (${[...new Set(others)].join(", ")}). Every rule for each card acts before any rule for the whole hand, and the order counts only within a phase.`;
}

/** @param {number} from @param {number} to */
function move(from, to) {
  const { entries } = state.rules;
  if (to < 0 || to >= entries.length || to === from) return;
  changeRules((rules) => rules.entries.splice(to, 0, ...rules.entries.splice(from, 1)));
  const passed = entries.slice(Math.min(from + 1, to), Math.max(from, to + 1));
  update(futile, { words: whyNothingChanges(entries[from], passed), rules: state.rules });
  announce(`${idOf(entries[from].table)} is now rule ${to + 1} of ${entries.length}`);
}

/** A draft that nothing uses any more would only keep the file from loading. @param {Ruleset} rules @param {string} name */
export function dropUnusedDraft(rules, name) {
  if (isDraft(["rules", name]) && !isListed(rules, name) && !isInTheGame(rules, name))
    rename(rules, name);
}

/** @param {number} index */
function remove(index) {
  const { table } = state.rules.entries[index];
  const id = idOf(table);
  changeRules((rules) => {
    rules.entries.splice(index, 1);
    dropUnusedDraft(rules, table.name);
  });
  byId("open-library")?.focus();
  announce(`Removed ${id}. The browser's Back brings it back.`);
}

/** @param {Entry} entry @param {number} index @param {Child} editButton */
function head({ table, off }, index, editButton) {
  const id = idOf(table);
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    move(index, index + step);
  };
  const onpointerdown = (/** @type {PointerEvent} */ event) => startDragging(event, index, move);
  const onchange = () =>
    changeRules((rules) => setAt(rules.entries[index], ["off"], !off || undefined));
  const grip = { class: "plain grip", onkeydown, onpointerdown };
  const tick = element("input", { type: "checkbox", checked: !off, onchange });
  return box(
    "row",
    signButton("⠿", `Move ${id}: drag, or press the up and down arrows`, () => {}, grip),
    element("label", { class: "name" }, tick, " ", id),
    editButton,
    signButton("✕", `Remove ${id}`, () => remove(index)),
  );
}

/** @param {Entry} entry @param {number} index */
function row(entry, index) {
  const { key, table } = entry;
  const [id, own] = [idOf(table), ["entry", key]];
  const isNamed = Boolean(state.rules.named?.[table.name]);
  const owner = isNamed ? ["rules", table.name] : own;
  const hasEditor = isNamed || table.name === "custom";
  const options = hasEditor ? [] : (aboutPlugin(table.name)?.fields ?? []);
  const isOpen = now.opened.has(key) && options.length > 0;
  const editButton =
    (hasEditor || options.length > 0) &&
    signButton(
      "Edit",
      `Options of ${id}`,
      () => (hasEditor ? edit(owner, isNamed ? key : "") : toggle(key)),
      {
        "aria-expanded": !hasEditor && String(isOpen),
      },
    );
  /** @type {Parameters<typeof optionForm>[4]} */
  const onValue = (name, value, how) =>
    changeRules((rules) => setAt(rules.entries[index].table, [name], value), how);
  const { name: _name, id: _id, ...set } = table;
  const shownFields = isOpen ? options.map(({ name }) => [...own, name]) : [];
  const looks = classes(
    "entry",
    entry.off && "off",
    !entry.off && litRule() === id && "lit",
    dragging.from === index && "dragged",
    dragging.to === index && dragging.from !== index && "drop-here",
  );
  return element(
    "li",
    { id: `entry-${index}`, "data-key": key, class: looks },
    head(entry, index, editButton),
    description(id, owner),
    isOpen && optionForm(`entry-${index}`, own, options, table, onValue),
    !isOpen &&
      table.name !== "custom" &&
      quiet(inWords(set) && element("strong", {}, inWords(set))),
    errorOf(`entry-${index}`, isDraft(own) ? "" : otherFault(own, shownFields)),
  );
}

export function entryList() {
  const rows = state.rules.entries.map(row);
  if (rows.length === 0) return quiet("No rules yet: this is the plain game.");
  const why = futile.rules === state.rules && futile.words;
  return [
    element("ol", { id: "entries", "aria-label": "Rules, in order" }, rows),
    element("p", { id: "order-note", class: "notice", role: "status" }, why),
  ];
}

/** The named rules that the list lacks: items, bosses, and those put by. */
export function spareRules() {
  const names = Object.keys(state.rules.named ?? {}).filter((name) => !isListed(state.rules, name));
  const spare = (/** @type {string} */ name) =>
    element(
      "li",
      { class: "entry", "data-key": name },
      box(
        "row",
        element("span", { class: "name" }, name),
        button("Try", () => addEntry(name), {
          class: "plain",
          "aria-label": `Put ${name} in the list`,
        }),
        signButton("Edit", `Options of ${name}`, () => edit(["rules", name])),
        signButton("✕", `Delete ${name}`, () => changeRules((rules) => rename(rules, name))),
      ),
      description(name, ["rules", name]),
    );
  const drafts = names.filter((name) => faultIn(["rules", name])).length;
  const title = `Other written rules: ${names.length}${drafts ? `, with ${drafts} unfinished` : ""}`;
  return names.length > 0 && folding("spare", title, () => element("ul", {}, names.map(spare)));
}
