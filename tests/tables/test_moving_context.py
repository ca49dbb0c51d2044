"""The tables, while facts, history and state move."""

import gc
import random

import pytest

from cardscore import Engine, FactError, Points, Remember, Session
from helpers import plugin


def test_a_hook_is_asked_again_only_for_a_fact_that_it_reads():
    asked = []

    def bonus(card, facts):
        asked.append(card)
        return Points(facts["level"])

    engine = Engine([plugin(postprocess_card=bonus)])
    scores = [engine.score("KH", facts={"money": n, "level": n // 50}).score for n in range(100)]
    assert scores == [15] * 50 + [16] * 50
    assert len(asked) <= 3


@pytest.mark.parametrize(
    "read",
    [
        lambda facts: facts["b"] if facts["a"] else 0,
        lambda facts: facts.get("c", 0) + ("d" in facts),
        lambda facts: sum(facts.values()) + len(facts),
        lambda facts: sum(dict(facts).values()) + sum((facts | {"z": 1}).values()),
        lambda facts: len(repr(facts.copy())),
    ],
)
def test_however_a_hook_reads_the_facts_it_sees_those_of_this_play(read):
    engine, dice = (
        Engine([plugin(postprocess_hand=lambda facts: Points(int(read(facts))))]),
        random.Random(1),
    )
    for _ in range(200):
        facts = {
            name: dice.choice([0, 1, True, 10]) for name in "ab" + dice.choice(["", "c", "cd"])
        }
        assert engine.score("KH", facts=facts).score == 15 + read(facts)


def test_one_plugins_state_leaves_the_others_answers_alone():
    asked = []
    grows = plugin(postprocess_hand=lambda state: Remember((state or 0) + 1))
    still = plugin(postprocess_card=lambda card, state: asked.append(card))
    session = Session(Engine([{"name": grows, "id": "grows"}, {"name": still, "id": "still"}]))
    for _ in range(50):
        session.play("KH")
    assert (len(asked), session.state) == (1, {"grows": 50})


def test_a_missing_fact_is_still_asked_for_after_it_was_given():
    engine = Engine([plugin(postprocess_hand=lambda facts: Points(facts["money"]))])
    assert engine.score("KH", facts={"money": 3}).score == 18
    with pytest.raises(FactError, match="money"):
        engine.score("KH", facts={"other": 3})


@pytest.mark.exhaustive
def test_the_tables_stop_growing_under_ever_new_facts():
    reads = lambda facts: Points(facts["money"])  # noqa: E731
    engine = Engine(["repeat-bonus", plugin(postprocess_hand=reads, postprocess_card=reads)])
    cards, sizes = engine.parse("KH KD"), []
    for money in range(72_000):
        engine.score(cards, facts={"money": money}, history={"pair": money})
        if money % 2400 == 0:
            gc.collect()
            sizes.append(len(gc.get_objects()))
    assert max(sizes[15:]) < max(sizes[:15]) + 10_000


@pytest.mark.parametrize("others", [[], [plugin(postprocess_hand=lambda play: None)]])
def test_a_state_that_is_set_at_the_start_stays_in_the_tables(others, monkeypatch):
    snowball = plugin(
        postprocess_start=lambda state: Remember((state or 0) + 1),
        postprocess_card=lambda state: Points(state),
        postprocess_hand=lambda state: Points(100 * state),
    )
    monkeypatch.delattr("cardscore._tables.scorer.by_pipeline")
    session = Session(Engine([snowball, *others]))
    assert [session.play("KH KD").score for _ in range(3)] == [142, 244, 346]
