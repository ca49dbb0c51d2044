// The hands of a ruleset, each with its odds.

import { call, latest, pause } from "../api.js";
import { box, button, byId, element, quiet, signButton } from "../dom.js";
import { errorOf, field, valueField } from "../fields.js";
import { percent, shown, spoken, writeJson } from "../numbers.js";
import { otherFault, review } from "../review.js";
import { setAt } from "../rules.js";
import { changeRules, now, state, subscribe, update, usableConfig } from "../store.js";

const FIELDS = [
  ["when", "When", "formula", "same(cards, rank)"],
  ["size", "Cards", "list", "all played"],
  ["points", "Points", "formula", ""],
  ["mult", "Mult", "formula", ""],
];
const ADDS = [
  ["once", "adds once"],
  ["each", "adds for each choice"],
];

const odds = {
  /** The config that they are of, as text. */
  of: "",
  /** @type {Table | null} */
  found: null,
  words: "",
};
const naming = { text: "", problem: "" };

/** Items and bosses don't count. */
function oddsRequest() {
  const { run: _, ...config } = usableConfig();
  return { config };
}

/** An estimate at once, and the exact odds when the typing has paused. */
const findOdds = latest(async () => {
  await review();
  const request = oddsRequest();
  const text = writeJson(request);
  if (text === odds.of || now.review?.fault) return;
  const isWanted = () => state.tab === "game" && writeJson(oddsRequest()) === text;
  const { data, fault } = await call("hands", request);
  update(odds, {
    of: fault?.field === "server" ? "" : text,
    found: data ?? null,
    words: fault?.words ?? "",
  });
  await pause(600);
  if (!data || data.exact || !isWanted()) return;
  const exact = await call("hands", { ...request, exact: true });
  if (exact.data && isWanted()) update(odds, { found: exact.data });
});

export const startHands = () => subscribe(() => state.tab === "game" && isOpen() && findOdds());

const isOpen = () => now.opened.has("hands");

/** @param {Place} path @param {unknown} value @param {import("../store.js").How} [how] */
const set = (path, value, how) =>
  changeRules((rules) => setAt(rules, ["hands", ...path], value), how);

/** @param {string} name */
function chanceOf(name) {
  const { found } = odds;
  if (!found || now.review?.fault || writeJson(oddsRequest()) !== odds.of) return "…";
  const share = found.probabilities[name];
  if (found.exact) return share ? percent(share) : "never";
  return share ? `about ${percent(share)}` : `none of ${shown(found.total)}`;
}

/** @param {string} name @param {Table} table */
function placeField(name, table) {
  const others = (now.described?.hands ?? []).filter((other) => other !== name);
  const choices = [
    ["", "as it is"],
    ...others.map((other) => [`above ${other}`, `above ${spoken(other)}`]),
    ...ADDS,
  ];
  const onText = (/** @type {string} */ text) => {
    const { above: _above, adds: _adds, ...rest } = table;
    const place = text.startsWith("above ")
      ? { above: text.slice("above ".length) }
      : text && { adds: text };
    set([name], { ...rest, ...place });
  };
  const value = table.adds ?? (table.above ? `above ${table.above}` : "");
  return field(`hand-${name}-place`, "Place", {
    value,
    choices,
    onText,
    "aria-label": `Place of ${name}`,
  });
}

/** @param {string} name */
function hand(name) {
  const given = state.rules.hands?.[name];
  const isRemoved = given === false || given?.removed;
  const table = given && typeof given === "object" ? given : {};
  const fields = FIELDS.map(([key, label, kind, placeholder]) =>
    valueField(`hand-${name}-${key}`, label, {
      ...{
        place: ["hands", name, key],
        value: key === "size" && table.size != null ? [table.size].flat() : table[key],
        kind,
        placeholder,
      },
      "aria-label": `${label} of ${name}`,
      onValue: (value, how) => set([name, key], value, how),
    }),
  );
  const isOwn = ["when", "size", "adds"].some((key) => key in table);
  const remover = isRemoved
    ? button("Bring back", () => set(table.removed ? [name, "removed"] : [name], undefined), {
        "aria-label": `Bring back ${name}`,
      })
    : signButton("✕", `Remove the hand ${name}`, () => set([name], isOwn ? undefined : false));
  return element(
    "li",
    { class: "line hand", "data-key": name },
    box(
      "grows",
      element("strong", {}, spoken(name)),
      quiet(isRemoved ? "Removed" : now.described?.hand_texts[name]),
    ),
    !isRemoved && element("output", { "aria-label": `Chance of ${name}` }, chanceOf(name)),
    remover,
    !isRemoved && box("fields", fields, placeField(name, table)),
    errorOf(
      `hand-${name}`,
      otherFault(
        ["hands", name],
        FIELDS.map(([key]) => ["hands", name, key]),
      ),
    ),
  );
}

/** @param {string[]} names those that there are */
function adder(names) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const name = naming.text.trim().toLowerCase().replaceAll(/\s+/g, "-");
    if (!name || names.includes(name))
      return update(naming, { problem: "Give it a name that no hand has." });
    const place = state.rules.calculator.name === "blank" ? {} : { above: names[0] };
    Object.assign(naming, { text: "", problem: "" });
    set([name], { when: "same(cards, rank)", size: 2, points: 10, ...place });
    byId(`hand-${name}-when`)?.focus();
  };
  const onText = (/** @type {string} */ text) => update(naming, { text, problem: "" });
  return element(
    "form",
    { class: "row ends", onsubmit },
    field("new-hand", "A new hand's name", { value: naming.text, error: naming.problem, onText }),
    element("button", {}, "Add the hand"),
  );
}

export function hands() {
  const written = Object.keys(state.rules.hands ?? {});
  const names = [...new Set([...written, ...(now.described?.hands ?? [])])];
  const open = () => {
    if (!now.opened.delete("hands")) now.opened.add("hands");
    update(now);
    findOdds();
  };
  return box(
    "panel",
    box(
      "row spread",
      element("h2", {}, "Hands"),
      button(isOpen() ? "Hide the hands" : "Edit the hands", open),
    ),
    isOpen()
      ? [
          quiet("The chance is that a play, dealt at random, is named for this hand. ", odds.words),
          adder(now.described?.hands ?? names),
          element("ul", { id: "hands" }, names.map(hand)),
        ]
      : quiet(names.map(spoken).join(", ")),
    errorOf("hands", otherFault(["hands"], isOpen() ? names.map((name) => ["hands", name]) : [])),
  );
}
