// The Play screen.

import { card } from "../cards.js";
import { box, button, element, notes, quiet } from "../dom.js";
import { dialog, errorOf, field, folding } from "../fields.js";
import { dollars, scoreOf, shown, spoken, writeJson } from "../numbers.js";
import { change, isOnlyAGame, now, state, update, usableConfig } from "../store.js";
import { figures } from "../tables.js";
import { hand, steps } from "./hand.js";
import { recordButton } from "./record.js";
import {
  hasNewCode,
  isShopping,
  isUnderWay,
  makeMove,
  mendGame,
  newGame,
  roundNumbers,
  session,
} from "./session.js";
import { pack, payout, rulesInPlay, shop, summary } from "./shop.js";

const NUMBERS = {
  target: "Target",
  plays: "Plays",
  discards: "Discards",
  hand_size: "Hand size",
  money: "Money",
};

/** @param {[string, unknown]} fact */
function ownFact([name, value]) {
  const text = typeof value === "boolean" ? (value ? "yes" : "no") : [value].flat().join(", ");
  return [name[0].toUpperCase() + name.slice(1), text || "none"];
}

/** @param {Table} position */
function standing(position) {
  const { number, targets, total, target, facts } = position;
  const count = (/** @type {Whole | null} */ left) => (left == null ? "any" : shown(left));
  const money = position.money ?? facts.money;
  const pairs = [
    ["Round", targets ? `${number} of ${targets.length}` : shown(number)],
    ["Total", shown(total)],
    ["Target", target == null ? "none" : shown(target)],
    ["Plays", count(position.hands_left)],
    ["Discards", count(position.discards_left)],
    ...(money == null ? [] : [["Money", dollars(money)]]),
    ...(position.own_facts ?? []).map(ownFact),
  ];
  const share = total >= target ? 1 : Number(total) / Number(target) || 0;
  const bar = { id: "towards", "aria-label": "Total against the target", value: share };
  return [figures(pairs, { id: "standing" }), target != null && element("progress", bar)];
}

/** @param {Table} position */
function news({
  is_over: isOver,
  won,
  target,
  phase,
  run_won: runWon,
  number,
  boss_rounds: bosses = [],
}) {
  const { result } = session;
  const scored = result ? `${spoken(result.hand)}, ${scoreOf(result)}. ` : "";
  if (phase === "over")
    return scored + (runWon ? "The game is won!" : `The game is lost, in round ${number}.`);
  if (isOver && target == null) return `${scored}The round is over.`;
  if (isOver) return scored + (won ? "The round is won!" : "The round is lost.");
  const next = bosses.find((/** @type {number} */ later) => later > number);
  return scored + (next ? `A boss comes in round ${next}.` : "");
}

/** @param {Table} position */
function table(position) {
  const { phase, is_over: isOver, won } = position;
  const said = { id: "round-news", class: "running", "aria-live": "polite", tabindex: "-1" };
  return box(
    "panel felt",
    standing(position),
    element("p", said, news(position)),
    rulesInPlay(position),
    !isOver && hand(position),
    isShopping(position) && payout(position),
    phase === "over" && summary(position),
    !phase &&
      won &&
      box(
        "row",
        button("Next round", () => makeMove("next", { harder: true }), { class: "primary" }),
      ),
    isOver &&
      !isUnderWay() &&
      box("row", button("Play again", newGame, { id: "play-again", class: "primary" })),
  );
}

/** @param {Table} entry */
function logged({ kind, hand, score, cards, changes }) {
  /** @type {Record<string, string>} */
  const words = {
    discard: "Discarded",
    start: "At the start",
    end: "At the end",
    moment: "Changed",
    after: "In the shop",
  };
  const title = element("strong", {}, words[kind] ?? `${spoken(hand)}, ${shown(score)}`);
  const faces = cards.map((/** @type {Face} */ face) => card(face));
  return element("li", {}, title, box("cards small", faces), notes(changes));
}

/** @param {Table} position */
function movesSoFar({ log, deck }) {
  const cards = () =>
    box(
      "cards small",
      deck.map((/** @type {Face} */ face) => card(face)),
    );
  return box(
    "panel",
    element("h2", {}, "Moves"),
    element("ol", { id: "log", class: "log", reversed: true }, log.map(logged).reverse()),
    deck && folding("own-deck", `Your deck: ${deck.length} cards`, cards),
  );
}

const startAnew = () => (isUnderWay() ? update(now, { dialog: "new-game" }) : newGame());

function newGamePanel() {
  const fields = Object.entries(NUMBERS).map(([name, label]) =>
    field(`round-${name}`, label, {
      value: roundNumbers()[name],
      placeholder: name === "target" && "none",
      inputmode: "numeric",
      error: session.numberFault?.place?.[0] === name ? session.numberFault.reason : "",
      onText: (text) =>
        update(session, { numbers: { ...session.numbers, [name]: text }, numberFault: null }),
    }),
  );
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    startAnew();
  };
  const whole = button("Add rounds and a shop", () => change({ tab: "game" }));
  return element(
    "form",
    { class: "panel", onsubmit },
    element("h2", {}, "A new game"),
    !state.rules.run && [
      box("fields", fields),
      quiet(roundNumbers().target && "Each next target is half as high again."),
    ],
    box(
      "row",
      element("button", { id: "new-round" }, "Start a new game"),
      !state.rules.run && !isOnlyAGame() && whole,
      recordButton(),
    ),
  );
}

/** What has changed since the game began. @param {Game} game */
function changes(game) {
  const isOld = now.review && writeJson(game.config) !== writeJson(usableConfig());
  const words = [
    hasNewCode(game) &&
      "A plugin file has changed since this game began, and the game goes on with the new code.",
    isOld && "This game keeps the ruleset with which it began, and the ruleset has changed since.",
  ].filter(Boolean);
  const notice = { id: "game-changes", class: "notice row", role: "status" };
  const canGoOn = isOld && session.position?.phase !== "over";
  const mend = canGoOn && button("Go on under the new rules", mendGame);
  return (
    words.length > 0 &&
    element("div", notice, words.join(" "), mend, button("Play the new rules", startAnew))
  );
}

export function playScreen() {
  const { position, game, error } = session;
  return [
    game && changes(game),
    element(
      "div",
      { id: "playing", class: "columns wide-first" },
      box(
        "stack",
        position && table(position),
        errorOf("move", error),
        position?.phase === "shop" && shop(position),
        position?.phase === "pack" && pack(position),
        notes(position?.notes ?? []),
      ),
      position && steps(),
    ),
    box("columns", position && movesSoFar(position), newGamePanel()),
  ];
}

export const newGameDialog = () =>
  dialog(
    "new-game",
    "Start a new game?",
    () => [
      element("p", {}, "The game that is under way will be lost."),
      box("row", button("Yes, start anew", newGame, { class: "primary" })),
    ],
    "Keep playing",
  );
