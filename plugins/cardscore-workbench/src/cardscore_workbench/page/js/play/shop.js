// Between the rounds: the payout, the shop, and an open pack.

import { card } from "../cards.js";
import { box, button, element, quiet } from "../dom.js";
import { folding } from "../fields.js";
import { dollars, shown } from "../numbers.js";
import { hintButton } from "./hints.js";
import { makeMove, session } from "./session.js";
import { tile, titleOf } from "./things.js";

/** @type {Record<string, string>} */
const KINDS = { upgrade: "Takes no slot", consumable: "One use", pack: "Opens at once" };

/** @param {Table} position */
export function payout({ payout: lines }) {
  const parts = lines.map((/** @type {Table} */ { name, money }) =>
    element(
      "li",
      {},
      name,
      money != null && element("b", {}, (money < 0 ? "" : "+") + dollars(money)),
    ),
  );
  return element("ul", { id: "payout", class: "row", "aria-label": "Payout" }, parts);
}

/** @param {Table} position */
export function shop(position) {
  const { number, targets, reroll_price: rerollPrice } = position;
  const offers = position.offers.map((/** @type {Table} */ offer, /** @type {number} */ at) => {
    const price = dollars(offer.price);
    const buy = button(`Buy ${price}`, () => makeMove("buy", { offer: at }), {
      class: "primary",
      disabled: Boolean(offer.obstacle),
      "aria-label": `Buy ${titleOf(offer)} for ${price}`,
    });
    const looks = [session.hint?.offer === at && "lit"];
    return tile(
      position,
      offer,
      { looks },
      box("row", buy, quiet(offer.obstacle ?? KINDS[offer.kind])),
    );
  });
  return element(
    "div",
    { id: "shop", class: "stack" },
    element("h2", {}, `Shop, before round ${number + 1}: its target is ${shown(targets[number])}`),
    offers.length ? element("ul", { class: "tiles" }, offers) : quiet("Nothing is on offer."),
    position.remove_price != null && removal(position),
    box(
      "row moves",
      button("Next round", () => makeMove("next"), { class: "primary" }),
      button(`Reroll ${dollars(rerollPrice)}`, () => makeMove("reroll"), {
        disabled: !position.can_reroll,
      }),
      hintButton(position),
    ),
  );
}

/** @param {Table} position */
function removal({ deck, remove_price: price, can_remove: canRemove }) {
  const cards = () =>
    deck.map((/** @type {Face} */ face, /** @type {number} */ at) =>
      card(face, {
        disabled: !canRemove,
        looks: [session.hint?.card === at && "lit"],
        onclick: () => makeMove("remove", { card: at }),
      }),
    );
  const content = () => [
    quiet("Click the card that should leave your deck."),
    box("cards small", cards()),
  ];
  return folding(
    "removal",
    `Remove a card: ${dollars(price)}`,
    content,
    session.hint?.move === "remove",
  );
}

/** @param {Table} position */
export function pack(position) {
  const choices = position.choices.map((/** @type {Table} */ one, /** @type {number} */ at) => {
    const pick = () => makeMove("pick", { choice: at });
    const shared = {
      disabled: Boolean(one.obstacle),
      "aria-label": `Pick ${one.card?.name ?? titleOf(one)}`,
    };
    const looks = [session.hint?.choice === at && "lit"];
    if (one.card) return element("li", {}, card(one.card, { ...shared, looks, onclick: pick }));
    const row = box(
      "row",
      button("Pick", pick, { ...shared, class: "primary" }),
      quiet(one.obstacle),
    );
    return tile(position, one, { looks }, row);
  });
  return element(
    "div",
    { id: "pack", class: "stack" },
    element("h2", {}, `Pick ${position.picks_left} of ${choices.length}`),
    element("ul", { class: position.choices[0].card ? "cards" : "tiles" }, choices),
    box(
      "row moves",
      button("Leave the rest", () => makeMove("next")),
      hintButton(position),
    ),
  );
}
