// The calculator and the deck.

import { byId, element, redraw } from "./dom.js";
import { field, optionForm, setOption } from "./fields.js";
import { aboutPlugin, changeRules, start, state, subscribe } from "./store.js";

const DECK = [
  { name: "copies", kind: "any", example: "1, or any" },
  { name: "suits", kind: "list", example: "hearts, stars" },
  { name: "ranks", kind: "list", example: "9, 10, J, Q" },
  { name: "cards", kind: "any", example: "AS AS KH" },
  { name: "tags", kind: "list", example: "gold, cursed" },
];

function draw() {
  const { calculator, deck } = state.rules;
  const about = aboutPlugin(calculator.name);
  const names = start.plugins.filter((one) => one.groups.includes("calculator")).map((c) => c.name);
  const choices = [...new Set([...names, calculator.name])].map((name) => [name, name]);
  const choose = (name) =>
    changeRules((rules) => Object.assign(rules, { calculator: { name } }), "calculator");
  const options = about?.fields ?? [];
  redraw(
    byId("game"),
    field("calculator", "Calculator", { value: calculator.name, choices, oninput: choose }),
    element("p", { class: "quiet" }, about?.description ?? ""),
    options.length > 0 && section("Calculator options", "calculator", options, calculator),
    section("Deck", "deck", DECK, deck),
  );
}

function section(title, key, options, table) {
  const edit = (name, value, id) =>
    changeRules((rules) => setOption(rules[key], name, value), id, { isTyping: true });
  const open = options.some((option) => option.name in table);
  const form = optionForm(`game-${key}`, options, table, edit);
  return element("details", { open }, element("summary", {}, title), form);
}

export function startGame() {
  subscribe((source) => ["address", "calculator", "toml"].includes(source) && draw());
}
