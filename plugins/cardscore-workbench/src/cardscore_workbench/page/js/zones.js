// The played and the held cards, and the deck from which they are picked.

import { card } from "./cards.js";
import { described, whenDescribed } from "./described.js";
import { button, byId, element, redraw, roveWithArrows } from "./dom.js";
import { change, state } from "./store.js";

const MOST_SHOWN = 400; // Cards of a deck. The others can be typed.
let faces = { play: [], held: [] };
let scoring = [];
let selected = null;
let drawnFor = { play: "", held: "" };

export function showZones(found, texts, scoringIndexes) {
  [faces, drawnFor, scoring] = [found, texts, scoringIndexes];
  if (selected && !faces[selected.zone][selected.index]) selected = null;
  drawZones();
  markUsed();
}

export const joined = (texts) => texts.join(texts.some((text) => text.includes(" ")) ? ", " : " ");

/** Change the drawn cards. Text that has moved on from them is never written over. */
function edit(rewrite, thenSelected = null) {
  if (drawnFor.play !== state.play || drawnFor.held !== state.held) return;
  const texts = { play: faces.play.map((f) => f.text), held: faces.held.map((f) => f.text) };
  rewrite(texts);
  selected = thenSelected;
  if (!selected && byId("card-tools").contains(document.activeElement)) byId("find-best").focus();
  change({ play: joined(texts.play), held: joined(texts.held) }, "cards");
}

function drawZones() {
  for (const zone of ["play", "held"]) {
    const cards = faces[zone].map((face, index) => {
      const isSelected = selected?.zone === zone && selected.index === index;
      const scores = zone === "play" && scoring.includes(index);
      return card(face, {
        classes: [scores && "scoring", isSelected && "selected"],
        "aria-label": face.name + (scores ? ", scoring" : ""),
        "aria-pressed": String(isSelected),
        "data-key": String(index),
        onclick: () => {
          selected = isSelected ? null : { zone, index };
          drawZones();
        },
      });
    });
    redraw(byId(`zone-${zone}`), cards.length ? cards : element("p", { class: "quiet" }, "None"));
  }
  const hint = element("p", { class: "quiet" }, "Click a card to move it, tag it or remove it.");
  redraw(byId("card-tools"), selected ? tools(selected) : hint);
}

function tools({ zone, index }) {
  const other = zone === "play" ? "held" : "play";
  const { text, marks } = faces[zone][index];
  const tool = (label, action, then, more) =>
    button(label, () => edit(action, then), { "data-key": label, ...more });
  const shift = (label, to) =>
    tool(
      label,
      (texts) => texts[zone].splice(to, 0, ...texts[zone].splice(index, 1)),
      { zone, index: to },
      { disabled: !faces[zone][to] },
    );
  const tag = (name) => {
    const has = marks.includes(name);
    const parts = has ? text.split(":").filter((part) => part !== name) : [text, name];
    const retag = (texts) => texts[zone].splice(index, 1, parts.join(":"));
    return tool(name, retag, selected, { "aria-pressed": String(has), class: has && "primary" });
  };
  return [
    tool(zone === "play" ? "Hold it" : "Play it", (t) =>
      t[other].push(...t[zone].splice(index, 1)),
    ),
    shift("Move left", index - 1),
    shift("Move right", index + 1),
    tool("Remove it", (texts) => texts[zone].splice(index, 1)),
    (described.rules?.tags ?? []).map(tag),
  ];
}

function pick(face) {
  const holds = (zone) => faces[zone].findIndex((one) => one.text.split(":")[0] === face.text);
  const owner = ["play", "held"].find((zone) => holds(zone) >= 0);
  if (owner && !described.rules.any_copies) {
    edit((texts) => texts[owner].splice(holds(owner), 1));
    return;
  }
  const zone = document.querySelector("[name=zone]:checked").value;
  const gap = /,/.test(state[zone]) || face.text.includes(" ") ? ", " : " ";
  change(
    { [zone]: state[zone].trim() ? state[zone].trim() + gap + face.text : face.text },
    "cards",
  );
}

let drawnDeck = null;

function drawDeck() {
  const deck = described.rules?.deck ?? [];
  if (deck === drawnDeck) return;
  drawnDeck = deck;
  const suits = new Map();
  for (const [index, face] of deck.slice(0, MOST_SHOWN).entries()) {
    const onclick = () => pick(face);
    const made = card(face, { onclick, tabindex: index ? "-1" : "0", "data-key": face.text });
    suits.set(face.pip, [...(suits.get(face.pip) ?? []), made]);
  }
  const rest = deck.length - MOST_SHOWN;
  redraw(
    byId("deck"),
    [...suits.values()].map((cards) => element("div", {}, cards)),
    rest > 0 && element("p", { class: "quiet" }, `${rest} more cards can be typed.`),
  );
  markUsed();
}

function markUsed() {
  const used = [...faces.play, ...faces.held].map((face) => face.text.split(":")[0]);
  for (const one of byId("deck").querySelectorAll("button")) {
    const isUsed = !described.rules.any_copies && used.includes(one.dataset.key);
    one.classList.toggle("used", isUsed);
    one.setAttribute("aria-pressed", String(isUsed));
  }
}

export function startZones() {
  roveWithArrows(byId("deck"));
  whenDescribed(drawDeck);
}
