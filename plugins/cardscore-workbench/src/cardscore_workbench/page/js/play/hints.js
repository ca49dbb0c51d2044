// The hint's button, and its words.

import { button, element } from "../dom.js";
import { makeMove, session } from "./session.js";
import { titleOf } from "./things.js";

/** @param {Table} position @param {Table} hint */
function inWords({ offers, items, pocket, choices, deck, are_dice: areDice }, hint) {
  const { move, offer, item, to, consumable, choice, card, cards } = hint;
  const raised = `the raised ${areDice ? "dice" : "cards"}`;
  /** @type {Record<string, () => string>} */
  const words = {
    play: () => `play ${raised}`,
    discard: () => `${areDice ? "reroll" : "discard"} ${raised}`,
    use: () => `use ${titleOf(pocket[consumable])}${cards.length ? ` on ${raised}` : ""}`,
    buy: () => `buy ${titleOf(offers[offer])}`,
    sell: () => `sell ${titleOf([...items, ...pocket][item])}`,
    move: () => `move ${titleOf(items[item])} to place ${to + 1}`,
    pick: () => `pick ${titleOf(choices[choice])}`,
    remove: () => `remove the ${deck[card].name}`,
    reroll: () => "reroll",
    next: () => (choices.length ? "leave the rest" : "keep your money, and go on"),
  };
  return `Hint: ${words[move]()}.`;
}

/** @param {Table} position */
export function hintButton(position) {
  const { hint, pending } = session;
  const isThinking = pending === "hint";
  const said = isThinking ? "Thinking…" : hint && inWords(position, hint);
  return [
    button("Hint", () => makeMove("hint"), { "aria-busy": isThinking && "true" }),
    element("span", { id: "hint", role: "status", class: isThinking && "working" }, said),
  ];
}
