"""What holds in every round, under random rulesets and random moves."""

import json
from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from cardscore import PlayError
from cardscore.rounds import Round
from helpers import replayed
from rulesets import random_ruleset


class Game(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 10**6), reshuffle=st.booleans())
    def start(self, seed, reshuffle):
        self.engine, _ = random_ruleset(seed, ranks=[2, 3, 4, 5, 7, 13])
        self.game = Round(self.engine, plays=6, facts={"n": 0}, seed=seed, reshuffle=reshuffle)
        self.first_deck, self.first_n = self.engine.deck, 0

    @rule(
        move=st.sampled_from([Round.play, Round.discard]),
        places=st.lists(st.integers(0, 8), max_size=6, unique=True),
    )
    def move_here_and_in_a_resumed_game(self, move, places):
        before = self.game.to_dict()
        resumed = Round.from_dict(json.loads(json.dumps(before)), self.engine)
        assert resumed.log == self.game.log
        for game in (self.game, resumed):
            try:
                move(game, places)
            except PlayError:
                assert game.to_dict() == before
        assert resumed.to_dict() == self.game.to_dict()

    @rule()
    def next_round(self):
        if self.game.is_over:
            self.first_deck, self.first_n = self.game.deck, self.game.facts["n"]
            resumed = Round.from_dict(self.game.to_dict(), self.engine)
            self.game = self.game.next(target=500)
            assert resumed.next(target=500).to_dict() == self.game.to_dict()

    @invariant()
    def the_log_accounts_for_every_card(self):
        cards = Counter(self.first_deck)
        for entry in self.game.log:
            gone = set()
            for change, card in zip(entry.changes, entry.subjects, strict=True):
                is_there = (change.zone, change.index) not in gone
                if change.kind == "add-card":
                    cards[change.effect.card or card] += 1
                elif change.kind == "change-card" and is_there:
                    cards.update({card: -1})
                    cards.update({change.effect.applied_to(card): 1})
                elif change.kind == "remove-card" and is_there:
                    cards[card] -= 1
                    gone.add((change.zone, change.index))
        assert cards == Counter(self.game.deck)
        data = self.game.to_dict()
        assert sorted(data["hand"] + data["pile"] + data["used"]) == list(
            range(len(self.game.deck))
        )

    @invariant()
    def the_log_adds_up_to_the_facts_and_the_total(self):
        log, facts = self.game.log, self.game.facts
        adjusted = Counter()
        for change in (
            change for entry in log for change in entry.changes if change.kind == "adjust"
        ):
            adjusted[change.effect.fact] += change.effect.amount
        moves = Counter(entry.kind for entry in log)
        assert facts["n"] == self.first_n + adjusted["n"]
        assert facts["discards_left"] == 3 + adjusted["discards_left"] - moves["discard"]
        assert (facts["hands_left"], self.game.total) == (
            6 - moves["play"],
            sum(e.score for e in log),
        )

    @invariant()
    def the_pipeline_explains_the_last_play(self):
        for entry in self.game.log[-2:]:
            if result := entry.result:
                assert replayed(result) == (result.points, result.mult)
                assert sum(step.kind == "change" for step in result.steps) == len(entry.changes)


TestGame = Game.TestCase
TestGame.settings = settings(max_examples=80, stateful_step_count=30)
