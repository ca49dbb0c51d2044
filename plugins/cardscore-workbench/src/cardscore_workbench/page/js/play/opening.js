// What a player should know of a game: its story, its hands and its rules.

import { box, button, element } from "../dom.js";
import { dialog } from "../fields.js";
import { shown, spoken } from "../numbers.js";
import { now, site, update } from "../store.js";
import { table } from "../tables.js";
import { session } from "./session.js";
import { titleOf } from "./things.js";

export const showOpening = () => update(now, { dialog: "opening" });

/** @param {Table} position */
function howToPlay({ targets, target, are_dice: areDice, shared }) {
  const things = areDice ? "dice" : "cards";
  const goal = targets
    ? `Win ${targets.length} rounds in a row, with a shop after each. Their targets are ${targets.map(shown).join(" · ")}.`
    : target != null && "Reach each round's target.";
  return [
    goal,
    `Choose ${things} and play them. A play scores points × mult, and your plays add up to the round's total.`,
    `${areDice ? "A reroll" : "A discard"} swaps the chosen ${things} for new ones.`,
    shared.length > 0 && `The shared ${things} join each play.`,
  ].flatMap((text) => (text ? element("li", {}, text) : []));
}

/** @param {Table} position */
function content(position) {
  const { story = "", hands, rules } = position;
  const close = () => update(now, { dialog: "" });
  /** @type {string[][]} */
  const rows = hands.map((/** @type {string[]} */ [name, text]) => [spoken(name), text]);
  const own = rules.map((/** @type {Table} */ rule) => [titleOf(rule), rule.text]);
  return [
    story
      .split(/\n\s*\n/)
      .map((/** @type {string} */ text) => element("p", { class: "story" }, text)),
    element("ul", { class: "points" }, howToPlay(position)),
    box("row", button("Play", close, { class: "primary", autofocus: true })),
    rows.length > 0 && table(["Hand", "It scores"], "<<", rows),
    own.length > 0 && table(["Rule", "It does"], "<<", own),
  ];
}

export function openingDialog() {
  const { position } = session;
  const title = position?.title || site.manifest?.title || "How to play";
  return dialog("opening", title, () => position && content(position));
}
