// The played and the held cards, and the deck from which they are picked.

import { card } from "../cards.js";
import { box, button, byId, element, moveByArrows, quiet } from "../dom.js";
import { change, now, state, update } from "../store.js";
import { joined, look } from "./look.js";
import { litStep } from "./steps.js";

const MOST_SHOWN = 400; // Cards of a deck. The others can be typed.
const ZONES = ["play", "held"];

/** @param {string} zone */
const facesIn = (zone) => look.faces[zone] ?? [];

/** Without its tags. @param {Face} face */
const bare = (face) => face.text.split(":")[0];

/**
 * Change the drawn cards. Text that has moved on from them, or can't be read, is never written over.
 * @param {(texts: Record<string, string[]>) => unknown} rewrite @param {{ zone: string, index: number } | null} selected
 */
function edit(rewrite, selected = null) {
  const isCurrent = look.texts.play === state.play && look.texts.held === state.held;
  if (!isCurrent || !look.faces.play || !look.faces.held) return;
  const texts = Object.fromEntries(
    ZONES.map((zone) => [zone, facesIn(zone).map((face) => face.text)]),
  );
  rewrite(texts);
  look.selected = selected;
  if (!selected && byId("card-tools")?.contains(document.activeElement)) byId("find-best")?.focus();
  change({ play: joined(texts.play), held: joined(texts.held) });
}

/** @param {string} zone @param {string} title */
function zoneOf(zone, title) {
  const step = litStep();
  const isLitZone = (step?.zone === "held") === (zone === "held");
  const cards = facesIn(zone).map((face, index) => {
    const isSelected = look.selected?.zone === zone && look.selected.index === index;
    const scores = zone === "play" && look.result?.scoring.includes(index);
    return card(face, {
      looks: [
        scores && "scoring",
        isSelected && "selected",
        isLitZone && step?.indexes.includes(index) && "lit",
      ],
      "aria-label": face.name + (scores ? ", scoring" : ""),
      "aria-pressed": String(isSelected),
      onclick: () => update(look, { selected: isSelected ? null : { zone, index } }),
    });
  });
  const none = quiet(look.faces[zone] ? "None" : look.faults.length > 0 && "These can't be read.");
  const attributes = { id: `zone-${zone}`, class: "cards", onkeydown: moveByArrows };
  return box("", element("h3", {}, title), element("div", attributes, cards.length ? cards : none));
}

export function zones() {
  const { selected } = look;
  const tools = selected && facesIn(selected.zone)[selected.index] && toolsFor(selected);
  return [
    box("zones", zoneOf("play", "Played"), zoneOf("held", "Held")),
    element(
      "div",
      { id: "card-tools", class: "row" },
      tools || quiet("Click a card to move it, tag it or remove it."),
    ),
  ];
}

/** @param {{ zone: string, index: number }} selected */
function toolsFor({ zone, index }) {
  const other = zone === "play" ? "held" : "play";
  const { text, marks } = facesIn(zone)[index];
  const shift = (/** @type {string} */ label, /** @type {number} */ to) =>
    button(
      label,
      () =>
        edit((texts) => texts[zone].splice(to, 0, ...texts[zone].splice(index, 1)), {
          zone,
          index: to,
        }),
      {
        disabled: !facesIn(zone)[to],
        "data-repeats": true,
      },
    );
  const tag = (/** @type {string} */ name) => {
    const has = marks.includes(name);
    const parts = has ? text.split(":").filter((part) => part !== name) : [text, name];
    const retag = () =>
      edit((texts) => texts[zone].splice(index, 1, parts.join(":")), look.selected);
    return button(name, retag, { "aria-pressed": String(has), class: has && "primary" });
  };
  return [
    button(zone === "play" ? "Hold it" : "Play it", () =>
      edit((t) => t[other].push(...t[zone].splice(index, 1))),
    ),
    shift("Move left", index - 1),
    shift("Move right", index + 1),
    button("Remove it", () => edit((texts) => texts[zone].splice(index, 1))),
    (now.described?.tags ?? []).map(tag),
  ];
}

/** @param {Face} face */
const zoneWith = (face) =>
  now.described?.any_copies
    ? undefined
    : ZONES.find((zone) => facesIn(zone).map(bare).includes(face.text));

/** @param {Face} face */
function pick(face) {
  const owner = zoneWith(face);
  if (owner)
    return edit((texts) => texts[owner].splice(facesIn(owner).map(bare).indexOf(face.text), 1));
  const before = (look.zone === "play" ? state.play : state.held).trim();
  const gap = before.includes(",") || face.text.includes(" ") ? ", " : " ";
  change({ [look.zone]: before ? before + gap + face.text : face.text });
}

export function deck() {
  const faces = now.described?.deck ?? [];
  const rows = [...Map.groupBy(faces.slice(0, MOST_SHOWN), (face) => face.pip).values()];
  const one = (/** @type {Face} */ face) =>
    card(face, {
      looks: [zoneWith(face) && "used"],
      "aria-pressed": String(Boolean(zoneWith(face))),
      tabindex: face === faces[0] ? "0" : "-1",
      onclick: () => pick(face),
    });
  return element(
    "div",
    {
      id: "deck",
      class: "cards small deck",
      role: "toolbar",
      "aria-label": "Deck",
      onkeydown: moveByArrows,
    },
    rows.map((row) => element("div", {}, row.map(one))),
    faces.length > MOST_SHOWN && quiet(`${faces.length - MOST_SHOWN} more cards can be typed.`),
  );
}
