// The Game screen: the rounds, the shop and the numbers of a whole game.

import { box, button, element, quiet } from "../dom.js";
import { errorOf } from "../fields.js";
import { faultIn, otherFault } from "../review.js";
import { rulesOf } from "../rules.js";
import { store, stored } from "../storage.js";
import { announce, change, changeRules, now, start, state, update } from "../store.js";
import { hands } from "./hands.js";
import { items, nameList } from "./items.js";
import { packs } from "./packs.js";
import { rounds } from "./rounds.js";
import { run, runField, setInRun } from "./run.js";

/** @type {[Place, string, string, string?][]} Each has its keys, label, default and kind. */
const NUMBERS = [
  [["plays"], "Plays", "4"],
  [["discards"], "Discards", "3"],
  [["hand_size"], "Hand size", "8"],
  [["shared"], "Shared cards", "0"],
  [["money"], "Money at first", "4"],
  [["slots"], "Slots", "5"],
  [["pockets"], "Pockets", "2"],
  [["payout"], "A won round pays", "3 + hands_left", "formula"],
  [["shop", "offers"], "Offers", "3"],
  [["shop", "reroll"], "A reroll costs", "2"],
  [["shop", "sell"], "An item sells for", "price // 2", "formula"],
  [["shop", "remove"], "Removing a card costs", "no such service"],
  [["title"], "The game's title", "", "text"],
  [["story"], "Its story", "", "text"],
];

/** @param {string} tab */
function useTheExample(tab) {
  store("welcomed", true);
  change({ rules: rulesOf(start.example), tab });
  announce("This is the example game. The browser's Back brings back the ruleset from before.");
}

/** On a first visit. */
export function welcome() {
  if (state.rules.run || state.tab !== "score" || stored("welcomed") || stored("round"))
    return null;
  const decline = () => {
    store("welcomed", true);
    update(now);
  };
  return element(
    "div",
    { id: "welcome", class: "banner notice row" },
    "New here? The example game has eight rounds, bosses and a shop.",
    button("Play the example game", () => useTheExample("play"), { class: "primary" }),
    button("No, thanks", decline),
  );
}

function noGame() {
  const begin = () =>
    changeRules((rules) => Object.assign(rules, { run: { targets: [300, 450, 700] } }));
  return box(
    "panel",
    element("h2", {}, "A whole game"),
    element("p", {}, "Rounds with rising targets, bosses, and a shop between them."),
    box(
      "row",
      button("Make this ruleset a game", begin, { class: "primary" }),
      button("Open the example game", () => useTheExample("game")),
    ),
    quiet("The example takes this ruleset's place. The browser's Back undoes that."),
  );
}

function goal() {
  /** @type {unknown[]} */
  const ends = run().goals?.win_rate ?? [];
  return ["Wanted win rate, from", "up to"].map((label, end) => {
    const set = (/** @type {unknown} */ value, /** @type {import("../store.js").How} */ how) => {
      const other = ends[1 - end] === 1 - end ? undefined : ends[1 - end];
      const wanted = [ends[0] ?? 0, ends[1] ?? 1].with(end, value ?? end);
      setInRun(
        ["goals", "win_rate"],
        value === undefined && other === undefined ? undefined : wanted,
        how,
      );
    };
    const value = ends[end] === end ? undefined : ends[end];
    return runField(["goals", "win_rate", end], label, {
      kind: "share",
      value,
      onValue: set,
      placeholder: `${100 * end}%`,
    });
  });
}

function goalFault() {
  const wanted = "A wanted win rate is from 0% to 100%, with the lower one first.";
  return faultIn(["run", "goals", "win_rate"]) ? wanted : faultIn(["run", "goals"])?.words;
}

export function gameScreen() {
  if (!state.rules.run) return [noGame(), hands()];
  const fields = NUMBERS.map(([path, label, placeholder, kind]) =>
    runField(path, label, { placeholder, kind, rows: path[0] === "story" && 3 }),
  );
  const shown = [
    ...NUMBERS.map(([path]) => path),
    ["targets"],
    ["bosses"],
    ["items"],
    ["start"],
    ["goals"],
    ["packs"],
    ["rarities"],
  ];
  return [
    errorOf(
      "run",
      otherFault(
        ["run"],
        shown.map((path) => ["run", ...path]),
      ),
    ),
    rounds(),
    items(),
    packs(),
    hands(),
    box(
      "panel",
      element("h2", {}, "Numbers"),
      box("fields", fields, goal()),
      errorOf("goals", goalFault()),
      box(
        "row",
        element("h3", {}, "Held at first"),
        nameList(["start"], "item", "Add an item to hold at first", "Add"),
      ),
      box(
        "row",
        button("Take the rounds and the shop away", () => changeRules((rules) => delete rules.run)),
      ),
    ),
  ];
}
