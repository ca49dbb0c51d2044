"""Comparing several players' cards."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

from cardscore_core import Amount, CardError, InputError, PlayError, Pot, Rules
from cardscore_core.model import Cards, CardsLike
from cardscore_core.numbers import exact, for_json, ratio, readable

from .._moves.context import Context
from .._tables.scorer import Scorer
from .._tables.strengths import guarded
from .candidates import Candidates, Entrant
from .explanation import spoken
from .result import Result, cards_as_seen, notation_of
from .side_pots import SidePot, layers_of, names_of
from .verdicts import verdict
from .ways import By, checked_way, default_way

Players: TypeAlias = tuple[int, ...]
"""Some of a showdown's players, by their indexes."""


class Award(NamedTuple):
    """Who takes one pot."""

    pot: Pot
    share: Amount
    """Its part of the whole; 0 if nobody qualifies."""
    winners: tuple[int, ...]
    results: tuple[Result | None, ...]
    """Each player's best play for it, or None for one who doesn't qualify."""
    by: By

    def describe(self, player: int) -> str:
        """A player's strength for this pot, in words."""
        result = self.results[player]
        if result is None:
            return "does not qualify"
        if self.pot.strength:
            seen = cards_as_seen(result)
            plain = notation_of(result).format_all(result.cards)
            return guarded(self.pot, self.pot.summary, seen) if self.pot.summary else plain
        if self.by == "score":
            return f"{readable(result.score)} ({spoken(result.hand)})"
        found = result.calculation
        return f"{spoken(result.hand)} ({found.summary or readable(found.total)})"

    @property
    def reason(self) -> str:
        if not self.winners:
            return "nobody qualifies"
        best = self.describe(self.winners[0])
        rivals = [n for n, result in enumerate(self.results) if result and n not in self.winners]
        if beaten := " and ".join(dict.fromkeys(map(self.describe, rivals))):
            return f"{best} beats {beaten}"
        return f"each has {best}" if all(self.results) else f"{best}, and no other qualifies"


@dataclass(frozen=True)
class Showdown:
    winners: tuple[int, ...]
    """The indexes of the players who win something."""
    results: tuple[Result, ...]
    """Each player's best play, for the first pot that goes by score or by rank."""
    shares: tuple[Amount, ...] = ()
    """Each player's part of the whole."""
    awards: tuple[Award, ...] = ()
    by: By = "score"
    notes: tuple[str, ...] = ()
    other: "Showdown | None" = None
    """The showdown by the other way of comparing, if that was asked for."""
    side_pots: tuple[SidePot, ...] = ()
    """The main pot and then the others, if there are stakes."""
    differences: tuple[str, ...] = ()
    """A sentence for each pot, side pots included, that has other winners in `other`."""

    @property
    def winnings(self) -> tuple[Amount, ...] | None:
        """What each player takes, if there are stakes. It adds up to all that went in."""
        by_player = zip(*(pot.winnings for pot in self.side_pots), strict=True)
        return tuple(exact(sum(parts)) for parts in by_player) or None

    @property
    def reason(self) -> str:
        """Why the winners win, in words."""
        if len(self.awards) == 1:
            return self.awards[0].reason
        return "; ".join(f"{award.pot.name}: {award.reason}" for award in self.awards)

    def to_dict(self, *, steps: bool = True) -> dict[str, Any]:
        """The showdown as JSON data, as `cardscore compare --json` prints it."""
        results = [result.to_dict(steps=steps) for result in self.results]
        data: dict[str, Any] = {"winners": list(self.winners), "by": self.by, "results": results}
        data["shares"] = list(map(float, self.shares))
        data["pots"] = [
            {
                "name": award.pot.name,
                "share": float(award.share),
                "winners": list(award.winners),
                "cards": [r and list(map(notation_of(r).format, r.cards)) for r in award.results],
            }
            for award in self.awards
        ]
        if steps:
            data["reason"], data["notes"] = self.reason, list(self.notes)
            for entry, result in zip(results, self.results, strict=True):
                entry["summary"] = result.calculation.summary
        if winnings := self.winnings:
            data["winnings"] = list(map(for_json, winnings))
            data["exact_winnings"] = list(map(ratio, winnings))
            data["side_pots"] = [
                {
                    "name": name,
                    "amount": for_json(pot.amount),
                    "players": list(pot.players),
                    "winners": list(pot.winners),
                    "winnings": list(map(for_json, pot.winnings)),
                }
                for name, pot in zip(names_of(self.side_pots), self.side_pots, strict=True)
            ]
        if self.other:
            data["other"] = {"by": self.other.by, "winners": list(self.other.winners)}
            data["other"]["differences"] = list(self.differences)
            if winnings := self.other.winnings:
                data["other"]["winnings"] = list(map(for_json, winnings))
        return data

    def _repr_html_(self) -> str:
        from . import html

        rows: list[list[object]] = [["player", "best play", "hand", "score", "share"]]
        for number, (result, share) in enumerate(zip(self.results, self.shares, strict=False), 1):
            play = html.cards(notation_of(result), result.cards, result.scoring)
            rows.append([number, play, spoken(result.hand), readable(result.score), share])
        for row, won in zip(rows, ["takes", *map(readable, self.winnings or ())], strict=False):
            row += [won] if self.winnings else []
        table = html.table(rows, "><<>>>"[: len(rows[0])])
        return html.section(f"By {self.by}: {self.reason}", [table, *self.differences, *self.notes])


def hold(
    scorer: Scorer,
    plays: Iterable[CardsLike],
    board: CardsLike,
    by: str | None,
    context: Context,
    both_ways: bool,
    stakes: Iterable[Any] | None = None,
    folded: Iterable[Any] | None = None,
) -> Showdown:
    rules = scorer.ruleset.rules
    hands, shared = _read(scorer, plays, board)
    way = default_way(scorer, chain(*hands, shared)) if by is None else checked_way(by)
    players = [Candidates(scorer, hand, shared, context) for hand in hands]
    notes, everyone = notes_on(rules, hands, bool(shared)), tuple(range(len(players)))
    layers = layers_of(stakes, folded, len(players))

    @cache
    def among(by: By, some: Players) -> Showdown:
        return _decide([players[number] for number in some], rules.pots, by, notes)

    def with_stakes(by: By) -> Showdown:
        whole = among(by, everyone)
        if not layers:
            return whole
        pots = [layer.shared_out(among(by, layer.players).shares, len(players)) for layer in layers]
        return dataclasses.replace(whole, side_pots=tuple(pots))

    showdown = with_stakes(way)
    if not both_ways:
        return showdown
    other = with_stakes("rank" if way == "score" else "score")
    # A pot that everyone paid into goes as the whole showdown does, and needs no second mention.
    contests = {everyone: ""}
    for name, pot in zip(names_of(other.side_pots), other.side_pots, strict=True):
        contests.setdefault(pot.players, "the main pot" if name == "main" else name)
    differences = [
        sentence
        for some, name in contests.items()
        for sentence in _differences(among(way, some), among(other.by, some), some, name)
    ]
    return dataclasses.replace(showdown, other=other, differences=tuple(differences))


def _differences(one: Showdown, other: Showdown, players: Players, name: str) -> Iterator[str]:
    """The pots that `other` gives to someone else. `name` is that of a side pot, or empty."""
    for ours, theirs in zip(one.awards, other.awards, strict=True):
        if ours.winners != theirs.winners:
            part = f"the {theirs.pot.name}" if len(other.awards) > 1 else ""
            prize = " of ".join(filter(None, [part, name]))
            winners = [players[place] for place in theirs.winners]
            yield f"By {other.by}, {verdict(winners, prize)} instead: {theirs.reason}."


def winners_of(
    scorer: Scorer, plays: Iterable[CardsLike], board: CardsLike, by: str | None, context: Context
) -> list[int]:
    """The `winners` of `hold`, without working out the shares."""
    rules, winners = scorer.ruleset.rules, set[int]()
    hands, shared = _read(scorer, plays, board)
    way = default_way(scorer, chain(*hands, shared)) if by is None else checked_way(by)
    players = [Candidates(scorer, hand, shared, context) for hand in hands]
    for pot in rules.pots:
        winners.update(_winners(_entrants(players, pot, way)))
    return sorted(winners)


def _read(
    scorer: Scorer, plays: Iterable[CardsLike], board: CardsLike
) -> tuple[list[Cards], Cards]:
    reader = scorer.reader
    is_list = type(plays) is list or (isinstance(plays, Iterable) and not isinstance(plays, str))
    if not is_list or not (plays := list(plays)):
        raise InputError("a showdown needs a list of plays, one for each player")
    hands, (shared, _) = [reader.read(play)[0] for play in plays], reader.read(board or ())
    reader.check_copies(tuple([card for cards in (*hands, shared) for card in cards]))
    return hands, shared


def notes_on(rules: Rules, hands: Sequence[Cards], has_board: bool) -> tuple[str, ...]:
    if has_board and not rules.board_use and max(map(len, hands)) > 2:
        return (
            "a player has more than two cards, and may use any number of them with the board. "
            'For exactly two out of four to six, list the classifier "omaha"',
        )
    return ()


def _decide(
    players: Sequence[Candidates], pots: Sequence[Pot], by: By, notes: tuple[str, ...]
) -> Showdown:
    entrants = [_entrants(players, pot, by) for pot in pots]
    contested = sum([pot.share for pot, found in zip(pots, entrants, strict=True) if any(found)])
    shares: list[Amount] = [0] * len(players)
    awards = []
    for pot, found in zip(pots, entrants, strict=True):
        winners = _winners(found)
        share = _part(pot.share, contested) if winners else 0
        for winner in winners:
            shares[winner] = exact(shares[winner] + _part(share, len(winners)))
        results = tuple([entrant.result if entrant else None for entrant in found])
        awards.append(Award(pot, share, winners, results, by))
    main = next(award for award in awards if not award.pot.strength)
    winners = tuple([number for number, share in enumerate(shares) if share])
    return Showdown(
        winners, tuple(filter(None, main.results)), tuple(shares), tuple(awards), by, notes
    )


def _entrants(players: Sequence[Candidates], pot: Pot, by: By) -> list[Entrant | None]:
    entrants = []
    for number, player in enumerate(players, 1):
        try:
            entrants.append(player.best(pot, by))
        except (CardError, PlayError) as error:
            raise error.at(f"player {number}") from error
    return entrants


def _winners(entrants: Sequence[Entrant | None]) -> tuple[int, ...]:
    best = max([entrant.measure for entrant in entrants if entrant], default=None)
    return tuple([n for n, entrant in enumerate(entrants) if entrant and entrant.measure == best])


def _part(amount: Amount, whole: Amount) -> Amount:
    return amount if whole == 1 else exact(Fraction(amount) / whole)
