"""From what the player types to a move, and from a move to words."""

from collections.abc import Sequence
from typing import Any

from cardscore import InputError
from cardscore.games import chosen_cards, labels_of

from .._config.records import Item
from .._run import Run
from .._shop.stall import Move
from .screens import choice_labels, name_of, pocket_label


def read(run: Run, verb: str, text: str) -> Move:
    """`text` is what follows the verb."""
    match verb:
        case "play" | "discard":
            return verb, _cards(run, text)
        case "use":
            place, rest = _consumable(run, text)
            return verb, place, (rest and chosen_cards(rest, run.round.hand)) or ()
        case "buy":
            return verb, _place("an offer", text, _names(run.offers))
        case "pick":
            return verb, _place("a choice", text, _names(run.choices, choice_labels(run)))
        case "sell":
            pocket = {name: len(run.items) + place for name, place in _pocket(run).items()}
            return verb, _place("an item", text, pocket | _names(run.items))
        case "move":
            items = _names(run.items)
            place, rest = _longest_name(text, items) or (_place("an item", text, items), "")
            if not rest:
                raise InputError('give the item and its new place, as in "move 1 3"')
            return verb, place, _place("an item", rest.removeprefix("to "), items)
        case "remove":
            return verb, _place_in_the_deck(run, text)
    return (verb,)


def told(run: Run, move: Move) -> list[Any]:
    """A move in words and cards, and then as it is typed."""
    match move:
        case ("play" | "discard" as verb, positions):
            word = "reroll" if verb == "discard" and run.engine.rules.dice else verb
            return _on_cards(run, word, word, positions)
        case ("use", place, positions):
            words = f"use {name_of(run.pocket[place])}" + (" on" if positions else "")
            return _on_cards(run, words, f"use {pocket_label(place)}", positions)
        case ("buy" | "pick" as verb, place):
            thing = (run.offers if verb == "buy" else run.choices)[place]
            label = place + 1 if verb == "buy" else choice_labels(run)[place]
            return [f"{verb} {name_of(thing)} ({verb} {label})"]
        case ("sell", place):
            label = place + 1 if place < len(run.items) else pocket_label(place - len(run.items))
            return [f"sell {name_of((*run.items, *run.pocket)[place])} (sell {label})"]
        case ("move", place, to):
            return [f"move {name_of(run.items[place])} (move {place + 1} {to + 1})"]
        case ("remove", place):
            return [f"remove {run.engine.rules.notation.format(run.deck[place])}"]
        case ("reroll",):
            return ["reroll"]
    return ["leave the rest (next)" if run.choices else "keep your money, and go on (next)"]


def names_a_consumable(run: Run, text: str) -> bool:
    return _longest_name(text, _pocket(run)) is not None


def _on_cards(run: Run, words: str, typed: str, positions: Sequence[int]) -> list[Any]:
    hand = run.round.hand
    order = " ".join([typed, *(labels_of(hand)[position] for position in positions)])
    return [words, *([[hand[p] for p in positions]] if positions else []), f"({order})"]


def _cards(run: Run, text: str) -> str | list[int]:
    if not (chosen := chosen_cards(text, run.round.hand)):
        is_lettered = labels_of(run.round.hand)[:1] == ["a"]
        how = "by face or by letter" if is_lettered else "by name or by number"
        raise InputError(f"choose 1 to {max(run.engine.rules.sizes)} cards, {how}")
    return chosen


def _names(things: Sequence[Item], labels: Sequence[str] = ()) -> dict[str, int]:
    """The position of each, under its label or number, its id, its name and its title."""
    names: dict[str, int] = {}
    for place, thing in reversed(list(enumerate(things))):
        names |= dict.fromkeys((thing.title.lower(), thing.name.lower()), place)
    names |= {thing.id.lower(): place for place, thing in enumerate(things) if thing.id}
    labels = labels or [str(place + 1) for place in range(len(things))]
    return names | {label: place for place, label in enumerate(labels)}


def _pocket(run: Run) -> dict[str, int]:
    return _names(run.pocket, list(map(pocket_label, range(len(run.pocket)))))


def _place(noun: str, text: str, names: dict[str, int]) -> int:
    if (place := names.get(" ".join(text.lower().split()))) is None:
        if not names:
            raise InputError(f"there is no {noun.split()[1]}")
        raise InputError(f"give {noun}'s name, or the number or letter beside it")
    return place


def _longest_name(text: str, names: dict[str, int]) -> tuple[int, str] | None:
    """The position that the first words stand for, and the rest."""
    words = text.split()
    for count in range(len(words), 0, -1):
        if (name := " ".join(words[:count]).lower()) in names:
            return names[name], " ".join(words[count:]).removeprefix("on ")
    return None


def _consumable(run: Run, text: str) -> tuple[int, str]:
    if not run.pocket:
        raise InputError("your pocket is empty")
    if not (found := _longest_name(text, _names(run.pocket) | _pocket(run))):
        raise InputError('give a consumable first, by its name or as in "use p1"')
    return found


def _place_in_the_deck(run: Run, text: str) -> int:
    """A card may go without its tags and its extra points, if that leaves no doubt."""
    rules, deck = run.engine.rules, run.deck
    if len(cards := rules.parse_any(text) if text.strip() else ()) != 1:
        raise InputError('give one card of your deck, which "deck" lists')
    (card,) = cards
    alike = [c for c in dict.fromkeys(deck) if (c.rank, c.suits) == (card.rank, card.suits)]
    if card in alike or len(alike) == 1:
        return deck.index(card if card in alike else alike[0])
    if alike:
        raise InputError(f"that could be {' or '.join(map(rules.notation.format, alike))}")
    raise InputError(f"your deck has no {rules.notation.format(card)}")
