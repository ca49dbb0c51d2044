// The record of the games played, which a tester sends to the designer.

import { button, download } from "../dom.js";
import { writeJson } from "../numbers.js";
import { store, stored } from "../storage.js";
import { start } from "../store.js";

const MOST_RUNS = 200;

/** Of this version of the game. @returns {{ seed: number, moves: unknown[] }[]} */
const runs = () => stored(`played-${start.version}`)?.runs ?? [];

/** Keep a run's moves so far. @param {number} seed @param {unknown[]} moves */
export function record(seed, moves) {
  const others = runs().filter((run) => run.seed !== seed);
  store(`played-${start.version}`, { runs: [...others, { seed, moves }].slice(-MOST_RUNS) });
}

export function recordButton() {
  const save = () => {
    const data = { format: "cardscore-played", version: 1, game: start.version, runs: runs() };
    download("cardscore-played.json", "application/json", writeJson(data));
  };
  return runs().length > 0 && button("Download my runs", save);
}
