// The Score screen.

import { attempt, latest } from "./api.js";
import { described, whenDescribed } from "./described.js";
import { byId, element, fill } from "./dom.js";
import { field, showError } from "./fields.js";
import { scoreOf, shown } from "./numbers.js";
import { showSteps, startSteps } from "./steps.js";
import { change, situation, state, subscribe } from "./store.js";
import { joined, showZones, startZones } from "./zones.js";

const KEYS = ["play", "held", "facts", "history", "luck", "seed"];
const LUCK = ["worst", "best", "roll"].map((luck) => [luck, luck]);
let isNewGame = false;

const request = () => ({ ...situation(), play: state.play, held: state.held });

/** An answer that comes late must not write over cards that were typed meanwhile. */
const hasMovedOn = (asked) => asked.play !== state.play || asked.held !== state.held;

const refresh = latest(async () => {
  const body = request();
  const mayDeal = isNewGame;
  isNewGame = false;
  const [cards, scored] = await Promise.all([attempt("cards", body), attempt("score", body)]);
  const doesNotFit = ["play", "held"].includes(scored.error?.field);
  if (mayDeal && doesNotFit && !hasMovedOn(body)) return deal({ replaces: true });
  if (cards.data) showZones(cards.data, body, scored.data?.scoring ?? []);
  const isEmpty = cards.data?.play.length === 0 && !scored.data;
  showFault(isEmpty ? null : scored.error);
  showSteps(scored.data?.steps ?? []);
  if (scored.data) showResult(scored.data);
  else
    fill(byId("verdict"), isEmpty ? "Pick cards from the deck, or type them." : why(scored.error));
});

function why(error) {
  const isElsewhere = ["config", "server"].includes(error.field);
  const cause = isElsewhere ? error.message : "See the message beside the field below.";
  return ["No score", element("p", { class: isElsewhere ? "error" : "quiet" }, cause)];
}

function showFault(error) {
  const named = ["history", "seed"].find((key) => error?.message.includes(key));
  const key = error?.field === "play" && named ? named : error?.field;
  for (const one of KEYS) showError(`given-${one}`, one === key ? error.message : "");
}

function showResult(result) {
  const parts = [`${shown(result.points)} points × ${shown(result.mult)} mult`];
  if (scoreOf(result, "worst") !== scoreOf(result, "best")) {
    const range = `${scoreOf(result, "worst")} to ${scoreOf(result, "best")}`;
    parts.push(`by chance ${range}, ${shown(result.mean)} on average`);
  }
  if (result.seed != null) parts.push(`rolled with seed ${result.seed}`);
  fill(
    byId("verdict"),
    result.hand.replaceAll("-", " "),
    " ",
    element("strong", {}, scoreOf(result)),
    element("p", { class: "quiet" }, parts.join("; ")),
  );
}

export async function deal({ replaces = false, ...more } = {}) {
  const asked = request();
  const { data, error } = await attempt("deal", { ...situation(), ...more });
  if (hasMovedOn(asked)) return;
  if (data) change(data, "deal", { replaces });
  else fill(byId("verdict"), why(error));
}

async function findBest() {
  const asked = request();
  const { data, error } = await attempt("best", asked);
  if (hasMovedOn(asked)) return;
  if (data) change({ play: joined(data.cards), held: joined(data.held) }, "best");
  else showFault(error);
}

function given(key, label, attributes) {
  const oninput = (text) => change({ [key]: text }, `given-${key}`, { isTyping: true });
  return field(`given-${key}`, label, { oninput, ...attributes });
}

export function startScore() {
  startZones();
  startSteps();
  fill(byId("play-fields"), given("play", "Played cards"), given("held", "Held cards"));
  fill(
    byId("context-fields"),
    given("facts", "Facts", { placeholder: "money=4" }),
    given("history", "Earlier plays", { placeholder: "pair=2" }),
    given("luck", "Luck", { choices: LUCK }),
    given("seed", "Seed", { placeholder: "random", inputmode: "numeric" }),
  );
  byId("find-best").addEventListener("click", findBest);
  byId("deal").addEventListener("click", () => deal());
  byId("clear").addEventListener("click", () => change({ play: "", held: "" }, "clear"));
  whenDescribed(() => {
    byId("given-facts").title = described.rules?.facts.join(", ") ?? "";
  });
  subscribe((source) => {
    isNewGame = ["calculator", "toml"].includes(source);
    for (const key of KEYS) {
      const value = state[key] || (key === "luck" ? "worst" : "");
      if (source !== `given-${key}`) byId(`given-${key}`).value = value;
    }
    refresh();
  });
}
