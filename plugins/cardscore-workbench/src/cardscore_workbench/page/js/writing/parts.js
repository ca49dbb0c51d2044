// The moments, conditions and effects of a written rule, in the words that its sentence uses.

import { spoken } from "../numbers.js";
import { now, state } from "../store.js";

/**
 * `key` is the option, with a dot for one inside a table. `first` is its value when it is added.
 * A part is a formula, unless it has `choices` or another `kind`.
 * @typedef {{ key: string, label: string, first: unknown, kind?: string, choices?: [unknown, string][] }} Part
 */

export const MOMENTS = [
  ["play", "a play scores"],
  ["start", "a play begins, before any card scores"],
  ["held", "a card is held back from a play"],
  ["discard", "cards are discarded"],
  ["round-start", "a round starts"],
  ["round-end", "a round ends"],
  ["use", "it is used, as a consumable"],
  ["buy", "something else is bought"],
  ["sell", "something else is sold"],
  ["reroll", "the shop is rerolled"],
  ["add", "a card joins the deck"],
  ["remove", "a card has left the deck"],
];

/** The choices of the parts of these kinds. @type {Record<string, [unknown, string][]>} */
export const SELECTS = {
  faces: [
    [true, "a face card"],
    [false, "no face card"],
  ],
  per: [
    ["hand", "once, if any card fits"],
    ["card", "for each card that fits"],
  ],
};

/** @param {string} key @param {string} label @param {[unknown, string][]} choices @returns {Part} */
const picked = (key, label, choices) => ({
  key,
  label,
  choices,
  first: choices.slice(0, 1).map(([value]) => value),
});

/** @param {string} key @param {string} label @returns {Part} */
const done = (key, label) => ({ key, label, kind: "switch", first: true });

/** @param {"suits" | "tags" | "hands" | "sizes"} list @returns {[unknown, string][]} */
const choicesOf = (list) => (now.described?.[list] ?? []).map((one) => [one, spoken(String(one))]);

/** @returns {Part[]} */
export const conditions = () => [
  picked("suits", "the card's suit is", choicesOf("suits")),
  picked(
    "ranks",
    "the card's rank is",
    (now.described?.ranks ?? []).map((one) => [one.rank, one.label]),
  ),
  { key: "faces", label: "the card is", kind: "faces", first: true },
  picked("tags", "the card has the tag", choicesOf("tags")),
  picked("hands", "the hand is", choicesOf("hands")),
  picked("sizes", "the number of cards is", choicesOf("sizes")),
  { key: "when", label: "this formula is true", first: "size >= 2" },
  { key: "chance", label: "luck allows it, this often", first: "1/4" },
  { key: "per", label: "it acts", kind: "per", first: "hand" },
];

const ADJUSTED = [
  "money",
  "hands_left",
  "discards_left",
  "hand_size",
  "target",
  "slots",
  "offers",
  "reroll_price",
];

/** @param {Table} clause @returns {Part[]} */
export function effects(clause) {
  const words = now.described?.fact_words ?? {};
  const facts = new Set([
    ...ADJUSTED.filter((fact) => fact in words),
    ...Object.keys(clause.adjust ?? {}),
  ]);
  return [
    { key: "points", label: "add points", first: 10 },
    { key: "mult", label: "add mult", first: 1 },
    { key: "times", label: "multiply the mult by", first: 1.5 },
    ...[...facts].map((fact) => ({
      key: `adjust.${fact}`,
      label: `add to ${words[fact] ?? spoken(fact)}`,
      first: 1,
    })),
    { key: "set_counter", label: "set its counter to", first: "counter + 1" },
    { key: "repeat", label: "the card acts again, so many times", first: 1 },
    { key: "extra", label: "the card gains points for good", first: 5 },
    { key: "change.rank", label: "the card's rank becomes", first: "rank % 13 + 1" },
    picked("change.suits", "the card's suit becomes", choicesOf("suits")),
    picked("change.add_tags", "the card gets the tag", choicesOf("tags")),
    picked("change.remove_tags", "the card loses the tag", choicesOf("tags")),
    { key: "counts_as.rank", label: "the card counts as the rank", first: 1 },
    picked("counts_as.suits", "the card counts as", choicesOf("suits")),
    picked("counts_as.add_suits", "the card also counts as", choicesOf("suits")),
    done("counts_as.wild", "the card is wild"),
    {
      key: "add",
      label: "one of these cards joins the deck",
      kind: "list",
      first: now.described?.deck.slice(0, 1).map((face) => face.text),
    },
    picked(
      "gain",
      "the player gets one of",
      Object.keys(state.rules.run?.items ?? {}).map((name) => [name, name]),
    ),
    done("copy", "a copy of the card joins the deck"),
    done("remove", "the card leaves the deck"),
    done("discard", "the held card is discarded"),
    done("disable", "the card gives nothing"),
    {
      key: "void",
      label: "the play scores nothing, because",
      kind: "text",
      first: "it is not allowed",
    },
    done("retire", "this rule is used up"),
  ];
}

/** The option's keys. A fact's name may have dots of its own. @param {Part} part */
export const pathOf = ({ key }) =>
  key.includes(".") ? [key.split(".")[0], key.slice(key.indexOf(".") + 1)] : [key];
