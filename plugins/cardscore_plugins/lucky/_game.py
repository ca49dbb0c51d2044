"""Rounds and games of "Are you lucky?"."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from cardscore import Card, Engine, InputError, PlayError, Result, Session
from cardscore.games import player_names

from ._calculator import plain_engine


@dataclass(frozen=True)
class Round:
    results: Mapping[str, Result]
    """Each player's scored card."""
    winners: list[str]


@dataclass(frozen=True)
class Outcome:
    rounds: list[Round]
    wins: Mapping[str, int]
    """How many rounds each player won."""
    winners: list[str]


def play_round(cards: str | Iterable[str | Card], engine: Engine | None = None) -> Round:
    """Decide one round from one card for each player."""
    played = (engine or plain_engine()).parse(cards)
    return play_game([[card] for card in played], engine).rounds[0]


def play_game(
    hands: Mapping[str, str | Iterable[str | Card]] | Iterable[str | Iterable[str | Card]],
    engine: Engine | None = None,
) -> Outcome:
    """Play the hands out from the first card on. They come by name, or as a list."""
    engine = engine or plain_engine()
    if isinstance(hands, str):
        raise InputError("give a hand for each player; `read_deal` reads them from text")
    given = list(hands.values() if isinstance(hands, Mapping) else hands)
    names = player_names(list(hands) if isinstance(hands, Mapping) else len(given))
    dealt = dict(zip(names, map(engine.parse, given), strict=True))
    check_deal(dealt, engine)

    sessions = {name: Session(engine) for name in names}
    rounds = []
    for cards in zip(*dealt.values(), strict=True):
        results = {n: sessions[n].play([card]) for n, card in zip(names, cards, strict=True)}
        rounds.append(Round(results, _highest({n: r.score for n, r in results.items()})))
    wins = {name: sum(name in played.winners for played in rounds) for name in names}
    return Outcome(rounds, wins, _highest(wins))


def check_deal(hands: Mapping[str, Iterable[Card]], engine: Engine) -> None:
    sizes = {name: len(list(cards)) for name, cards in hands.items()}
    if len(set(sizes.values())) > 1 or not any(sizes.values()):
        found = ", ".join(f"{name} has {size}" for name, size in sizes.items())
        raise PlayError(f"the hands are uneven or empty; each needs as many cards, but {found}")
    if not engine.rules.any_copies:
        dealt = Counter(card.replace(tags=()) for cards in hands.values() for card in cards)
        for card in dealt - Counter(card.replace(tags=()) for card in engine.deck):
            raise PlayError(f'"{engine.format(card)}" is dealt more often than the deck has it')


def _highest(scores: Mapping[str, int]) -> list[str]:
    best = max(scores.values())
    return [name for name, score in scores.items() if score == best]
