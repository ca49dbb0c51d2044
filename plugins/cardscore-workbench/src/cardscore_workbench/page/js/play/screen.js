// The Play screen.

import { card } from "../cards.js";
import { box, button, element, notes, quiet } from "../dom.js";
import { dialog, errorOf, field, folding } from "../fields.js";
import { dollars, scoreOf, shown, spoken, writeJson } from "../numbers.js";
import { change, isOnlyAGame, now, state, update, usableConfig } from "../store.js";
import { figures } from "../tables.js";
import { ending } from "./ending.js";
import { hand, steps } from "./hand.js";
import { showOpening } from "./opening.js";
import { recordButtons } from "./record.js";
import { positionIn, scoring, stage } from "./scoring.js";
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
import { pack, payout, shop } from "./shop.js";
import { shelves, titlesIn } from "./things.js";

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
    [position.are_dice ? "Rerolls" : "Discards", count(position.discards_left)],
    ...(money == null ? [] : [["Money", dollars(money)]]),
    ...(position.own_facts ?? []).map(ownFact),
  ];
  const share = total >= target ? 1 : Number(total) / Number(target) || 0;
  const bar = { id: "towards", "aria-label": "Total against the target", value: share };
  const rules = button("?", showOpening, { "aria-label": "How to play", title: "How to play" });
  return box(
    "hud",
    figures(pairs, { id: "standing" }),
    rules,
    target != null && element("progress", bar),
  );
}

/** @param {Table} position */
function news({ is_over: isOver, won, target, number, boss, boss_rounds: bosses = [] }) {
  const { result } = session;
  const scored = result && !scoring.show ? `${spoken(result.hand)}, ${scoreOf(result)}. ` : "";
  if (isOver && target == null) return `${scored}The round is over.`;
  if (isOver) return scored + (won ? "The round is won!" : "The round is lost.");
  const next = bosses.find((/** @type {number} */ later) => later > number);
  return scored + (next && !boss ? `A boss comes in round ${next}.` : "");
}

/** @param {Table} position */
function afterARound({ won }) {
  const next = button("Next round", () => makeMove("next", { harder: true }), { class: "primary" });
  const again = button("Play again", () => newGame(), { id: "play-again", class: "primary" });
  return box("row", won ? next : again);
}

/** @param {Table} position */
function table(position) {
  const [{ phase, is_over: isOver }, { show }] = [position, scoring];
  const said = { id: "round-news", class: "running", "aria-live": "polite", tabindex: "-1" };
  if (phase === "over") return ending(position);
  return element(
    "div",
    { id: "table", class: "panel" },
    standing(position),
    shelves(position),
    element("p", said, news(position)),
    show ? stage(show, titlesIn(position)) : !isOver && hand(position),
    isShopping(position) && payout(position),
    phase === "shop" && shop(position),
    phase === "pack" && pack(position),
    !phase && isOver && afterARound(position),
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
function movesSoFar({ log, deck, are_dice }) {
  const [whole, parts] = are_dice ? ["Each die", "faces"] : ["Your deck", "cards"];
  const cards = () =>
    box(
      "cards small",
      deck.map((/** @type {Face} */ face) => card(face)),
    );
  return box(
    "panel",
    element("h2", {}, "Moves"),
    element("ol", { id: "log", class: "log", reversed: true }, log.map(logged).reverse()),
    deck && folding("own-deck", `${whole}: ${deck.length} ${parts}`, cards),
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
      session.position?.phase !== "over" && recordButtons(),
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
  const { game, error } = session;
  const position = scoring.show ? positionIn(scoring.show) : session.position;
  return [
    game && changes(game),
    element(
      "div",
      { id: "playing", class: "columns wide-first" },
      box(
        "stack",
        position && table(position),
        errorOf("move", error),
        notes(position?.notes ?? []),
      ),
      position && steps(position),
    ),
    box("columns", position && movesSoFar(position), newGamePanel()),
  ];
}

export const newGameDialog = () =>
  dialog(
    "new-game",
    "Start a new game?",
    () => [
      element(
        "p",
        {},
        state.seed && `The new game has the seed ${state.seed}. `,
        "The game that is under way will be lost.",
      ),
      box(
        "row",
        button("Yes, start anew", () => newGame(), { class: "primary" }),
      ),
    ],
    "Keep playing",
  );
