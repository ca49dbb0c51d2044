// The questions that the Balance screen can ask, and the request for each.

import { spoken } from "../numbers.js";
import { configOf, idOf, isWritten } from "../rules.js";
import { aboutPlugin, state } from "../store.js";
import { readValue } from "../values.js";

const MOST_VALUES = 1000;

/**
 * `asks` is the API's question. Without it, the form's `measure` says which.
 * @typedef {{ words: string, asks?: string, more?: Table, needsGame?: boolean }} Question
 * @type {Record<string, Question>}
 */
export const QUESTIONS = {
  game: {
    words: "What is each item worth, and how does the whole game play out?",
    asks: "balance",
    needsGame: true,
  },
  items: {
    words: "What does each item add to the win rate? (slow)",
    asks: "balance",
    more: { each: true },
    needsGame: true,
  },
  pairs: {
    words: "Which items are strong together? (slow)",
    asks: "balance",
    more: { pairs: true },
    needsGame: true,
  },
  builds: { words: "What are the strongest builds?", asks: "builds", needsGame: true },
  tune: { words: "Which targets give the win rate that I want?", asks: "tune", needsGame: true },
  odds: { words: "How often does each hand come, and what does it pay?", asks: "odds" },
  simulate: { words: "How often does a player beat a target?", asks: "simulate" },
  each: { words: "What does each rule add?", more: { each: true } },
  pinned: { words: "What did my edits change?" },
  sweep: { words: "What if I change one number?" },
};

/** For each of the API's questions: a field's name, label, first text, example and kind. @type {Record<string, string[][]>} */
export const FIELDS = {
  odds: [
    ["size", "Cards in a play", "", "usual"],
    ["deal", "Or the best of", "", "8 dealt, say"],
    ["samples", "Samples", "", "exact if it can be"],
  ],
  simulate: [
    ["target", "Targets", "450", "300, 450", "list"],
    ["plays", "Plays", "4"],
    ["discards", "Discards", "3"],
    ["hand_size", "Hand size", "8"],
    ["shared", "Shared cards", "0"],
    ["samples", "Runs", "500"],
  ],
  balance: [["samples", "Runs", "100"]],
  tune: [
    ["win_rate", "Wanted win rate", "", "the game's goal", "share"],
    ["samples", "Runs to check it", "100"],
  ],
  builds: [
    ["top", "Builds", "5"],
    ["samples", "Rounds for each", "100"],
  ],
};

/** The numbers of a config that can be varied, as ID.OPTION. @param {Table} config @param {boolean} ofTheGame */
export function sweepable(config, ofTheGame) {
  const isNumber = (/** @type {[string, unknown]} */ [, value]) => typeof value === "number";
  const numbersIn = (/** @type {Table} */ table) =>
    Object.entries(table)
      .filter(isNumber)
      .map(([key]) => key);
  const optionsOf = (/** @type {string} */ id, /** @type {Table} */ given) => {
    const { name: _, ...overrides } = given;
    const table = config.rules?.[given.name]
      ? { ...config.rules[given.name], ...overrides }
      : given;
    const fields = isWritten(table) ? [] : (aboutPlugin(table.name)?.fields ?? []);
    const usual = fields
      .filter(({ kind }) => !["list", "table"].includes(kind))
      .map(({ name }) => name);
    const own = numbersIn(table.numbers ?? {}).map((key) => `numbers.${key}`);
    return [...new Set([...numbersIn(table), ...own, ...usual])].map((option) => `${id}.${option}`);
  };
  const listed = [...config.classifiers, config.calculator].flatMap((table) =>
    optionsOf(idOf(table), table),
  );
  if (!ofTheGame) return listed;
  const { items = {}, bosses = {}, targets = [] } = config.run ?? {};
  const ofItems = Object.keys(items).flatMap((name) => [
    ...optionsOf(name, { name }),
    `${name}.price`,
  ]);
  const ofBosses = Object.values(bosses)
    .flat()
    .flatMap((name) => optionsOf(name, { name }));
  const ofRun = ["money", "slots", "plays", "discards", "hand_size", "shop.offers", "shop.reroll"];
  ofRun.push(...Array.from(targets, (_, at) => `targets.${at + 1}`));
  return [...new Set([...ofRun.map((key) => `run.${key}`), ...listed, ...ofItems, ...ofBosses])];
}

/** Those of a list, or of first:last:step. None, if there are too many. @param {string} text @returns {unknown} */
export function sweptValues(text) {
  if (!text.includes(":")) return readValue(text, "list") ?? [];
  const [first, last, step = 1] = text.split(":").map((part) => Number(readValue(part)));
  const count = Math.floor((last - first) / step + 1e-9) + 1;
  const length = count >= 1 && count <= MOST_VALUES ? count : 0;
  return Array.from({ length }, (_, n) => Number((first + n * step).toPrecision(12)));
}

/** @param {string} question @param {string} option @param {string} values @returns {Table} */
export function variantsFor(question, option, values) {
  if (question === "sweep") return { sweep: { [option]: sweptValues(values) } };
  if (question === "pinned" && state.pinned) return { against: { pinned: configOf(state.pinned) } };
  return QUESTIONS[question].more ?? {};
}

/** @param {string} name an ID.OPTION */
export const optionInWords = (name) =>
  name.replace(/\.(numbers\.)?([^.]*)$/, (_, __, key) => `: ${spoken(key)}`);
