// The Play screen. The browser keeps the saved round, so it survives a reload.

import { attempt } from "./api.js";
import { card } from "./cards.js";
import { figures } from "./charts.js";
import { byId, element, fill, listItems, redraw } from "./dom.js";
import { field, showError } from "./fields.js";
import { readJson, scoreOf, shown, writeJson } from "./numbers.js";
import { stepTable } from "./steps.js";
import { configOf, situation, state, subscribe } from "./store.js";
import { readValue } from "./values.js";

const KEY = "cardscore-round";
const MOST_STEPS = 200;
const SETTINGS = {
  target: ["Target", "300"],
  plays: ["Plays", "4"],
  discards: ["Discards", "3"],
  hand_size: ["Hand size", "8"],
  money: ["Money", "4"],
};
let game = null; // `{ config, saved }`. A game keeps the rules with which it began.
let position = null;
let chosen = [];
let isBusy = false;

async function send(request, errorPlace) {
  if (isBusy) return;
  isBusy = true;
  const { data, error } = await attempt("round", request);
  isBusy = false;
  for (const id of ["move", "round"]) showError(id, id === errorPlace ? error?.message : "");
  if (error) return;
  [game, position, chosen] = [{ config: request.config, saved: data.saved }, data, []];
  try {
    localStorage.setItem(KEY, writeJson(game));
  } catch {
    showError("move", "The browser can't store this game, so a reload would lose it.");
  }
  if (data.hint) chosen = data.hint.cards;
  if (!data.hint) {
    fill(byId("last-steps"), data.result && stepTable(data.result.steps.slice(0, MOST_STEPS)));
  }
  draw();
  if (data.is_over) byId(data.won ? "move-next" : "new-round").focus();
  else if (request.cards || request.move === "next") byId("hand").firstChild?.focus();
}

function newGame() {
  const { config, facts, history, state: memory, seed } = situation();
  const typed = Object.keys(SETTINGS).map((name) => [name, readValue(byId(`round-${name}`).value)]);
  const { money, ...settings } = Object.fromEntries(typed);
  const request = { config, ...settings, history, state: memory, seed };
  return send({ ...request, facts, money }, "round");
}

function news() {
  const { result, hint } = position;
  const scored = result ? `${result.hand.replaceAll("-", " ")}, ${scoreOf(result)}. ` : "";
  if (position.is_over) return scored + (position.won ? "The round is won!" : "The round is lost.");
  if (hint) return `Hint: ${hint.move} the raised cards.`;
  return `${scored}Choose cards, and then play or discard them.`;
}

function draw() {
  const { total, target, facts, is_over: isOver } = position;
  const numbers = {
    Round: position.number,
    Total: total,
    Target: target,
    Plays: position.hands_left,
    Discards: position.discards_left,
  };
  const pairs = Object.entries(numbers).map(([name, n]) => [name, n == null ? "any" : shown(n)]);
  if (facts.money != null) pairs.push(["Money", `$${shown(facts.money)}`]);
  fill(byId("standing"), figures(pairs));
  byId("towards").value = Number(total) / Number(target) || 0;
  byId("round-news").textContent = news();
  byId("move-next").hidden = !position.won;
  for (const id of ["move-play", "move-discard", "move-hint"]) byId(id).hidden = isOver;
  fill(byId("log"), position.log.map(logged).reverse());
  drawHand();
  drawNotes();
}

function drawHand() {
  const cards = position.hand.map((face, index) =>
    card(face, {
      classes: [chosen.includes(index) && "chosen"],
      "aria-pressed": String(chosen.includes(index)),
      "data-key": String(index),
      disabled: position.is_over,
      onclick: () => {
        chosen = chosen.includes(index) ? chosen.filter((at) => at !== index) : [...chosen, index];
        drawHand();
      },
    }),
  );
  redraw(byId("hand"), cards);
  byId("move-play").disabled = chosen.length === 0;
  byId("move-discard").disabled = chosen.length === 0 || position.discards_left === 0;
}

function drawNotes() {
  const isOld = writeJson(game.config) !== writeJson(configOf());
  const old = "This game keeps the rules with which it began. A new game takes the edited ones.";
  fill(byId("round-notes"), listItems([...position.notes, ...(isOld ? [old] : [])]));
}

function logged(entry) {
  const words = { discard: "Discarded", start: "At the start", end: "At the end" }[entry.kind];
  const cards = entry.cards.map((face) => card(face));
  return element(
    "li",
    {},
    element("strong", {}, words ?? `${entry.hand.replaceAll("-", " ")}, ${shown(entry.score)}`),
    element("div", { class: "cards small" }, cards),
    element("ul", { class: "notes" }, listItems(entry.changes)),
  );
}

function stored() {
  try {
    return readJson(localStorage.getItem(KEY));
  } catch {
    return null;
  }
}

export function startPlay() {
  const fields = Object.entries(SETTINGS).map(([name, [label, value]]) =>
    field(`round-${name}`, label, { value, inputmode: "numeric" }),
  );
  fill(byId("round-fields"), fields);
  for (const move of ["play", "discard", "hint"]) {
    const cards = () => (move === "hint" ? undefined : chosen);
    const act = () => game && send({ ...game, move, cards: cards() }, "move");
    byId(`move-${move}`).addEventListener("click", act);
  }
  byId("move-next").addEventListener("click", () => {
    const last = readJson(game.saved).settings.target;
    const target = last == null ? undefined : (BigInt(last) * 3n) / 2n;
    send({ ...game, move: "next", target }, "move");
  });
  byId("new-round").addEventListener("click", newGame);
  subscribe(() => {
    if (position) drawNotes();
    else if (state.tab === "play" && stored()) send(stored(), "move");
    else if (state.tab === "play") newGame();
  });
}
