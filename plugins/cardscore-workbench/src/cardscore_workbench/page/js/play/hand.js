// The hand, the moves, and the steps beside them.

import { card } from "../cards.js";
import { box, button, element, moveByArrows, quiet } from "../dom.js";
import { scoreOf, spoken } from "../numbers.js";
import { inDetail } from "../score/screen.js";
import { stepTable } from "../score/steps.js";
import { scrolling } from "../tables.js";
import { hintButton } from "./hints.js";
import { choose, makeMove, session } from "./session.js";
import { titlesIn, usePreviews } from "./things.js";

/** @param {Table} result */
const headline = (result) => [`${spoken(result.hand)} `, element("strong", {}, scoreOf(result))];

/** @param {Table} position */
export function hand(position) {
  const { chosen, preview } = session;
  const things = position.are_dice ? "dice" : "cards";
  /** @type {Face[]} */
  const faces = position.hand;
  const cards = faces.map((face, index) => {
    const order = chosen.indexOf(index);
    const onclick = () => {
      session.hint = null;
      choose(order < 0 ? [...chosen, index] : chosen.toSpliced(order, 1));
    };
    const isIdle = order >= 0 && preview?.scoring && !preview.scoring.includes(order);
    const looks = [order >= 0 && "chosen", isIdle && "idle"];
    return card(face, { looks, number: order + 1, "aria-pressed": String(order >= 0), onclick });
  });
  const said = preview?.hand
    ? [headline(preview), quiet(inDetail(preview))]
    : quiet(preview?.refusal);
  const idle = chosen.length === 0;
  const group = { id: "hand", class: "cards in-hand", role: "group", "aria-label": "Your hand" };
  /** @type {Face[]} */
  const shared = position.shared ?? [];
  const faceUp = {
    id: "shared",
    class: "cards in-hand",
    role: "group",
    "aria-label": "Shared cards",
  };
  return [
    shared.length > 0 &&
      box(
        "row",
        element("h3", {}, "Shared"),
        element(
          "div",
          faceUp,
          shared.map((face) => card(face)),
        ),
      ),
    element("div", { ...group, onkeydown: moveByArrows }, cards),
    element(
      "div",
      { id: "preview", class: "verdict", "aria-live": "polite" },
      idle ? quiet(`Choose ${things}, in the order in which they should score.`) : said,
    ),
    box(
      "row moves",
      button(`Play ${things}`, () => makeMove("play", { cards: chosen }), {
        class: "primary",
        disabled: idle,
      }),
      button(
        position.are_dice ? "Reroll" : "Discard",
        () => makeMove("discard", { cards: chosen }),
        {
          disabled: idle || position.discards_left === 0,
        },
      ),
      hintButton(position),
    ),
    usePreviews(position), // Last, so that the hand doesn't move while cards are chosen.
  ];
}

/** Those of the chosen cards, or else of the last play. @param {Table} position */
export function steps(position) {
  const titled = (/** @type {Step} */ step) => ({
    ...step,
    plugin: titlesIn(position)(step.plugin),
  });
  const isPreview = session.preview?.steps;
  const result = isPreview ? session.preview : session.result;
  return element(
    "div",
    { id: "last-steps", class: "panel" },
    element("h2", {}, isPreview ? "This play would score" : "The last play"),
    result
      ? [box("verdict", headline(result)), scrolling(stepTable(result.steps.map(titled)))]
      : quiet("Each point is explained here."),
  );
}
