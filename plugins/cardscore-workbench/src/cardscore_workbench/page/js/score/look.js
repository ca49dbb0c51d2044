// Asking the server about the play on the Score screen.

import { call, latest } from "../api.js";
import { writeJson } from "../numbers.js";
import { review } from "../review.js";
import {
  change,
  isOnlyAGame,
  now,
  state,
  subscribe,
  surroundings,
  update,
  usableConfig,
} from "../store.js";

export const look = {
  /** The texts that the faces were read from. */
  texts: { play: "", held: "" },
  /** @type {Record<string, Face[] | undefined>} */
  faces: {},
  /** @type {Table | undefined} */
  result: undefined,
  /** @type {Fault[]} */
  faults: [],
  /** The lit step. One past the last means none. */
  step: 0,
  /** @type {{ zone: string, index: number } | null} */
  selected: null,
  /** Where a click on the deck adds a card. */
  zone: "play",
};
let dealt = ""; // Cards that nobody chose may be replaced when they don't fit the game.
let asked = "";

const cards = () => ({ play: state.play, held: state.held });
const request = () => ({ config: usableConfig(), ...surroundings(), ...cards() });

/** An answer that comes late must not write over cards that were typed meanwhile. @param {Table} body */
const hasMovedOn = (body) => body.play !== state.play || body.held !== state.held;

const refresh = latest(async () => {
  if (isOnlyAGame()) return;
  const before = now.review;
  await review();
  const body = request();
  if (writeJson(body) === asked && before === now.review) return;
  const { data, fault } = await call("look", body);
  asked = fault?.field === "server" ? "" : writeJson(body);
  /** @type {Fault[]} */
  const faults = fault ? [fault] : data.faults;
  const doesNotFit = faults.some(({ field }) => field === "play" || field === "held");
  if (doesNotFit && dealt === writeJson(cards()) && !hasMovedOn(body)) {
    dealt = "";
    if (await deal({ replaces: true, isLast: true })) return;
  }
  const isSame = !hasMovedOn(look.texts) && fault;
  const faces = isSame ? look.faces : { play: data?.play, held: data?.held };
  const step = data?.result?.steps.length ?? 0;
  update(look, {
    texts: { play: body.play, held: body.held },
    faces,
    faults,
    result: data?.result,
    step,
  });
});

/** `example` makes the deal repeatable. Returns whether the cards were replaced. */
export async function deal({ replaces = false, example = "", isLast = false } = {}) {
  await review();
  const body = request();
  const { data, fault } = await call("deal", { ...body, ...(example && { deal: example }) });
  if (hasMovedOn(body)) return false;
  if (fault) update(look, { faults: [fault], result: undefined });
  else {
    const found = { play: data.play, held: data.held };
    const fits = !isLast || (await call("look", { ...body, ...found })).data?.result;
    if (hasMovedOn(body)) return false;
    dealt = fits ? writeJson(found) : "";
    change(found, { replaces });
  }
  return !fault;
}

/** @param {string[]} texts */
export const joined = (texts) => texts.join(texts.some((text) => text.includes(" ")) ? ", " : " ");

export async function findBest() {
  await review();
  const body = request();
  const { data, fault } = await call("best", body);
  if (hasMovedOn(body)) return;
  if (fault) update(look, { faults: [fault] });
  else change({ play: joined(data.cards), held: joined(data.held) });
}

export const startLooking = () => subscribe(refresh);
