// Items, consumables, bosses and rules as tiles, and the shelves of those in play.

import { box, button, classes, element, quiet, signButton } from "../dom.js";
import { dollars } from "../numbers.js";
import { now, toggle } from "../store.js";
import { litStep, scoring } from "./scoring.js";
import { isShopping, makeMove, session } from "./session.js";

/** A name for a thing that has no title. @param {string} id */
const asATitle = (id) =>
  id
    .replace(/^[^.]+\.(?=\D)/, "")
    .replace(/#(\d+)$/, " $1")
    .replaceAll(/[-_]/g, " ")
    .replaceAll(/(^| )\p{Ll}/gu, (letter) => letter.toUpperCase());

/** @param {Table} thing */
export const titleOf = ({ title, name, id, kind }) =>
  kind === "card" || (title && title !== name) ? title : asATitle(id ?? name);

/** @param {Table} position @returns {(id: string) => string} */
export const titlesIn =
  ({ items = [], upgrades = [], pocket = [], boss }) =>
  (id) =>
    titleOf([...items, ...upgrades, ...pocket, boss].find((one) => one?.id === id) ?? { id });

/** @param {Table} position @param {Table} thing @param {{ looks?: unknown[], count?: number }} settings @param {Child[]} more */
export function tile({ rarities = [] }, thing, { looks = [], count = 1 } = {}, ...more) {
  const [key, rarity] = [thing.id ?? thing.name, rarities.indexOf(thing.rarity)];
  const isOpen = now.opened.has(`tile-${key}`);
  const title = [
    thing.icon && element("span", { class: "icon", "aria-hidden": "true" }, thing.icon),
    element("strong", {}, titleOf(thing), count > 1 && ` ×${count}`),
  ];
  const names = ["tile", thing.kind, rarity > 0 && `rarity-${Math.min(rarity, 3)}`, ...looks];
  return element(
    "li",
    { class: classes(...names, isOpen && "open"), "data-key": key },
    button(title, () => toggle(`tile-${key}`), { class: "title", tabindex: "-1" }),
    element("p", {}, thing.text),
    rarity > 0 && element("span", { class: "rarity" }, thing.rarity),
    more,
  );
}

/** @param {string} key @param {string} title @param {Child[]} tiles */
const shelf = (key, title, tiles) =>
  element(
    "section",
    { "data-key": key, class: `shelf-of-${key}`, "aria-label": title },
    element("h3", {}, title),
    element("ol", { class: "tiles" }, tiles),
  );

/** @param {Table} thing */
const litIfActing = ({ id }) => litStep()?.plugin === id && "lit";

/** @param {Table} thing @param {number} at */
function sellButton(thing, at) {
  const price = thing.sells_for == null ? "$?" : dollars(thing.sells_for);
  const label = { "aria-label": `Sell ${titleOf(thing)} for ${price}` };
  return button(`Sell ${price}`, () => makeMove("sell", { item: at }), label);
}

/** @param {Table} position @param {Table} item @param {number} at */
function inASlot(position, item, at) {
  const shift = (/** @type {string} */ sign, /** @type {string} */ way, /** @type {number} */ to) =>
    signButton(
      sign,
      `Move ${titleOf(item)} ${way}`,
      () => position.items[to] && makeMove("move", { item: at, to }),
      { "aria-disabled": !position.items[to] && "true" }, // It keeps the focus, which would else go to Sell.
    );
  const tools =
    position.phase === "shop" &&
    box("row", shift("←", "left", at - 1), sellButton(item, at), shift("→", "right", at + 1));
  return tile(
    position,
    item,
    { looks: [litIfActing(item), session.hint?.item === at && "lit"] },
    tools,
  );
}

/** The chosen cards that a consumable would take, or null if they don't fit it. @param {Table} consumable */
export function cardsFor({ choose: [fewest, most] }) {
  const cards = most ? session.chosen : [];
  return fewest <= cards.length && cards.length <= most ? cards : null;
}

/** @param {Table} position @param {Table} consumable @param {number} at */
function inThePocket(position, consumable, at) {
  const [{ phase, items }, cards] = [position, cardsFor(consumable)];
  const [fewest, most] = consumable.choose;
  const use = button("Use", () => makeMove("use", { consumable: at, cards }), {
    disabled: !cards || !["round", "shop"].includes(phase) || Boolean(scoring.show),
    "aria-label": `Use ${titleOf(consumable)}`,
  });
  const takes = most > 0 && `Choose ${fewest < most ? `${fewest} to ${most}` : most}`;
  return tile(
    position,
    consumable,
    { looks: [litIfActing(consumable), session.hint?.consumable === at && "lit"] },
    box(
      "row",
      use,
      phase === "shop" && sellButton(consumable, items.length + at),
      quiet(!cards && takes),
    ),
  );
}

/** What each consumable would do to the chosen cards. @param {Table} position */
export const usePreviews = ({ pocket }) =>
  session.usePreviews.map(
    (changes, at) =>
      changes &&
      element(
        "p",
        { class: "would quiet" },
        element("strong", {}, `With ${titleOf(pocket[at])}: `),
        changes.join(". ") || "nothing would change",
      ),
  );

/** The boss, and then the rules as they stand, from left to right. @param {Table} position */
export function shelves(position) {
  const { items = [], upgrades = [], pocket = [], pockets, rules, boss, slots } = position;
  /** @type {(things: Table[], draw: typeof inASlot) => Child[]} */
  const each = (things, draw) => things.map((thing, at) => draw(position, thing, at));
  const levels = [...Map.groupBy(/** @type {Table[]} */ (upgrades), (one) => one.name).values()];
  const lasting = [...rules.map((/** @type {Table} */ rule) => [rule]), ...levels].map((copies) =>
    tile(position, copies[0], {
      count: copies.length,
      looks: ["lasting", ...copies.map(litIfActing)],
    }),
  );
  const bossTitle = isShopping(position) ? "Next boss" : "Boss";
  return element(
    "div",
    { id: "held-items", class: "shelves" },
    boss && shelf("boss", bossTitle, [tile(position, boss, { looks: [litIfActing(boss)] })]),
    slots != null &&
      shelf("items", `Items: ${items.length} of ${slots} slots`, each(items, inASlot)),
    pocket.length > 0 &&
      shelf("pocket", `Pocket: ${pocket.length} of ${pockets}`, each(pocket, inThePocket)),
    lasting.length > 0 && shelf("rules", "Always on", lasting),
  );
}
