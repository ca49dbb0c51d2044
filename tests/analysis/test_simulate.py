import csv
import io
from pathlib import Path

import pytest

from cardscore import Engine, InputError, PlayError, Points, Remember, Times
from cardscore.analysis import compare_rulesets, draw, equity, odds, plot, sensible, simulate
from cardscore.testing import make_round
from helpers import cli, cli_json, plugin, refusal

SMALL = {"ranks": [1, 2, 3, 4, 5, 13]}


def first_card(view):
    return "play", [0]


def test_a_run_plays_a_round_for_each_target_until_one_is_lost():
    grows = plugin(
        postprocess_hand=lambda state: [Points(10 * (state or 0)), Remember((state or 0) + 1)]
    )
    engine = Engine([grows], deck={"ranks": [13]})
    found = simulate(engine, [40, 80, 999], plays=2, hand_size=2, samples=5, player=first_card)
    assert (found.win_rate, found.mean, found.hands) == (0, 40 + 80 + 120, {"high-card": 30})
    assert [(r["reached"], r["won"], r["mean"]) for r in found.rounds] == [
        (5, 5, 40),
        (5, 5, 80),
        (5, 0, 120),
    ]


def test_the_win_rate_of_one_greedy_play_is_that_of_the_odds():
    engine = Engine(deck=SMALL)
    exact = odds(engine, deal=6)
    truth = sum(count for score, count in exact.scores.items() if score >= 100) / exact.total
    low, high = simulate(
        engine, 100, plays=1, hand_size=6, samples=2000, player="greedy", seed=1
    ).interval
    assert low < truth < high


@pytest.mark.parametrize(
    "options",
    [
        {"deck": SMALL},
        {"deck": {"copies": 2}},
        {
            "classifiers": [plugin(postprocess_hand=lambda play: Points(len(play.held)))],
            "deck": SMALL,
        },
        {"calculator": "video-poker"},
        {"calculator": "suit-rank"},
        {"calculator": "colour-points"},
    ],
)
def test_the_default_player_does_better_than_greedy(options):
    size = 5 if "calculator" in options else 8
    means = [
        simulate(Engine(**options), hand_size=size, plays=2, samples=40, player=p, seed=1).mean
        for p in ("greedy", None)
    ]
    assert means[0] < means[1]


def test_sensible_is_the_default_player():
    engine = Engine(["repeat-bonus"], deck=SMALL)
    by_name, as_function = (
        simulate(engine, 900, samples=20, seed=1, player=p) for p in (None, sensible)
    )
    assert (by_name.totals, by_name.hands) == (as_function.totals, as_function.hands)


def balatro_move(hand, *pieces, **settings):
    names = [f"balatro.{piece}" for piece in pieces]
    game = make_round(hand, *names, calculator="balatro", **settings)
    kind, places = sensible(game.view())
    return kind, game.engine.format([game.hand[place] for place in places])


def test_the_default_player_allows_for_held_cards_order_sizes_and_void_plays():
    last = {"plays": 1, "discards": 0}
    assert balatro_move("QH QD 9S 7C 5D 4S 3H 2C", "shoot-the-moon", **last) == ("play", "9S")
    kind, cards = balatro_move("2H 5H 9H KH 7H 3C 4D 8S", "photograph", "hanging-chad", **last)
    assert (kind, cards.split()[0]) == ("play", "KH")
    assert balatro_move("AH AD 9S 9C 5D 4S 3H JC", "half-joker", **last) == ("play", "AH AD")
    assert len(balatro_move("AH AD 9S 7C 5D 4S 3H JC", "the-psychic", **last)[1].split()) == 5
    kind, cards = balatro_move("QH QD 9S 7S 5S 4S 3H 2C", "shoot-the-moon", target=10**6)
    assert "Q" not in cards


def test_the_default_player_copes_with_scores_beyond_floats():
    huge = plugin(postprocess_card=lambda card: Times(10**400) if card.rank == 13 else None)
    assert simulate(Engine([huge], deck=SMALL), 10**300, samples=5, seed=1).win_rate == 1


def test_a_player_sees_neither_the_pile_nor_the_seed():
    views = []
    simulate(Engine(), samples=2, player=lambda view: (views.append(view), first_card(view))[1])
    shown = {"engine", "hand", "unseen", "total", "facts", "history", "state", "payout"}
    assert set(vars(views[0])) == shown | {"shared", "is_last_round"}
    assert views[0].unseen == tuple(card for card in Engine().deck if card not in views[0].hand)


def test_a_player_is_told_which_round_is_the_last():
    told = []

    def player(view):
        told.append((view.target, view.is_last_round))
        return first_card(view)

    simulate(Engine(), [1, 2, 3], samples=2, player=player)
    assert set(told) == {(1, False), (2, False), (3, True)}


@pytest.mark.parametrize("move", ['("play", [99])', '("fold", [0])', "None", '("discard", [0])'])
def test_an_illegal_move_names_the_bot(move):
    Path("bot.py").write_text(f"def choose(view): return {move}")
    with pytest.raises(PlayError, match=r'"bot\.py" made an illegal move in run 1'):
        simulate(Engine(), 100, player="bot.py")


def test_bad_questions():
    assert "greedy" in refusal("simulate", "--player=clever")
    assert "no target" in cli("simulate", "--target=0").stderr
    assert "10,000,000" in refusal("simulate", "--samples=99999999999")
    assert "2,000 ways" in refusal("draw", *map(str, Engine().deck[:20]))
    assert "twice" in refusal("draw", "AS KS", "--dead=AS")
    assert "2 to 23 hands" in refusal("equity", "AS KS")
    assert "no listed plugin" in refusal("odds", "--sweep=face-bonus.points=1,2")
    assert "whole number" in refusal("odds", "--with=face-bonus", "--sweep=face-bonus.points=1,x")
    assert "1,000 rulesets" in refusal(
        "odds", "--with=face-bonus", "--sweep=face-bonus.points=1:9999"
    )
    with pytest.raises(InputError, match="up to 5 cards"):
        odds(Engine(), draw=True, deal=8)


def test_a_sweep_and_several_rivals():
    for name, points in (("a", 100), ("b", 200)):
        Path(f"{name}.toml").write_text(
            f'classifiers = [{{ name = "short-play-bonus", points = {points} }}]'
        )
    flags = (
        "--size=1",
        "--with=face-bonus:points=0",
        "--sweep=face-bonus.points=13:39:13",
        "--against=a.toml",
        "--against=b.toml",
    )
    data = cli_json("odds", *flags)
    assert [(v["label"], v["difference"], v["within_noise"]) for v in data["variants"]] == [
        ("a.toml", 100, False), ("b.toml", 200, False), ("face-bonus.points=13", 3, False),
        ("face-bonus.points=26", 6, False), ("face-bonus.points=39", 9, False),
    ]  # fmt: skip
    assert data["against"]["config"] == "a.toml"
    rows = list(
        csv.DictReader(io.StringIO(cli("odds", *flags, "--csv", "--plot=sweep.svg").stdout))
    )
    assert [row["difference"] for row in rows] == ["", "100", "200", "3", "6", "9"]
    assert "face-bonus.points=39" in Path("sweep.svg").read_text("utf-8")


def test_pairs_are_ranked_by_what_they_add_beyond_their_sum():
    rules = {"ten": {"points": 10}, "one": {"points": 1}, "double": {"times": 2}}
    engine = Engine([{"name": "custom", "id": id, **rule} for id, rule in rules.items()])
    found = compare_rulesets(odds, engine, pairs=True, size=1).variants
    assert [(v.subject, v.difference) for v in found] == [
        (("ten", "double"), 10),
        (("one", "double"), 1),
        (("ten", "one"), 0),
    ]


@pytest.mark.parametrize(
    ("question", "arguments"),
    [(odds, {"deal": 6}), (simulate, {"target": 1000, "player": "greedy"})],
)
def test_variants_meet_the_same_deals_and_noise_is_marked(question, arguments):
    listed = [{"name": "face-bonus", "points": 0}, {"name": "short-play-bonus", "points": 300}]
    found = compare_rulesets(
        question, Engine(listed, deck=SMALL), each=True, samples=200, seed=1, **arguments
    )
    idle, strong = found.variants
    assert (idle.difference, idle.within_noise) == (0, True)
    assert (strong.difference < 0, strong.within_noise) == (True, False)
    plot(found, "each.png")
    assert Path("each.png").read_bytes()[1:4] == b"PNG"


def test_odds_say_what_they_assume():
    order = "--with=custom:id=a,suits=hearts,mult=2", "--with=custom:id=b,suits=spades,times=2"
    assert "deck order" in cli("odds", "--size=2", *order).stderr
    assert "without putting any back" in cli("odds", "--calculator=colour-points").stderr
    flags = "--with=four-card-hands", "--samples=20000", "--seed=1"
    assert ["pays more" in cli("odds", *flags, *more).stdout for more in ([], ["--deal=7"])] == [
        True,
        False,
    ]


def test_a_notebook_shows_each_answer_with_its_text_escaped():
    engine = Engine([{"name": "custom", "id": "<b>x</b>", "points": 1}], deck=SMALL)
    answers = {
        "K♥": engine.score("KH KD"),
        "beats": engine.compare(["KH KD", "2C"]),
        "high-card": odds(engine, size=1),
        "A♠": draw(engine, "AS KS"),
        "%": equity(engine, ["AH KH", "5S 5D"], board="2C 3C 4D"),
        "Wins": simulate(engine, 50, samples=3),
        "&lt;b&gt;": compare_rulesets(odds, engine, each=True, size=1),
    }
    for word, answer in answers.items():
        html = answer._repr_html_()
        assert (word in html, "<table>" in html, "<b>" in html) == (True, True, False)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["simulate", "--target=100,9999", "--samples=5", "--plot=runs.png"], "Wins 0.0%"),
        (["draw", "AS KS QS JS 2D", "--target=800"], "2.13%"),
        (["equity", "AH KH", "QS QD", "--board=2H 7H JC 3D"], "34.09%"),
    ],
)
def test_the_commands_print_tables(arguments, words):
    assert words in cli(*arguments).stdout
