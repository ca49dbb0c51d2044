"""A sample of the plays that the default player makes in a game."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

from cardscore import Card, InputError
from cardscore.analysis import sensible
from cardscore.rounds import ROUND_FACTS, PlayerView, Round

Cards: TypeAlias = tuple[Card, ...]

CHOICES = 3
"""For each position: the play that was made, the cards that make sets, and a short play."""
_POSITIONS = 40


class Play(NamedTuple):
    cards: Cards
    held: Cards
    position: int


class Sample(NamedTuple):
    plays: tuple[Play, ...]
    """The first choice in each position, then the second in each, and so on."""
    facts: tuple[dict[str, Any], ...]
    """The round's own facts in each position."""
    hands: Mapping[str, float]
    """The share of each hand among the plays that were made."""
    totals: tuple[int, ...]
    """Of each round."""


def play_out(game: Round) -> Iterator[tuple[PlayerView, Sequence[int]]]:
    """Let the default player finish a round, and yield its plays. The rules may allow none."""
    with suppress(InputError):
        while not game.is_over:
            view = game.view()
            verb, positions = sensible(view)
            getattr(game, verb)(positions)
            if verb == "play":
                yield view, positions


def sample_of(rounds: Iterable[Round]) -> Sample:
    made, hands, totals = list[tuple[PlayerView, Sequence[int]]](), Counter[str](), []
    for game in rounds:
        made += play_out(game)
        hands.update(game.history)
        totals.append(game.total)
    choices, facts, suits_so_far = [], list[dict[str, Any]](), Counter[str]()
    for view, positions in made[:_POSITIONS]:
        hand = _in_rarer_suits(view, positions, suits_so_far)
        ways = positions, *_other_ways(view, hand)
        choices.append([_play(hand, way, view.shared, len(facts)) for way in ways])
        facts.append({name: view.facts[name] for name in ROUND_FACTS if name in view.facts})
    plays = tuple(each[choice] for choice in range(CHOICES) for each in choices)
    shares = {hand: count / hands.total() for hand, count in hands.items()}
    return Sample(plays, tuple(facts), shares, tuple(totals))


def _play(hand: Cards, positions: Sequence[int], shared: Cards, number: int) -> Play:
    held = tuple(card for place, card in enumerate(hand) if place not in positions)
    return Play(tuple(hand[place] for place in positions) + shared, held, number)


def _other_ways(view: PlayerView, hand: Cards) -> tuple[list[int], list[int]]:
    ranks, shared = Counter(card.rank for card in hand), len(view.shared)
    sizes = [size - shared for size in view.engine.rules.sizes if size > shared]
    places = sorted(range(len(hand)), key=lambda p: (-ranks[hand[p].rank], -(hand[p].rank or 0)))
    in_sets = sum(count for count in ranks.values() if count > 1)
    wanted = in_sets, 2 if in_sets else 1
    many, few = (min(sizes, key=lambda size: abs(size - count)) for count in wanted)
    return places[:many], places[:few]


def _in_rarer_suits(view: PlayerView, positions: Sequence[int], so_far: Counter[str]) -> Cards:
    """The hand with its suits rotated, where the rules allow, so that the sample favours none."""
    suits, deck = list(view.engine.rules.notation.suits), set(view.engine.deck)

    def rotated(steps: int) -> Cards:
        to = dict(zip(suits, suits[steps:] + suits[:steps], strict=True))
        return tuple(card.replace(suits=[to.get(s, s) for s in card.suits]) for card in view.hand)

    def score(hand: Cards) -> int:
        cards, held, _ = _play(hand, positions, view.shared, 0)
        return view.engine.score(cards, held=held, **view.context()).score

    def suits_in(hand: Cards) -> list[str]:
        return [suit for place in positions for suit in hand[place].suits]

    alike = [view.hand]
    for hand in map(rotated, range(1, len(suits))):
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
            matches = (new for new in come if come[new] and likeness(new) == likeness(old))
            if old not in found and (match := next(matches, None)):
                found[old] = match
                come[match] -= 1
    return found
