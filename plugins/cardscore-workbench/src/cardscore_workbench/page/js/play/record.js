// The record of the games played, which a tester sends to the designer.

import { button, download } from "../dom.js";
import { writeJson } from "../numbers.js";
import { store, stored } from "../storage.js";
import { start } from "../store.js";

const MOST_RUNS = 200;

/** @param {string | null} version of the game @returns {{ seed: number, attempt?: string, moves: unknown[][] }[]} */
const runs = (version = start.version) => stored(`played-${version}`)?.runs ?? [];

/**
 * Keep a run's moves so far. One seed may be played many times, so each attempt has an id.
 * @param {number} seed @param {Game} game
 */
export function record(seed, { attempt, moves, version = start.version }) {
  const others = runs(version).filter((run) => run.seed !== seed || run.attempt !== attempt);
  const all = [...others, { seed, attempt, moves }];
  store(`played-${version}`, { runs: all.slice(-MOST_RUNS) });
}

export function recordButton() {
  const save = () => {
    const verbs = runs().flatMap((run) => run.moves.map((move) => move[0]));
    const version = ["use", "pick", "remove"].some((verb) => verbs.includes(verb)) ? 2 : 1;
    const data = { format: "cardscore-played", version, game: start.version, runs: runs() };
    download("cardscore-played.json", "application/json", writeJson(data));
  };
  return runs().length > 0 && button("Download my runs", save);
}
