"""Cards that are changed as a play starts."""

import random

import pytest

from cardscore import Chance, ChangeCard, Engine, Points, hookimpl
from cardscore._chance.extremes import trace_with_luck
from cardscore._chance.mean import mean_of
from cardscore._engine.internals import context_for, ruleset_of, scorer_of
from cardscore._tables.totals import is_by_pipeline
from helpers import seeds
from rulesets import Base, random_classifiers

CHANGES = [{"rank": 13}, {"suits": ["hearts"]}, {"extra": 4}]


class ChangesWhatItSees(Base):
    @hookimpl
    def postprocess_start(self, play):
        for zone, cards in ("played", play.cards), ("held", play.held):
            for index, card in enumerate(cards):
                if ((card.rank or 0) + card.extra) % 3 != self.number:
                    change = ChangeCard(**CHANGES[self.number], index=index, zone=zone)
                    yield Chance(0.5, change) if self.effect and not index else change
        yield Points(sum(card.is_face for card in play.cards + play.held))


def test_a_changed_card_scores_as_it_has_become_without_the_pipeline():
    crown = {"on": "start", "ranks": [2], "change": {"rank": "K"}}
    engine = Engine([{"name": "custom", "id": "crown", **crown}, "face-bonus"])
    pair = Engine().score("KH KS")  # The hand is not found again, and kings are a pair too.
    assert engine.score("2H 2S").score == (pair.points + 2 * 30) * pair.mult
    assert not is_by_pipeline(scorer_of(engine).total("2H 2S", context_for(engine)))


@pytest.mark.parametrize("seed", seeds(60, always=20))
def test_the_tables_equal_the_plain_pipeline(seed):
    dice = random.Random(seed)
    listed = random_classifiers(dice)
    for name in "one", "other":
        plugin = ChangesWhatItSees(dice.random() < 0.2, dice.randrange(3))
        listed.insert(dice.randint(0, len(listed)), {"name": plugin, "id": name})
    engine = Engine(listed)
    for _ in range(20):
        dealt = dice.sample(engine.deck, dice.randint(5, 7))
        cards, held = tuple(dealt[: dice.randint(1, 5)]), tuple(dealt[5:])
        context = {"held": held, "facts": {"n": 1}, "luck": dice.choice(["worst", "best"])}
        result, checked = engine.score(cards, **context), context_for(engine, **context)
        _, scoring, ledger = trace_with_luck(ruleset_of(engine), cards, checked)
        assert (result.points, result.mult, result.scoring) == (ledger.points, ledger.mult, scoring)
        assert (result.changes, result.state) == (tuple(ledger.changes), ledger.remembered)
        assert result.mean == mean_of(ruleset_of(engine), cards, checked).value
