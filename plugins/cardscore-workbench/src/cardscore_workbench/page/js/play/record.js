// The record of the games played, which a tester sends to the designer.

import { button, download } from "../dom.js";
import { writeJson } from "../numbers.js";
import { store, stored } from "../storage.js";
import { start } from "../store.js";

const MOST_RUNS = 200;

/** Of this version of the game. @returns {{ seed: number, attempt?: string, moves: unknown[] }[]} */
const runs = () => stored(`played-${start.version}`)?.runs ?? [];

/**
 * Keep a run's moves so far. One seed may be played many times, so each attempt has an id.
 * @param {number} seed @param {string | undefined} attempt @param {unknown[]} moves
 */
export function record(seed, attempt, moves) {
  const others = runs().filter((run) => run.seed !== seed || run.attempt !== attempt);
  const all = [...others, { seed, attempt, moves }];
  store(`played-${start.version}`, { runs: all.slice(-MOST_RUNS) });
}

export function recordButton() {
  const save = () => {
    const data = { format: "cardscore-played", version: 1, game: start.version, runs: runs() };
    download("cardscore-played.json", "application/json", writeJson(data));
  };
  return runs().length > 0 && button("Download my runs", save);
}
