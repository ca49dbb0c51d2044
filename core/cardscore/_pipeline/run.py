"""The definition of a score: one play through every hook, with no table and nothing skipped.

The tables give the same numbers sooner. This is what explains them, and what tests hold them to.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from .._base.numbers import Amount, exact
from .._host.hook import Arguments
from .._host.manager import Trail
from .._host.ruleset import Ruleset
from .._model.calculation import Calculation, Play
from .._model.cards import Card
from .._model.effects import Effect, Gamble, Luck, Points, Repeat, Times
from .._model.listed import Listed
from . import checks
from .ledger import Ledger, Place, Zone, as_points
from .rule_changes import describe_changes


class Request(NamedTuple):
    """A play, read and checked, with everything else that its score depends on."""

    cards: tuple[Card, ...]
    held: tuple[Card, ...]
    history: Mapping[str, int]
    facts: Mapping[str, Any]
    state: Mapping[str, Any]
    luck: Luck
    seed: int | None


def run(game: Ruleset, request: Request) -> tuple[Calculation, Ledger]:
    ledger = Ledger(_decider(game, request))
    validate(game, request.cards, request.held)
    play = _preprocess(game, request, ledger)
    calculation = _explain_hand(calculate(game, play), ledger)
    values = scoring_values(game, play.cards, calculation)
    play = play._replace(scoring=tuple(values))

    arguments = {
        "hand": calculation.hand,
        "contains": calculation.contains,
        "size": len(play.cards),
        "times_played": request.history.get(calculation.hand, 0) + 1,
        "rules": game.rules,
        "facts": request.facts,
        "state": request.state,
        "play": play,
    }
    _score_once(game, "postprocess_start", arguments, ledger)
    for index, value in values.items():
        _score_card(game, "played", index, request.cards[index], value, arguments, ledger)
    for index, card in enumerate(request.held):
        _score_card(game, "held", index, card, 0, arguments, ledger)
    tally = MappingProxyType(Counter(ledger.tally))
    _score_once(game, "postprocess_hand", arguments | {"tally": tally}, ledger)
    return calculation, ledger


def validate(game: Ruleset, cards: tuple[Card, ...], held: tuple[Card, ...]) -> None:
    checks.check_size(game.rules, len(cards))
    checks.check_copies(game.rules, cards + held)
    hooks = game.hooks["validate_play"]
    checks.check_validators(hooks, cards=cards, size=len(cards), held=held, rules=game.rules)


def card_changes(game: Ruleset, card: Card) -> Iterator[tuple[str | None, Card]]:
    """Each new form of a card, with the modifier's id. The rules come last, without an id."""
    for hook in game.hooks["preprocess_card"]:
        changed = hook.ask({"card": card, "rules": game.rules}, Card, "card.replace(...) or None")
        if changed and changed is not card:
            card = changed
            yield hook.listed.id, card
    groups = [group for group in game.rules.suit_groups if not card.suits.isdisjoint(group)]
    if (suits := card.suits.union(*groups)) != card.suits:
        yield None, card.replace(suits=suits)


def changed_card(game: Ruleset, card: Card) -> Card:
    return [card, *(changed for _, changed in card_changes(game, card))][-1]


def calculate(game: Ruleset, play: Play) -> Trail:
    trail = game.manager.calculate(play.cards, game.rules, play)
    if not trail:
        raise checks.no_hand()
    return trail


def scoring_values(
    game: Ruleset, cards: tuple[Card, ...], calculation: Calculation
) -> Mapping[int, Amount]:
    """The value of each card that scores, by its index."""
    if not game.rules.all_cards_score:
        return calculation.scoring
    found = calculation.scoring
    return {i: found[i] if i in found else card_value(game, c) for i, c in enumerate(cards)}


def card_value(game: Ruleset, card: Card) -> Amount:
    return game.hooks["calculate"][0].guard(lambda: exact(game.rules.card_value(card)))


def _preprocess(game: Ruleset, request: Request, ledger: Ledger) -> Play:
    """Change the cards. The steps list card modifiers, then rule modifiers and what they did."""
    show = game.rules.notation.format
    zones: dict[Zone, list[Card]] = {"played": list(request.cards), "held": list(request.held)}
    by_modifiers, by_rules = [], []
    for zone, cards in zones.items():
        for index, card in enumerate(cards):
            for plugin, changed in card_changes(game, card):
                change = Place(zone, (index,), "held" * (zone == "held")), cards[index], changed
                if plugin:
                    by_modifiers.append((plugin, *change))
                else:
                    by_rules.append(change)
                cards[index] = changed

    def write(plugin: str, place: Place, before: Card, after: Card) -> None:
        face = "" if before.is_face == after.is_face else f", {'a' if after.is_face else 'no'} face"
        text = f"{show(before)} → {show(after)}{face}"
        ledger.write(plugin, "card", text, place, change=(before, after))

    for modified in by_modifiers:
        write(*modified)
    merger = game.listed[0].id
    for plugin, old, new in game.rule_changes:
        merger = plugin if old.suit_groups != new.suit_groups else merger
        for text in describe_changes(old, new):
            ledger.write(plugin, "rule", text)
    for change in by_rules:
        write(merger, *change)
    history = MappingProxyType(request.history)
    return Play(tuple(zones["played"]), (), tuple(zones["held"]), request.facts, history)


def _explain_hand(trail: Trail, ledger: Ledger) -> Calculation:
    *overruled, (hook, calculation) = trail
    for earlier, found in overruled:
        place = Place("played", tuple(found.scoring))
        ledger.write(earlier.listed.id, "calculation", f"finds {found.hand}, changed below", place)
    place = Place("played", tuple(calculation.scoring), calculation.hand)
    ledger.points = calculation.points
    ledger.write(hook.listed.id, "hand", as_points(calculation.points), place, calculation.points)
    if calculation.mult != 1:
        ledger.apply(hook.listed, Times(calculation.mult), place)
    for part in calculation.parts:
        ledger.apply(hook.listed, Points(part.points), Place("played", part.indexes, part.label))
    return calculation


def _score_once(game: Ruleset, name: str, arguments: Arguments, ledger: Ledger) -> None:
    for hook in game.hooks[name]:
        for effect in hook.effects(arguments):
            ledger.apply(hook.listed, effect)


def _score_card(
    game: Ruleset,
    zone: Zone,
    index: int,
    given: Card,
    value: Amount,
    arguments: Arguments,
    ledger: Ledger,
) -> None:
    """Gather a card's effects once, then apply its value and those effects for each trigger."""
    play, held = arguments["play"], zone == "held"
    arguments = {**arguments, "card": (play.held if held else play.cards)[index], "index": index}
    hooks = game.hooks["postprocess_held" if held else "postprocess_card"]
    gathered = [(hook.listed, effect) for hook in hooks for effect in hook.effects(arguments)]
    effects: list[tuple[Listed, Effect]] = [(game.listed[0], Points(value))] if value else []
    effects += [(by, effect) for by, effect in gathered if not isinstance(effect, Repeat)]
    repeats = [(by, e) for by, e in gathered if isinstance(e, Repeat) for _ in range(e.amount)]
    place = Place(zone, (index,), "held " * held + game.rules.notation.format(given))
    for repeat in [None, *repeats] if effects else []:
        if repeat:
            ledger.apply(*repeat, place)
        for by, effect in effects:
            ledger.apply(by, effect, place)


def _decider(game: Ruleset, request: Request) -> Callable[[Gamble], tuple[Effect, ...]]:
    if request.luck != "roll":
        return lambda gamble: gamble.outcomes[-1 if request.luck == "best" else 0]
    import random

    # The play is part of the seed, so one seed serves a whole file, session or enumeration.
    show = game.rules.notation.format_all
    played = sum(request.history.values())
    dice = random.Random(f"{request.seed}|{show(request.cards)}|{show(request.held)}|{played}")
    return lambda gamble: dice.choices(gamble.outcomes, list(map(float, gamble.odds)))[0]
