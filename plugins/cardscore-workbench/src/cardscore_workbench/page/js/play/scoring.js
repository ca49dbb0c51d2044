// A play that scores step by step, as the engine's steps tell it.

import { card } from "../cards.js";
import { box, button, byId, element } from "../dom.js";
import { scoreOf, shown, spoken } from "../numbers.js";
import { update } from "../store.js";

const STEP = 450; // Milliseconds, unless the play would then last too long.
const [LONGEST, SHORTEST_STEP, MOST_STEPS] = [4500, 40, 300];
const [COUNT_FRAMES, FRAME, PAUSE] = [12, 45, 500];

/**
 * `position` is the one before the play, `step` the place of the lit step, and `counted` the share of the score that the total has.
 * @typedef {{ position: Table, chosen: number[], result: Table, step: number, counted: number, skip: () => void }} Show
 */
export const scoring = {
  /** @type {Show | null} */
  show: null,
};

/** It ends when the show does. @param {Table} position @param {number[]} chosen @param {Table} result */
export async function showScoring(position, chosen, result) {
  const count = result.steps.length;
  if (matchMedia("(prefers-reduced-motion: reduce)").matches || count > MOST_STEPS) return;
  const skipped = Promise.withResolvers();
  const show = { position, chosen, result, step: 0, counted: 0, skip: () => skipped.resolve(true) };
  const wait = (/** @type {number} */ time) =>
    Promise.race([skipped.promise, new Promise((resume) => setTimeout(resume, time, false))]);
  const pace = Math.max(Math.min(STEP, LONGEST / count), SHORTEST_STEP);
  const frames = [
    ...Array.from({ length: count }, (_, step) => ({ step, counted: 0, time: pace })),
    ...Array.from({ length: COUNT_FRAMES }, (_, n) => ({
      step: count,
      counted: (n + 1) / COUNT_FRAMES,
      time: n + 1 < COUNT_FRAMES ? FRAME : PAUSE,
    })),
  ];
  update(scoring, { show });
  byId("skip")?.focus({ preventScroll: true });
  for (const { time, ...frame } of frames) {
    update(show, frame);
    if (await wait(time)) break;
  }
  scoring.show = null;
}

/** @returns {Step | undefined} */
export const litStep = () => scoring.show?.result.steps[scoring.show.step];

/** The position as it stands during the show. @param {Show} show @returns {Table} */
export function positionIn({ position, result, counted }) {
  const gained =
    (BigInt(result.exact?.score ?? result.score) * BigInt(Math.round(100 * counted))) / 100n;
  return {
    ...position,
    total: BigInt(position.total) + gained,
    hands_left: position.hands_left - 1,
  };
}

/** In place of the hand and its buttons. @param {Show} show @param {(id: string) => string} titleOf */
export function stage({ position, chosen, result, skip }, titleOf) {
  const step = litStep();
  const { points, mult } = step ?? result.steps.at(-1) ?? { points: 0, mult: 0 };
  /** @type {Face[]} */
  const hand = position.hand;
  /** @type {Record<string, Face[]>} */
  const zones = {
    played: [...chosen.map((at) => hand[at]), ...position.shared],
    held: hand.filter((_, at) => !chosen.includes(at)),
  };
  const cards = (/** @type {string} */ zone) =>
    zones[zone].map((face, at) => {
      const isLit = step?.zone === zone && step.indexes.includes(at);
      const scores = zone === "played" && result.scoring.includes(at);
      return card(face, { looks: [scores ? "scoring" : "resting", isLit && "lit"] });
    });
  return element(
    "div",
    {
      id: "stage",
      onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && skip(),
    },
    box("cards in-hand", cards("played"), box("gap"), cards("held")),
    box(
      "verdict sum",
      `${spoken(result.hand)} `,
      element("span", { class: "points" }, shown(points)),
      " × ",
      element("span", { class: "mult" }, shown(mult)),
      !step && element("strong", {}, scoreOf(result)),
    ),
    box(
      "row moves",
      button("Skip", skip, { id: "skip" }),
      element("span", { id: "lit-step" }, step && `${titleOf(step.plugin)}: ${step.words}`),
    ),
  );
}
