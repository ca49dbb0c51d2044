// The list of rules: switch, edit, reorder and remove.

import { announce, button, byId, element, redraw } from "./dom.js";
import { dragToReorder } from "./dragging.js";
import { optionForm, setOption } from "./fields.js";
import { aboutPlugin, changeRules, idOf, state, subscribe, summaryOf } from "./store.js";
import { writeValue } from "./values.js";

const opened = new Set();

export function addEntry(about) {
  const taken = state.rules.entries.map((entry) => idOf(entry.table));
  let id = about.name;
  for (let number = 2; taken.includes(id); number++) id = `${about.name}-${number}`;
  const needsId = id !== about.name || about.required.includes("id");
  if (about.required.length) opened.add(taken.length);
  const table = { name: about.name, ...(needsId && { id }) };
  changeRules((rules) => rules.entries.push({ table }), "entries");
}

function move(from, to) {
  const { entries } = state.rules;
  if (to < 0 || to >= entries.length || to === from) return;
  opened.clear();
  changeRules((rules) => rules.entries.splice(to, 0, ...rules.entries.splice(from, 1)), "entries");
  byId(`entry-${to}`).querySelector(".grip").focus();
  announce(`${idOf(entries[from].table)} is now rule ${to + 1} of ${entries.length}`);
}

function remove(index) {
  const id = idOf(state.rules.entries[index].table);
  opened.clear();
  changeRules((rules) => rules.entries.splice(index, 1), "entries");
  if (!byId("entries").contains(document.activeElement)) byId("open-library").focus();
  announce(`Removed ${id}. The browser's Back brings it back.`);
}

function head({ table, off }, index, hasOptions) {
  const id = idOf(table);
  const labelled = (key, label) => ({
    class: `plain ${key}`,
    "data-key": `${key}-${index}`,
    "aria-label": label,
    title: label,
  });
  const onkeydown = (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    move(index, index + step);
  };
  const onchange = () =>
    changeRules((rules) => setOption(rules.entries[index], "off", !off || undefined), "entries");
  const toggle = () => {
    if (!opened.delete(index)) opened.add(index);
    draw();
  };
  const box = { type: "checkbox", checked: !off, "data-key": `on-${index}`, onchange };
  const grip = labelled("grip", `Move ${id}: drag, or press the up and down arrows`);
  const edit = { ...labelled("edit", `Options of ${id}`), "aria-expanded": `${opened.has(index)}` };
  return element(
    "div",
    { class: "row" },
    button("⠿", () => {}, { ...grip, onkeydown }),
    element("label", { class: "name" }, element("input", box), " ", element("span", {}, id)),
    hasOptions && button("Edit", toggle, edit),
    button("✕", () => remove(index), labelled("remove", `Remove ${id}`)),
  );
}

function row(entry, index) {
  const about = aboutPlugin(entry.table.name);
  const options = about?.fields ?? [];
  const edit = (name, value, id) =>
    changeRules((rules) => setOption(rules.entries[index].table, name, value), id, {
      isTyping: true,
    });
  return element(
    "li",
    { id: `entry-${index}`, class: entry.off ? "entry off" : "entry" },
    head(entry, index, options.length > 0),
    element("p", { class: "quiet" }, about?.description ?? ""),
    opened.has(index)
      ? optionForm(`entry-${index}`, options, entry.table, edit)
      : element("p", { class: "quiet" }, element("strong", {}, settingsOf(entry.table))),
    element("p", { id: `entry-${index}-error`, class: "error", role: "alert" }),
  );
}

function settingsOf(table) {
  const set = Object.entries(table).filter(([name]) => name !== "name" && name !== "id");
  return set.map(([name, value]) => `${name}: ${writeValue(value, "list")}`).join("; ");
}

function draw() {
  const errors = [...byId("entries").children].map((row) =>
    row.querySelector(".error:not(:empty)"),
  );
  redraw(byId("entries"), state.rules.entries.map(row));
  for (const [index, error] of errors.entries()) {
    if (error) byId(`entry-${index}-error`)?.append(error.textContent);
  }
  byId("no-entries").hidden = state.rules.entries.length > 0;
}

export function startEntries() {
  dragToReorder(byId("entries"), move);
  subscribe((source) => {
    if (["address", "toml"].includes(source)) opened.clear();
    if (["address", "toml", "entries"].includes(source)) draw();
    for (const [index, { table }] of state.rules.entries.entries()) {
      byId(`entry-${index}`).querySelector(".name span").textContent = idOf(table);
    }
    byId("ruleset-summary").textContent = summaryOf(state.rules);
  });
}
