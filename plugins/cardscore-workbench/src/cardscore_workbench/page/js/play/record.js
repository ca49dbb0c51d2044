// The record of the games played, which a tester sends to the designer.
// Every game and version on this host shares it, so a new upload hides no run.

import { button, download } from "../dom.js";
import { writeJson } from "../numbers.js";
import { everythingStored, storeForAll } from "../storage.js";
import { start } from "../store.js";
import { session } from "./session.js";

const MOST_RUNS = 200;
const KEY = /played-([0-9a-f]+)$/;

/** @typedef {{ seed: Whole, attempt?: string, moves: unknown[][] }} Played */

/** @param {Played} run */
const idOf = ({ seed, attempt }) => `${seed} ${attempt}`;

/** By the game's version. A run counts as far as it got. @returns {Map<string, { title?: string, runs: Played[] }>} */
function records() {
  const found = new Map();
  for (const [key, { title, runs = [] }] of everythingStored(KEY)) {
    const version = key.match(KEY)?.[1];
    const known = found.get(version) ?? { runs: [] };
    /** @type {Played[][]} */
    const alike = [...Map.groupBy([...known.runs, ...runs], idOf).values()];
    const longest = alike.map((some) =>
      some.reduce((a, b) => (a.moves.length > b.moves.length ? a : b)),
    );
    found.set(version, { title: title ?? known.title, runs: longest });
  }
  return found;
}

/**
 * Keep a run's moves so far. One seed may be played many times, so each attempt has an id.
 * @param {Table} position @param {Game} game
 */
export function record({ seed, title }, { attempt, moves = [], version = start.version }) {
  const run = { seed, attempt, moves };
  const others =
    records()
      .get(String(version))
      ?.runs.filter((one) => idOf(one) !== idOf(run)) ?? [];
  storeForAll(`played-${version}`, { title, runs: [...others, run].slice(-MOST_RUNS) });
}

/** @param {string} game its version @param {Played[]} runs @param {string} name */
function save(game, runs, name) {
  const verbs = runs.flatMap((run) => run.moves.map((move) => move[0]));
  const version = ["use", "pick", "remove"].some((verb) => verbs.includes(verb)) ? 2 : 1;
  const data = { format: "cardscore-played", version, game, runs: runs.slice(-MOST_RUNS) };
  download(name, "application/json", writeJson(data));
}

/** A file is of one version, so each has a button. */
export function recordButtons() {
  const present = session.game?.version ?? start.version;
  const all = [...records()].filter(([, { runs }]) => runs.length > 0);
  return all
    .sort(([one], [other]) => Number(other === present) - Number(one === present))
    .map(([version, { title, runs }]) => {
      if (version === present)
        return button("Download my runs", () => save(version, runs, "cardscore-played.json"));
      const words = `Download my runs of ${title || "another game"}, version ${version.slice(0, 6)}`;
      return button(words, () => save(version, runs, `cardscore-played-${version}.json`));
    });
}
