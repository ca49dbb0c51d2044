// The game that is being played. The browser keeps it, so it survives a reload and all tabs share it.

import { call, latest } from "../api.js";
import { byId } from "../dom.js";
import { writeJson } from "../numbers.js";
import { review } from "../review.js";
import { newKey } from "../rules.js";
import { store, stored, whenStoredElsewhere } from "../storage.js";
import {
  codeOf,
  isOnlyAGame,
  now,
  site,
  start,
  state,
  subscribe,
  surroundings,
  update,
  usableConfig,
} from "../store.js";
import { readValue, writeValue } from "../values.js";
import { record } from "./record.js";
import { showScoring } from "./scoring.js";
import { cardsFor } from "./things.js";

const KEY = "round";

export const session = {
  /** @type {Game | null} */
  game: null,
  /** @type {Table | null} */
  position: null,
  /** The last play's. @type {Table | null} */
  result: null,
  /** @type {Table | null} */
  preview: null,
  /** @type {Table | null} */
  hint: null,
  /** Positions in the hand, in the order in which they would score. @type {number[]} */
  chosen: [],
  error: "",
  /** That of a number for a new game. @type {Fault | null} */
  numberFault: null,
  /** The move that is being made, or "new" for a new game. */
  pending: "",
  /** What each consumable would do to the chosen cards. @type {(string[] | undefined)[]} */
  usePreviews: [],
  /** Those that were typed, for a ruleset without a game of its own. @type {Record<string, string>} */
  numbers: {},
};
/** That of the plugin files with which the position and the preview were made. @type {string | null} */
let shownCode = null;

/** A game keeps its config, but the code of its plugins is always that of the files. @param {Table} game */
export const hasNewCode = (game) => Boolean(game.code) && game.code !== codeOf(game.config);

/** @param {Table} game @param {Table} more */
const ask = ({ config, saved, kind }, more = {}) =>
  call(kind ?? "round", { ...(kind && saved ? {} : { config }), saved, ...more });

/** Another tab may have moved on, or begun a new game. */
const isBehind = () => stored(KEY)?.saved !== session.game?.saved;

/** Take up the stored game. It writes nothing, so it can roll nothing back. */
const resume = latest(async () => {
  const game = stored(KEY);
  if (!game || !isBehind()) return;
  const { data, fault } = await ask(game);
  if (fault?.field === "server") return;
  const error = fault ? `The stored game can't go on: ${fault.words}` : "";
  const fresh = { result: game.result ?? null, preview: null, hint: null, chosen: [], error };
  update(session, {
    ...fresh,
    usePreviews: [],
    game: { ...game, config: game.config, saved: game.saved },
    position: data ?? null,
  });
});

/** After a plugin file has changed, ask again for all that it had a part in. */
async function showNewCode() {
  const isNew = shownCode !== start.code;
  const { game } = session;
  shownCode = start.code;
  if (!isNew || !game || !codeOf(game.config)) return;
  update(session, { preview: null, hint: null });
  const { data, fault } = await ask(game);
  if (game !== session.game || fault?.field === "server") return;
  if (fault) return update(session, { error: `The game can't go on: ${fault.words}` });
  session.position = data;
  choose([...session.chosen]);
}

/** @param {Table} game @param {Table} request @param {boolean} isNew */
async function send(game, request, isNew) {
  if (session.pending) return;
  update(session, { pending: request.move ?? "new", error: "", numberFault: null });
  const { data, fault } = await ask(game, request);
  session.pending = "";
  if (!isNew && isBehind()) {
    await resume();
    return update(session, {
      error: "The game has moved on in another tab, and this is where it stands.",
    });
  }
  if (fault?.place) return update(session, { numberFault: fault });
  if (fault) return update(session, { error: fault.words });
  if (data.hint) {
    session.hint = data.hint;
    return choose(data.hint.cards ?? []);
  }
  const earlier = hasNewCode(game) ? undefined : game.moves; // No one version could replay it.
  const moves = earlier && (data.made ? [...earlier, data.made] : earlier);
  const keepsResult = !isNew && [session.position, data].every((at) => isShopping(at ?? {}));
  const result = data.result ?? (keepsResult ? session.result : null);
  const version = data.version ?? game.version;
  session.game = { ...game, config: game.config, saved: data.saved, version, moves, result };
  if (moves?.length) record(data, session.game);
  store(KEY, session.game);
  if (data.result && session.position) {
    session.pending = "play";
    await showScoring(session.position, request.cards, data.result);
    session.pending = "";
  }
  const focused = document.activeElement;
  update(session, {
    position: data,
    result,
    preview: null,
    usePreviews: [],
    hint: null,
    chosen: [],
  });
  if (keepsResult || (isNew && openIfNew(data))) return;
  const wasNowhere = focused === document.body || !focused?.isConnected;
  const first = data.is_over ? byId("round-news") : byId("hand")?.firstElementChild;
  if (first instanceof HTMLElement && (request.move || wasNowhere))
    first.focus({ preventScroll: !request.move });
}

/** A site, and a game with a story, open with that, once. @param {Table} position */
function openIfNew({ story }) {
  const key = `opened-${session.game?.version}`;
  if (!(story || isOnlyAGame()) || stored(key) || state.tab !== "play") return false;
  store(key, true);
  update(now, { dialog: "opening" });
  return true;
}

/** @param {Table} position */
export const isShopping = ({ phase }) => phase === "shop" || phase === "pack";

/** @param {string} move @param {Table} more */
export const makeMove = (move, more = {}) =>
  session.game && send(session.game, { move, code: codeOf(session.game.config), ...more }, false);

/** The text of each number of a new round. @returns {Record<string, string>} */
export function roundNumbers() {
  const usual = Object.entries(now.described?.round ?? start.round);
  const texts = usual.map(([name, value]) => [name, writeValue(value)]);
  return { ...Object.fromEntries(texts), ...session.numbers };
}

/** @param {Whole} [again] the seed of a run to play again */
export async function newGame(again) {
  now.dialog = "";
  await review();
  const fault = now.review?.game_fault;
  if (fault) return update(session, { error: `Mend this on the Game screen: ${fault.reason}` });
  const [config, { luck: _, ...given }] = [usableConfig(), surroundings()];
  const numbers = Object.entries(roundNumbers()).map(([name, text]) => [name, readValue(text)]);
  const game = { config, code: codeOf(config), askedSeed: state.seed };
  if (!config.run) return send(game, { ...given, ...Object.fromEntries(numbers) }, true);
  const seed = again ?? (state.luck === "roll" ? undefined : given.seed);
  return send({ ...game, kind: "run", attempt: newKey(), moves: [] }, { seed }, true);
}

/** Go on with the game under the ruleset as it is now. No one version could replay its moves. */
export async function mendGame() {
  await review();
  const drafts = now.review?.drafts ?? []; // An item that is left out would be lost.
  const fault = now.review?.fault ?? now.review?.game_fault ?? drafts[0];
  if (fault) return update(session, { error: `Mend this first: ${fault.words}` });
  const [config, { facts }] = [usableConfig(), surroundings()];
  const game = { ...session.game, config, code: codeOf(config), moves: undefined };
  return send(game, { mend: true, config, facts }, false);
}

const showPreview = latest(async () => {
  const { game, chosen } = session;
  if (!game || chosen.length === 0) return;
  const { data, fault } = await ask(game, { move: "preview", cards: chosen });
  if (chosen !== session.chosen) return;
  update(session, { preview: data?.preview ?? { refusal: fault?.words } });
  /** @type {Table[]} */
  const pocket = session.position?.pocket ?? [];
  const uses = pocket.map((one, consumable) =>
    cardsFor(one)?.length ? ask(game, { move: "preview", consumable, cards: chosen }) : null,
  );
  const usePreviews = (await Promise.all(uses)).map((answer) => answer?.data?.changes);
  if (chosen === session.chosen && pocket.length) update(session, { usePreviews });
});

/** @param {number[]} chosen */
export function choose(chosen) {
  update(session, {
    chosen,
    error: "",
    usePreviews: [],
    preview: chosen.length ? session.preview : null,
  });
  showPreview();
}

/** Whether a new game would throw away any moves. */
export function isUnderWay() {
  const { position } = session;
  if (!position) return Boolean(session.game);
  const isOver = position.phase ? position.phase === "over" : position.is_over && !position.won;
  const hasMoves = position.log.some((/** @type {Table} */ entry) => entry.kind !== "start");
  return !isOver && (hasMoves || position.number > 1);
}

/** Whether a site has other rules than the stored game. A run has its version in its key. @param {Table} game */
const isOfAnEarlierExport = (game) =>
  isOnlyAGame() && !game.kind && writeJson(game.config) !== writeJson(usableConfig());

/** A site's address may ask for other deals than those of the stored game. */
function followTheSeed() {
  const { game, position } = session;
  const isAsAsked = [game?.askedSeed, String(position?.seed)].includes(state.seed);
  if (!site.manifest || !state.seed || state.luck === "roll" || !game || isAsAsked) return;
  game.askedSeed = state.seed;
  store(KEY, game);
  return isUnderWay() ? update(now, { dialog: "new-game" }) : newGame();
}

export function startPlaying() {
  const open = async () => {
    if (state.tab !== "play") return;
    await showNewCode();
    const game = stored(KEY);
    if (game && !isOfAnEarlierExport(game)) await resume();
    else if (!session.game) await newGame();
    await followTheSeed();
  };
  subscribe(open);
  whenStoredElsewhere(KEY, open);
}
