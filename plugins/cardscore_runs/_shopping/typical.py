"""Plays that are typical of a game, on which to try its items."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from statistics import fmean, geometric_mean
from typing import Any, NamedTuple, TypeAlias

from cardscore import Card, InputError
from cardscore.analysis import sensible
from cardscore.rounds import ROUND_FACTS, PlayerView, Round

Cards: TypeAlias = tuple[Card, ...]

CHOICES = 3
"""At each moment: the play that was made, the cards that make sets, and a short play."""
_MOMENTS, _MOST_MOMENTS = 40, 400


class Play(NamedTuple):
    cards: Cards
    held: Cards
    moment: int


class Typical(NamedTuple):
    plays: tuple[Play, ...]
    """Each moment's first choice, then each one's second, and so on."""
    facts: tuple[dict[str, Any], ...]
    """The round's own facts at each moment."""
    hands: Mapping[str, float]
    """The share of each hand among the plays that were made."""
    total: float
    """The usual one of a round without a target."""


def moves_of(game: Round) -> Iterator[tuple[PlayerView, str, Sequence[int]]]:
    """Let the default player finish a round. It stops early if the rules allow no play."""
    with suppress(InputError):
        while not game.is_over:
            view = game.view()
            verb, positions = sensible(view)
            if verb == "play":
                game.play(positions)
            else:
                game.discard(positions)
            yield view, verb, positions


def played_out(game: Round) -> Round:
    for _ in moves_of(game):
        pass
    return game


class _Moment(NamedTuple):
    view: PlayerView
    positions: Sequence[int]
    traits: Counter[object]


def typical_of(rounds: Iterable[Round]) -> Typical:
    moments, hands, totals = list[_Moment](), Counter[str](), []
    for game in rounds:
        for view, verb, positions in moves_of(game):
            if verb == "play" and len(moments) < _MOST_MOMENTS:
                hand = game.facts["round_hands"][-1]
                traits = Counter[object](view.hand[place].rank for place in positions)
                traits.update({hand: 3, ("left", view.hands_left): 2})
                moments.append(_Moment(view, positions, traits))
        hands.update(game.history)
        totals.append(game.total)
    choices, facts, suits_so_far = [], list[dict[str, Any]](), Counter[str]()
    for view, positions, _ in _like_the_whole(moments):
        cards = _in_rarer_suits(view, positions, suits_so_far)
        ways = positions, *_other_ways(view, cards)
        choices.append([_play(cards, way, view.shared, len(facts)) for way in ways])
        facts.append({name: view.facts[name] for name in ROUND_FACTS if name in view.facts})
    plays = tuple(each[choice] for choice in range(CHOICES) for each in choices)
    shares = {hand: count / hands.total() for hand, count in hands.items()}
    return Typical(plays, tuple(facts), shares, usual_of(totals))


def _like_the_whole(moments: Sequence[_Moment]) -> Iterator[_Moment]:
    """Some of them, each of which brings their hands, ranks and turns nearer to those of all."""
    whole, so_far, left = Counter[object](), Counter[object](), list(moments)
    for moment in moments:
        whole.update(moment.traits)
    for count in range(1, min(_MOMENTS, len(moments)) + 1):
        lack = {trait: n * count / len(moments) - so_far[trait] for trait, n in whole.items()}
        gains = [sum(n * (2 * lack[t] - n) for t, n in each.traits.items()) for each in left]
        chosen = left.pop(gains.index(max(gains)))
        so_far.update(chosen.traits)
        yield chosen


def usual_of(totals: Sequence[int]) -> float:
    """A geometric mean, which a lucky round moves little."""
    bounded = [max(min(total, 10**150), 0) for total in totals]
    least = fmean(bounded) / 4
    return geometric_mean(max(total, least) for total in bounded) if least else 0


def _play(hand: Cards, positions: Sequence[int], shared: Cards, moment: int) -> Play:
    held = tuple(card for place, card in enumerate(hand) if place not in positions)
    return Play(tuple(hand[place] for place in positions) + shared, held, moment)


def _other_ways(view: PlayerView, hand: Cards) -> tuple[list[int], list[int]]:
    ranks, shared = Counter(card.rank for card in hand), len(view.shared)
    sizes = [size - shared for size in view.engine.rules.sizes if size > shared]
    places = sorted(range(len(hand)), key=lambda p: (-ranks[hand[p].rank], -(hand[p].rank or 0)))
    in_sets = sum(count for count in ranks.values() if count > 1)
    wanted = in_sets, 2 if in_sets else 1
    many, few = (min(sizes, key=lambda size: abs(size - count)) for count in wanted)
    return places[:many], places[:few]


def _in_rarer_suits(view: PlayerView, positions: Sequence[int], so_far: Counter[str]) -> Cards:
    """The hand with its suits turned, where the rules don't mind, so that no suit is favoured."""
    suits, deck = list(view.engine.rules.notation.suits), set(view.engine.deck)

    def turned(steps: int) -> Cards:
        to = dict(zip(suits, suits[steps:] + suits[:steps], strict=True))
        return tuple(card.replace(suits=[to.get(s, s) for s in card.suits]) for card in view.hand)

    def score(hand: Cards) -> int:
        cards, held, _ = _play(hand, positions, view.shared, 0)
        return view.engine.score(cards, held=held, **view.context()).score

    def suits_in(hand: Cards) -> list[str]:
        return [suit for place in positions for suit in hand[place].suits]

    alike = [view.hand]
    for hand in map(turned, range(1, len(suits))):
        with suppress(InputError):
            if deck.issuperset(hand) and score(hand) == score(view.hand):
                alike.append(hand)
    chosen = min(alike, key=lambda hand: sum(so_far[suit] for suit in suits_in(hand)))
    so_far.update(suits_in(chosen))
    return chosen


def replacements(before: Cards, after: Cards) -> dict[Card, Card]:
    """What the cards of a deck have become, as far as their ranks and suits tell."""
    gone, come = Counter(before) - Counter(after), Counter(after) - Counter(before)
    found: dict[Card, Card] = {}
    for likeness in (lambda c: (c.rank, c.suits)), (lambda c: c.rank), (lambda c: c.suits):
        for old in gone:
            heirs = (new for new in come if come[new] and likeness(new) == likeness(old))
            if old not in found and (heir := next(heirs, None)):
                found[old] = heir
                come[heir] -= 1
    return found
