// The end of a run.

import { box, button, classes, element, quiet } from "../dom.js";
import { dollars, scoreOf, shown, spoken } from "../numbers.js";
import { figures, table } from "../tables.js";
import { recordButtons } from "./record.js";
import { newGame, session } from "./session.js";
import { tile, titleOf } from "./things.js";

/** @param {Table} position */
export function ending(position) {
  const { run_won: isWon, number, targets, total, target, rounds, items, seed, money } = position;
  const { result } = session;
  const verdict = isWon
    ? `You won all ${targets.length} rounds.`
    : `Round ${number} of ${targets.length} ended ${shown(BigInt(target) - BigInt(total))} short of its target.`;
  const rows = rounds.map((/** @type {Table} */ round, /** @type {number} */ at) => [
    ...[at + 1, round.target, round.total, round.best].map(shown),
    round.boss && titleOf(round.boss),
  ]);
  const best = rounds.reduce(
    (/** @type {Whole} */ most, /** @type {Table} */ { best }) => (best > most ? best : most),
    0,
  );
  return element(
    "div",
    { id: "ending", class: classes("panel", isWon ? "won" : "lost") },
    element("p", { class: "emblem", "aria-hidden": "true" }, isWon ? "🏆" : "💔"),
    element(
      "h2",
      { id: "round-news", tabindex: "-1" },
      isWon ? "The game is won!" : "The game is lost",
    ),
    element(
      "p",
      {},
      verdict,
      result && ` The last play: ${spoken(result.hand)}, ${scoreOf(result)}.`,
    ),
    figures([
      ["Best play", shown(best)],
      ["Money", dollars(money)],
      ["Seed", String(seed)],
    ]),
    box(
      "row",
      button("Play again", () => newGame(), { id: "play-again", class: "primary" }),
      button("Play this seed again", () => newGame(seed)),
      recordButtons(),
    ),
    element(
      "div",
      { id: "summary", class: "scrolls" },
      table(["Round", "Target", "Total", "Best play", "Boss"], ">>>><", rows),
    ),
    items.length > 0 && quiet("Your items"),
    element(
      "ul",
      { class: "tiles" },
      items.map((/** @type {Table} */ item) => tile(position, item)),
    ),
  );
}
