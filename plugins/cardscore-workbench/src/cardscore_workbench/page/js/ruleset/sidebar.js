// The ruleset, beside the screens: the calculator, the deck and the rules.

import { box, button, byId, element, notes, quiet } from "../dom.js";
import { errorOf, field, folding, optionForm } from "../fields.js";
import { matchesTheFile, useTheFile } from "../following.js";
import { otherFault } from "../review.js";
import { configOf, idOf, setAt, shelving, summaryOf } from "../rules.js";
import { litRule } from "../score/steps.js";
import { aboutPlugin, changeRules, now, start, state, toggle } from "../store.js";
import { writeRule } from "../writing/editor.js";
import { entryList, spareRules } from "./entries.js";
import { openLibrary } from "./library.js";
import { openToml } from "./toml.js";

const DECK = [
  { name: "copies", kind: "any", example: "1, or any" },
  { name: "suits", kind: "list", example: "hearts, stars; [] for bare numbers" },
  { name: "ranks", kind: "list", example: "9, 10, J, Q" },
  { name: "cards", kind: "any", example: "AS AS KH" },
  { name: "tags", kind: "list", example: "gold, cursed" },
  { name: "dice", kind: "boolean", default: false },
  { name: "names", kind: "table", example: "crane=1 of pine" },
];

export function sidebar() {
  const open = now.opened.has("ruleset");
  const onclick = (/** @type {Event} */ event) => {
    event.preventDefault();
    toggle("ruleset");
    byId("ruleset")?.scrollIntoView({ block: "nearest" }); // On a phone it leaves the top edge.
    byId("ruleset-title")?.scrollIntoView({ block: "nearest" });
  };
  const summary = element(
    "summary",
    { id: "ruleset-title", onclick },
    element("h2", {}, "Ruleset"),
    !matchesTheFile() &&
      element("span", { id: "unsaved" }, ` edits not in ${start.source ?? "a file"}`),
    !open && element("span", { class: "quiet" }, ` ${summaryOf(configOf(state.rules))}`),
  );
  const details = element(
    "details",
    { id: "ruleset", class: "panel", open },
    summary,
    open && content(),
  );
  return element("aside", { "aria-label": "Ruleset" }, details);
}

function content() {
  const { fault } = now.review ?? {};
  const hasItsPlace = ["entry", "calculator", "deck"].includes(String(fault?.place?.[0]));
  return [
    errorOf("config", hasItsPlace ? "" : fault?.words),
    calculator(),
    element("h3", {}, "Rules, in order"),
    entryList(),
    box(
      "row halves",
      button("Add a rule", () => openLibrary(), { id: "open-library", class: "primary" }),
      button("Write a rule", () => writeRule(), { id: "write-rule", class: "primary" }),
    ),
    spareRules(),
    notes(fault ? [] : (now.described?.notes ?? [])),
    button("cardscore.toml", openToml, { id: "open-toml", class: "wide" }),
    start.source &&
      !matchesTheFile() &&
      button(`Go back to ${start.source}`, useTheFile, { class: "wide" }),
  ];
}

function calculator() {
  const chosen = state.rules.calculator;
  const about = aboutPlugin(chosen.name);
  const installed = start.plugins.filter((one) => one.groups.includes("calculator"));
  const choices = [...new Set([...installed.map((one) => one.name), chosen.name])].map((n) => [
    n,
    n,
  ]);
  const onText = (/** @type {string} */ name) =>
    changeRules((rules) => Object.assign(rules, shelving(rules, name)));
  const options = about?.fields ?? [];
  const error = otherFault(
    ["calculator"],
    options.map(({ name }) => ["calculator", name]),
  );
  return element(
    "div",
    { id: "setting", class: litRule() === idOf(chosen) ? "stack lit" : "stack" },
    field("calculator", "Calculator", { value: chosen.name, choices, error, onText }),
    quiet(about?.description),
    options.length > 0 && section("Calculator options", "calculator", options),
    section("Deck", "deck", DECK),
    errorOf(
      "deck",
      otherFault(
        ["deck"],
        DECK.map(({ name }) => ["deck", name]),
      ),
    ),
  );
}

/** @param {string} title @param {"calculator" | "deck"} key @param {PluginOption[]} options */
function section(title, key, options) {
  const table = state.rules[key];
  const set = options.filter(({ name }) => name in table).map(({ name }) => name);
  const form = () =>
    optionForm(`game-${key}`, [key], options, table, (name, value, how) =>
      changeRules((rules) => setAt(rules[key], [name], value), how),
    );
  const isAtFault = now.review?.fault?.place?.[0] === key;
  return folding(key, set.length ? `${title}: ${set.join(", ")}` : title, form, isAtFault);
}
