import random
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, permutations
from pathlib import Path

import numpy as np
import pytest

from cardscore import Chance, Engine, InputError, PluginError, Points, Times
from cardscore.analysis import best_plays, odds, score_many
from helpers import TEXTBOOK, cli, cli_json, plugin, refusal, seeds
from rulesets import SeesThePlay, random_ruleset

POKER = Engine()
SMALL = {"ranks": [1, 2, 3, 13]}


def without(cards, play):
    return [card for card in cards if card not in play]


@pytest.mark.parametrize("seed", seeds(28, always=12))
def test_score_many_equals_score(seed):
    engine, context = random_ruleset(seed)
    dice, deck = np.random.default_rng(seed), engine.deck
    context["held"] = deck[-2:] if seed % 2 else ()
    for size in (5, 1 + seed % 4):
        plays = dice.random((400, len(deck) - 2)).argsort(axis=1)[:, :size]
        many = score_many(engine, plays, **context)
        one_by_one = [engine.score([deck[i] for i in play], **context) for play in plays]
        assert many.scores.tolist() == [result.score for result in one_by_one]
        assert [many.names[code] for code in many.hands] == [result.hand for result in one_by_one]


@pytest.mark.parametrize("seed", seeds(10, always=4))
def test_odds_equal_scoring_every_play(seed):
    engine, context = random_ruleset(seed, **SMALL)
    results = [engine.score(play, **context) for play in combinations(engine.deck, 5)]
    found = odds(engine, **context)
    assert found.exact
    assert found.hands == Counter(result.hand for result in results)
    assert found.scores == Counter(result.score for result in results)


@pytest.mark.parametrize("seed", seeds(30, always=12))
def test_best_plays_equal_trying_every_play(seed):
    engine, context = random_ruleset(seed, copies=1)
    cards, reorder = random.Random(seed).sample(engine.deck, 6), seed % 2
    scores = [
        max(
            engine.score(order, held=without(cards, play), **context).score
            for order in (permutations(play) if reorder else [play])
        )
        for size in range(1, 6)
        for play in combinations(cards, size)
    ]
    found = best_plays(engine, cards, top=100, reorder=reorder, **context)
    assert [result.score for result in found] == sorted(scores, reverse=True)
    assert all(list(result.held) == without(cards, result.cards) for result in found)


@pytest.mark.parametrize("seed", seeds(8, always=4))
def test_the_odds_of_a_deal_equal_the_best_play_of_each(seed):
    engine, context = random_ruleset(seed, ranks=[1, 2])
    context["reorder"] = False  # test_orders.py has the orders, which take far longer.
    best = [best_plays(engine, cards, **context)[0] for cards in combinations(engine.deck, 6)]
    found = odds(engine, deal=6, **context)
    assert found.scores == Counter(result.score for result in best)
    assert found.hands == Counter(result.hand for result in best)


def test_the_textbook_odds():
    data = cli_json("odds")
    assert (data["total"], data["exact"], data["hands"]) == (2_598_960, True, TEXTBOOK)
    assert data["inversions"] == []


def test_the_statistics():
    found = odds(Engine(calculator="suit-rank"))  # The scores 1 to 52, once each.
    assert (found.mean, found.stdev) == (26.5, pytest.approx(((52**2 - 1) / 12) ** 0.5))
    assert [found.percentile(percent) for percent in (0, 25, 50, 51, 100)] == [1, 13, 26, 27, 52]
    assert odds(Engine(calculator="colour-points")).mean == 30


def test_the_draw_to_a_partial_hand():
    found = odds(POKER, keep="AH KH QH JH")
    expected = {"straight-flush": 1, "flush": 8, "straight": 3, "pair": 12, "high-card": 24}
    assert found.hands == expected
    assert odds(POKER, keep="AH KH QH JH", held="10H").total == 47
    assert odds(POKER, keep="AH AD", size=2).scores == {42: 1}


def test_a_kept_card_keeps_its_tags():
    gold = {"name": "custom", "id": "gold", "tags": ["gold"], "points": 100}
    assert odds(Engine([gold], deck={"tags": ["gold"]}), keep="AH:gold", size=1).mean == 116


def test_plays_that_are_not_allowed_are_left_out():
    no_aces = plugin(
        validate_play=lambda cards: "no aces" if any(c.rank == 1 for c in cards) else None
    )
    found = odds(Engine([no_aces]), size=2)
    assert (found.total, found.refused) == (48 * 47 // 2, 1326 - 1128)
    assert best_plays(Engine([no_aces]), "AH AD 2S")[0].score == 7
    no_high_card = Engine([plugin(preprocess_rules=lambda rules: rules.remove_hand("high-card"))])
    assert odds(no_high_card, size=2).hands == {"pair": 78}
    exactly_two = Engine([plugin(validate_play=lambda size: None if size == 2 else "play two")])
    assert odds(exactly_two, deal=3).hands == {"pair": 52 + 13 * 6 * 48, "high-card": 286 * 64}
    with pytest.raises(InputError, match="play two"):
        odds(exactly_two, size=3)


def test_a_hook_that_fails_on_a_card_that_never_scores_is_not_an_error():
    engine = Engine(
        [plugin(postprocess_card=lambda card: Points(26 // (card.rank - 2))), "all-cards-score"]
    )
    assert score_many(engine, [[2, 3]]).scores.tolist() == [5 + 7 + 26 + 13]


def test_a_sample_is_labelled_repeatable_and_near_the_truth():
    exact, found = odds(POKER), odds(POKER, samples=200_000, seed=1)
    assert (found.exact, found.total, found.seed) == (False, 200_000, 1)
    assert found == odds(Engine(), samples=200_000, seed=1) != odds(POKER, samples=200_000, seed=2)
    low, high = found.mean_interval()
    assert low < exact.mean < high < low + 0.25
    assert all(
        found.probability(h) == pytest.approx(exact.probability(h), abs=0.003) for h in TEXTBOOK
    )
    text = cli("odds", "--deal=8", "--samples=500", "--seed=1").stdout
    assert "Estimate from 500 deals" in text
    assert "95% confidence interval" in text


def test_too_large_a_question_is_sampled():
    assert not odds(POKER, deal=8).exact


def test_rolled_luck_equals_score_and_varies_between_plays():
    engine = Engine([plugin(postprocess_hand=lambda: Chance(0.5, Points(1000)))])
    many = score_many(engine, np.arange(52).reshape(-1, 1), luck="roll", seed=4)
    assert many.scores.tolist() == [engine.score(c, luck="roll", seed=4).score for c in engine.deck]
    assert 10 < (many.scores > 1000).sum() < 42


def test_rolled_odds_are_sampled_however_few_the_plays(monkeypatch):
    module = sys.modules[odds.__module__]
    monkeypatch.setattr(module, "_ROLLED", module._ROLLED._replace(usual_samples=500))
    engine = Engine([plugin(postprocess_hand=lambda: Chance(0.5, Points(1000)))])
    found = odds(engine, size=1, luck="roll")
    assert (found.exact, found.total) == (False, 500)


@pytest.mark.exhaustive
def test_results_do_not_depend_on_who_does_the_work():
    engine = Engine([SeesThePlay(Times(1.5), 0)], deck={"ranks": [1, 2, 3, 4, 5, 6]})
    seen = []
    alone = odds(engine, progress=lambda done, total: seen.append((done, total)))
    assert "sees-the-play" in alone.notes[0]
    assert (len(seen), seen[-1]) == (5, (42_504, 42_504))
    assert odds(engine, workers=2) == alone
    plays = np.array(list(combinations(range(24), 5)))
    with ThreadPoolExecutor(3) as pool:
        sampled = odds(engine, samples=25_000, seed=1)
        assert odds(engine, samples=25_000, seed=1, executor=pool) == sampled
        assert Counter(score_many(engine, plays, executor=pool).scores.tolist()) == alone.scores


def test_a_plugin_that_cannot_reach_the_workers_says_so():
    with pytest.raises(PluginError, match="top level of a module"):
        odds(Engine([plugin(postprocess_hand=lambda play: None)]), size=3, workers=2)


def test_workers_get_a_plugin_file_and_the_note_names_it():
    Path("first_card.py").write_text(
        "from cardscore import *\nclass First:\n    @hookimpl\n"
        "    def postprocess_hand(self, play): return Points(play.cards[0].rank)"
    )
    flags = ["odds", "--size=3", "--with=first_card.py", "--json"]
    alone, together = cli(*flags), cli(*flags, "--workers=2")
    assert (together.exit_code, together.stdout) == (0, alone.stdout)
    assert '"first" looks at the whole play' in together.stderr


def test_the_note_names_the_plugin_that_added_a_hand_without_reads():
    adds = plugin(
        preprocess_rules=lambda rules: rules.add_hand("x", points=1, above="pair", match=list)
    )
    (note,) = odds(Engine(["merged-suits", adds, "straight-gaps"]), size=1).notes
    assert note.startswith('"inline"')


@pytest.mark.parametrize(
    ("plays", "words"),
    [
        ([[0, 1], [2, 52]], "row 1: 52 is not an index"),
        ([[0, 1], [3, 4], [-1, 2]], "row 2: -1 is not an index"),
        (np.array([[0, -128]], np.int8), "row 0: -128"),
        ([[0, 1], [2**32, 1]], "row 1"),
        ([[0, 1], [5, 5]], 'row 1: "6C" appears twice'),
        ([[0, 1], [51, 5]], 'row 1: "KS" appears twice'),
        ([[0.0, 1.0]], "integer array"),
        ([0, 1], "shape"),
        ([[0, 1], [2]], "same number"),
        ([[0, 1, 2, 3, 4, 5]], "6 cards"),
    ],
)
def test_a_bad_array(plays, words):
    with pytest.raises(InputError, match=words):
        score_many(POKER, plays, held="KS")


def test_arrays_of_any_integer_type_or_length():
    assert score_many(POKER, np.array([[12, 25]], np.uint8)).scores.tolist() == [40]
    assert score_many(POKER, np.empty((0, 5), int)).scores.tolist() == []
    assert score_many(Engine(deck={"copies": 2}), [[12, 64]]).scores.tolist() == [40]
    assert score_many(Engine(deck={"copies": "any"}), [[12, 12]]).scores.tolist() == [40]


def test_ties_go_to_fewer_cards_and_then_to_the_left():
    plays = cli_json("best", "2S KH KD 3C", "--top=4")["plays"]
    expected = ["KH KD", "2S KH KD", "KH KD 3C", "2S KH KD 3C"]
    assert [" ".join(play["cards"]) for play in plays] == expected
    assert len(best_plays(Engine(deck={"copies": 2}), "KH KH", top=9)) == 2


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["best", POKER.format(POKER.deck[:43])], "more than 1,000,000 plays"),
        (["best", POKER.format(POKER.deck[:18]), "--reorder"], "more than 1,000,000 plays"),
        (["best", "KH KH"], "twice"),
        (["best", ""], "can't make a play"),
        (["odds", "--size=6"], "6 cards"),
        (["odds", "--size=1", "--keep=KH KD"], "can't include"),
        (["odds", "--keep=KH KH"], "twice"),
        (["odds", "--deal=53"], "only 52"),
        (["odds", "--plot=odds.gif"], ".png or .svg"),
        (["odds", "--against=missing.toml"], "missing.toml"),
    ],
)
def test_a_bad_question(arguments, words):
    assert words in refusal(*arguments)


def test_each_against_and_inversions():
    Path("other.toml").write_text('calculator = { name = "poker", points = { high-card = 100 } }')
    flags = ["odds", "--size=2", "--with=short-play-bonus", "--each", "--against=other.toml"]
    data = cli_json(*flags)
    assert [(share["id"], share["adds"]) for share in data["each"]] == [("short-play-bonus", 20)]
    assert data["against"]["inversions"] == [["high-card", "pair"]]
    assert "other.toml: high-card pays more than the rarer pair" in cli(*flags).stdout


@pytest.mark.parametrize(("name", "start"), [("odds.png", b"\x89PNG"), ("odds.svg", b"<?xml")])
def test_a_plot_even_of_huge_scores(name, start):
    flags = [f"--with=custom:id=x{n},faces=true,times=1e300" for n in range(2)]
    assert cli("odds", "--size=2", "--plot", name, *flags).exit_code == 0
    assert Path(name).read_bytes().startswith(start)
