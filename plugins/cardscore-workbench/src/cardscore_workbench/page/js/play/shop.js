// What a whole game adds to a round: items, the payout, the shop and the summary.

import { card } from "../cards.js";
import { box, button, classes, element, quiet, signButton } from "../dom.js";
import { folding } from "../fields.js";
import { dollars, shown } from "../numbers.js";
import { table } from "../tables.js";
import { isShopping, makeMove, session } from "./session.js";

/** @type {Record<string, string>} */
const KINDS = { upgrade: "Takes no slot", consumable: "One use", pack: "Opens at once" };

/** @param {string} name @param {string} text @param {unknown} look @param {Child[]} more */
const tile = (name, text, look, ...more) =>
  element(
    "li",
    { class: classes("tile", look), "data-key": name },
    element("strong", {}, name),
    element("p", {}, text),
    more,
  );

/** @param {string} key @param {string} title @param {Child[]} tiles */
const shelf = (key, title, tiles) =>
  element(
    "section",
    { "data-key": key, "aria-label": title },
    element("h3", {}, title),
    element("ol", { class: "tiles" }, tiles),
  );

/** @param {Table} item @param {number} at */
function sellButton(item, at) {
  const price = item.sells_for == null ? "$?" : dollars(item.sells_for);
  const label = { "aria-label": `Sell ${item.id} for ${price}` };
  return button(`Sell ${price}`, () => makeMove("sell", { item: at }), label);
}

/** @param {Table} position @param {Table} consumable @param {number} at */
function inPocket({ phase, items }, consumable, at) {
  const [[fewest, most], cards] = [consumable.choose, consumable.choose[1] ? session.chosen : []];
  const canUse =
    ["round", "shop"].includes(phase) && fewest <= cards.length && cards.length <= most;
  const use = button("Use", () => makeMove("use", { consumable: at, cards }), {
    disabled: !canUse,
    "aria-label": `Use ${consumable.id}`,
  });
  const takes = most > 0 && `Choose ${fewest < most ? `${fewest} to ${most}` : most}`;
  const sell = phase === "shop" && sellButton(consumable, items.length + at);
  const isLit = session.hint?.consumable === at;
  return tile(consumable.id, consumable.text, isLit && "lit", box("row", use, sell, quiet(takes)));
}

/** The rules of the game as they stand, from left to right. @param {Table} position */
export function rulesInPlay(position) {
  const { items = [], upgrades = [], pocket = [], pockets, rules, boss, slots, phase } = position;
  const held = items.map((/** @type {Table} */ item, /** @type {number} */ at) => {
    const shift = (
      /** @type {string} */ sign,
      /** @type {string} */ way,
      /** @type {number} */ to,
    ) =>
      signButton(
        sign,
        `Move ${item.id} ${way}`,
        () => items[to] && makeMove("move", { item: at, to }),
        {
          "aria-disabled": !items[to] && "true", // It keeps the focus, which would else go to Sell.
        },
      );
    const tools =
      phase === "shop" &&
      box("row", shift("←", "left", at - 1), sellButton(item, at), shift("→", "right", at + 1));
    return tile(item.id, item.text, session.hint?.item === at && "lit", tools);
  });
  const levels = [...Map.groupBy(/** @type {Table[]} */ (upgrades), (one) => one.name)].map(
    ([name, copies]) =>
      tile(copies.length > 1 ? `${name} ×${copies.length}` : name, copies[0].text, "lasting"),
  );
  const own = rules.map((/** @type {Table} */ rule) => tile(rule.id, rule.text, "lasting"));
  return element(
    "div",
    { id: "held-items", class: "shelves" },
    own.length > 0 && shelf("rules", "Always on", own),
    levels.length > 0 && shelf("upgrades", "Upgrades", levels),
    slots != null && shelf("items", `Items: ${items.length} of ${slots} slots`, held),
    pocket.length > 0 &&
      shelf(
        "pocket",
        `Pocket: ${pocket.length} of ${pockets}`,
        pocket.map((/** @type {Table} */ one, /** @type {number} */ at) =>
          inPocket(position, one, at),
        ),
      ),
    boss &&
      shelf("boss", isShopping(position) ? "Next boss" : "Boss", [
        tile(boss.name, boss.text, "boss"),
      ]),
  );
}

/** @param {Table} position */
export function payout({ payout: lines }) {
  /** @type {string[][]} */
  const rows = lines.map((/** @type {Table} */ { name, money }) => [
    name,
    money == null ? "" : (money < 0 ? "" : "+") + dollars(money),
  ]);
  return element("div", { id: "payout", class: "narrow" }, table(["Payout", ""], "<>", rows));
}

/** @param {Table} position */
function hinted({ offers, items, pocket, choices, deck }) {
  const { move, offer, item, to, consumable, choice, card } = session.hint ?? {};
  /** @type {Record<string, () => string>} */
  const words = {
    buy: () => `buy ${offers[offer].name}`,
    sell: () => `sell ${[...items, ...pocket][item].id}`,
    use: () => `use ${pocket[consumable].id}`,
    pick: () => `pick ${choices[choice].name}`,
    remove: () => `remove the ${deck[card].name}`,
    move: () => `move ${items[item].id} to place ${to + 1}`,
    reroll: () => "reroll",
    next: () => "keep your money, and go on",
  };
  return move && `Hint: ${words[move]()}.`;
}

/** @param {Table} position */
export function shop(position) {
  const offers = position.offers.map((/** @type {Table} */ offer, /** @type {number} */ at) => {
    const price = dollars(offer.price);
    const attributes = {
      class: "primary",
      disabled: Boolean(offer.obstacle),
      "aria-label": `Buy ${offer.name} for ${price}`,
    };
    const buy = button(`Buy ${price}`, () => makeMove("buy", { offer: at }), attributes);
    const remark = quiet(offer.obstacle ?? KINDS[offer.kind]);
    return tile(
      offer.name,
      offer.text,
      session.hint?.offer === at && "lit",
      box("row", buy, remark),
    );
  });
  const reroll = `Reroll ${dollars(position.reroll_price)}`;
  return element(
    "div",
    { id: "shop", class: "panel" },
    element(
      "h2",
      {},
      `Shop, before round ${position.number + 1}: its target is ${shown(position.targets[position.number])}`,
    ),
    offers.length ? element("ul", { class: "tiles" }, offers) : quiet("Nothing is on offer."),
    box(
      "row",
      button(reroll, () => makeMove("reroll"), { disabled: !position.can_reroll }),
      button("Hint", () => makeMove("hint")),
      button("Next round", () => makeMove("next"), { class: "primary" }),
      element("span", { id: "hint", role: "status" }, session.isBusy ? "…" : hinted(position)),
    ),
    position.remove_price != null && removal(position),
  );
}

/** @param {Table} position */
function removal({ deck, remove_price: price, can_remove: canRemove }) {
  const cards = () =>
    deck.map((/** @type {Face} */ face, /** @type {number} */ at) =>
      card(face, { disabled: !canRemove, onclick: () => makeMove("remove", { card: at }) }),
    );
  return folding("removal", `Remove a card: ${dollars(price)}`, () => box("cards small", cards()));
}

/** @param {Table} position */
export function pack(position) {
  const choices = position.choices.map((/** @type {Table} */ one, /** @type {number} */ at) => {
    const pick = button("Pick", () => makeMove("pick", { choice: at }), {
      class: "primary",
      disabled: Boolean(one.obstacle),
      "aria-label": `Pick ${one.name}`,
    });
    const row = box("row", one.card && card(one.card), pick, quiet(one.obstacle));
    return tile(
      one.card ? `${at + 1}` : one.name,
      one.text,
      session.hint?.choice === at && "lit",
      row,
    );
  });
  return element(
    "div",
    { id: "pack", class: "panel" },
    element("h2", {}, `Pick ${position.picks_left} of ${choices.length}`),
    element("ul", { class: "tiles" }, choices),
    box(
      "row",
      button("Hint", () => makeMove("hint")),
      button("Leave the rest", () => makeMove("next")),
      element("span", { id: "hint", role: "status" }, session.isBusy ? "…" : hinted(position)),
    ),
  );
}

/** @param {Table} position */
export function summary({ rounds, seed }) {
  const rows = rounds.map(
    (/** @type {Table} */ { target, total, best, boss }, /** @type {number} */ at) => [
      ...[at + 1, target, total, best].map(shown),
      boss,
    ],
  );
  const list = table(["Round", "Target", "Total", "Best play", "Boss"], ">>>><", rows);
  return element("div", { id: "summary", class: "scrolls" }, list, quiet(`Seed ${seed}`));
}
