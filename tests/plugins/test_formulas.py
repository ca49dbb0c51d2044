"""The language of formulas: its values, its limits, and its refusals."""

import math
import random
from fractions import Fraction
from itertools import product

import pytest

from cardscore import CardscoreError, ConfigError, Engine, FactError, RuleError
from cardscore.analysis import odds
from cardscore_plugins.formulas import Formula
from helpers import plugin, refusal, seeds

DECK = {"tags": ["gold"]}


def engine_with(*others, **options):
    return Engine([*others, {"name": "custom", "id": "rule", **options}], deck=DECK)


def amounts(formula, cards="KH KD 7S:gold 7H 2C", *others, held="AS QD 3D", **context):
    result = engine_with(*others, points=formula).score(cards, held=held, **context)
    return [step.amount for step in result.steps if step.plugin == "rule"]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("0.1 * 30", [3]),
        ("1 / 3 + 1e-1", [Fraction(13, 30)]),
        ("2 ** -2 + 7 // 2 + -7 % 3", [Fraction(21, 4)]),
        ("true + true + false", [2]),
        ("hand == 'two-pair'", [1]),
        ("('pair' in contains) + ('two-pair' in contains) + ('flush' in contains)", [2]),
        ("size + times_played", [6]),
        ("rank", [13, 13, 7, 7]),
        ("value if rank != king else 0", [0, 0, 7, 7]),
        ("is_first + 2 * is_last", [1, 0, 0, 2]),
        ("('gold' in tags) + 2 * ('hearts' in suits) + 4 * is_face", [6, 4, 1, 2]),
        ("count(played) * 100 + count(scoring) * 10 + count(held)", [543]),
        ("count(played + held, 'diamonds' in suits)", [3]),
        ("total(scoring, value)", [34]),
        ("lowest(held, rank) * 100 + highest(held, high_rank)", [114]),
        ("distinct(played, rank) * 10 + distinct(scoring, suits)", [33]),
        ("count(played, rank == highest(played, rank))", [2]),
        ("rank - lowest(scoring, rank)", [6, 6, 0, 0]),
        ("distinct([1, 2, 2, size])", [3]),
        ("min(size, 3) + max([1, 2]) + floor(-0.5) + abs(-4)", [8]),
        ("points * mult", [74]),
        ("1 < size <= 5 != 4", [1]),
        ("0 or size", [5]),
        ("last_hand == '' and not round_hands", [1]),
        ("size if size else 1 / (size - 5)", [5]),
    ],
)
def test_values(formula, expected):
    assert amounts(formula) == expected


def test_facts_are_read_exactly():
    facts = {"money": 1 / 3, "rate": 0.1, "mode": "hard", "round_hands": ["pair", "flush"]}
    assert amounts("money * 3 + rate * 30 + (mode == 'hard')", facts=facts) == [5]
    assert amounts("distinct(round_hands + [hand]) * (last_hand == 'flush')", facts=facts) == [3]


def test_a_card_of_several_suits_brings_one():
    assert amounts("distinct(played, suits)", "JOKER KH KS KD KC", "jokers") == [4]
    assert amounts("distinct(played, suits)", "JOKER KH", "jokers") == [2]
    assert amounts("distinct(played, suits)", "KH KD KS", "merged-suits") == [2]


@pytest.mark.parametrize(
    ("cards", "others", "expected"),
    [
        ("JOKER JOKER 3H 9S", ["jokers"], 4),
        ("JOKER JOKER 3H 9H", ["jokers"], 3),
        ("JOKER KH KS", ["jokers", "merged-suits"], 2),
        ("JOKER JOKER", ["jokers", "merged-suits"], 2),
    ],
)
def test_each_wild_card_brings_a_suit_that_is_missing(cards, others, expected):
    assert amounts("distinct(played, suits)", cards, *others) == [expected]
    assert amounts("highest(played, distinct(played, suits))", cards, *others) == [expected]


def test_merged_suits_are_one_in_a_cards_own_list_too():
    assert amounts("distinct(suits)", "KH", "merged-suits") == [1]


def dyeing(suits):
    """A plugin that gives the twos the first of these lists of suits, the threes the next, …"""
    by_rank = dict(enumerate(suits, 2))
    return plugin(preprocess_card=lambda card: card.replace(suits=by_rank.get(card.rank, "clubs")))


@pytest.mark.parametrize("groups", [[], [["hearts", "diamonds"]]])
def test_distinct_suits_is_the_most_that_any_choice_of_suits_gives(groups):
    rng, names = random.Random(1), ["hearts", "diamonds", "spades", "clubs"]
    merging = [{"name": "merged-suits", "groups": groups}]
    one_of = {"diamonds": "hearts"} if groups else {}
    for _ in range(60):
        suits = [rng.sample(names, rng.choice([1, 2, 2, 3])) for _ in range(rng.randint(2, 5))]
        cards = " ".join(f"{rank}H" for rank in range(2, len(suits) + 2))
        most = max(len({one_of.get(s, s) for s in choice}) for choice in product(*suits))
        assert amounts("distinct(played, suits)", cards, dyeing(suits), *merging) == [most], suits


def test_an_empty_group_gives_0():
    assert amounts("lowest(held, rank) + highest(held, rank) + total(held, value)", held="") == [0]


def test_a_disabled_card_is_counted_and_nothing_else():
    boss = {"name": "custom", "id": "boss", "ranks": ["A"], "disable": True}
    formula = "count(held) * 100 + count(held, true) * 10 + lowest(held, rank)"
    assert amounts(formula, "KH", boss) == [323]


@pytest.mark.parametrize("test", ["rank > 0", "rank != 5", "rank not in [5]", "rank + 1 < 99"])
def test_a_card_without_a_rank_fails_every_comparison(test):
    assert amounts(f"count(held, {test})", "KH", "jokers", held="JOKER 2C") == [1]


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("hand = 'pair'", r'at "=" \(column 6\): to compare, write =='),
        ("count(held, rank = 5)", "write =="),
        ("size > 1 && is_face", 'write "and"'),
        ("2 x size", "to multiply"),
        ("size x2", "to multiply"),
        ("1 +", "ends too soon"),
        ("(size", "never closed"),
        ("2 ^ size", r"Write \*\*"),
        ("size # of the play", "no comments"),
        ("hand == 'flsh'", r"at \"'flsh'\" \(column 9\).*Did you mean \"flush\""),
        ("hand in ['pair', 'strait']", 'Did you mean "straight"'),
        ("hand == pair", "in quotes, as in hand == 'pair'"),
        ("5 if hearts else 0", "as in 'hearts' in suits"),
        ("5 if hand else 0", "always true"),
        ("rank == K", "or ace, jack, queen or king"),
        ("high_rank >= ace", "high_rank is 14"),
        ("money ** 0.5", "whole number"),
        ("max(held, rank)", "highest"),
        ("1,000", "without commas"),
        ("counter += 1", "gives the new value"),
        ("hand == two-pair", "name, in quotes"),
        ("'harts' in suits", 'Did you mean "hearts"'),
        ("'H' in suits", "full name, 'hearts'"),
        ("'gld' in tags", 'Did you mean "gold"'),
        ("suits == 'hearts'", "'hearts' in suits"),
        ("rank == 'K'", "without quotes"),
        ("rank in ['K', 'Q']", "without quotes"),
        ("rank == 14", "high_rank is 14"),
        ("'pair' in hand", "'pair' in contains"),
        ("hand == 'pair' or 'flush'", "always true"),
        ("rank == jack or queen", "always true"),
        ("king in scoring", r"count\(cards, test\)"),
        ("held > 2", "group of cards, not a number"),
        ("cont(held)", 'Did you mean "count"'),
        ("len(held)", "Use count"),
        ("total(held)", r"write total\(cards, x\)"),
        ("count(size, true)", "not a group of cards"),
        ("count(held, is_first)", "no is_first inside"),
        ("count(discarded)", 'It needs on = "discard"'),
        ("won", 'It needs on = "round-end"'),
        ("card.rank", "Write just rank"),
        ("rank + points", "not per card"),
        ("size / 0", "divides by zero"),
        ("2 ** 0.5", "whole number"),
        ("9 ** 9 ** 9", "more than 1,000 digits"),
        ("1e999999999999", "more than 1,000 digits"),
        ("hand * 10 ** 10", "text, not a number"),
        ("[1] * 10 ** 10", "a list, not a number"),
        ("-" * 200 + "1", "100 levels"),
        ("1+" * 600 + "1", "1,000 characters"),
        ("().__class__", "can't hold this"),
        ("[x for x in held]", "can't hold this"),
        ("(lambda: 1)()", "only these can be called"),
        ("", "empty"),
    ],
)
def test_a_slip_is_refused_on_loading(formula, words):
    with pytest.raises(ConfigError, match=words):
        engine_with(points=formula)


def test_an_error_names_the_file_the_rule_and_the_option(tmp_path):
    config = tmp_path / "game.toml"
    config.write_text("[rules.miser]\npoints = 1\nalso = [{ when = \"hand == 'flsh'\", mult = 1 }]")
    message = refusal("score", "KH", "--config", config, "--with", "miser")
    assert all(part in message for part in (str(config), '"miser"', "clause 1 of also: when ="))


def test_a_fact_that_the_rules_lack_is_refused_with_the_near_name():
    with pytest.raises(ConfigError, match=r'nothing supplies "mony"\. Did you mean "money"'):
        Engine([{"name": "custom", "id": "rule", "points": "mony"}], calculator="balatro")
    with pytest.raises(FactError, match=r'the fact "is_fase". Did you mean "is_face"'):
        amounts("is_fase")


def test_a_division_by_zero_names_the_rule_and_the_play():
    words = r'^"rule": points = "10 / money".*divides by zero. The play was KH KD.$'
    with pytest.raises(RuleError, match=words):
        amounts("10 / money", "KH KD", facts={"money": 0})
    with pytest.raises(RuleError, match="divides by zero"):
        odds(engine_with(points="10 / (size - 2)"), size=2)


@pytest.mark.parametrize("money", ["a lot", [1], {"a": 1}, None])
def test_a_fact_of_the_wrong_kind_is_never_repeated(money):
    with pytest.raises(RuleError, match="must be a number"):
        amounts("money * 10 ** 10", facts={"money": money})


def test_a_power_of_a_fact_is_bounded_too():
    with pytest.raises(RuleError, match="more than 1,000 digits"):
        amounts("9 ** money", facts={"money": 10**12})


def test_functions_inside_functions_are_worked_out_once():
    formula = "count(played)"
    for _ in range(30):
        formula = f"count(played, rank > {formula})"
    assert amounts(formula) == [4]


OPERATIONS = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: a / b,
    "//": lambda a, b: Fraction(math.floor(a / b)),
    "%": lambda a, b: a - b * math.floor(a / b),
    "<": lambda a, b: Fraction(a < b),
    "==": lambda a, b: Fraction(a == b),
}
FACTS = {"money": 7, "heat": -0.25}


def random_formula(dice, depth):
    """Its text, and its value in fractions."""
    if not depth:
        text = dice.choice([*FACTS, str(dice.randint(0, 9)), f"{dice.randint(0, 999) / 100}"])
        return text, Fraction(str(FACTS.get(text, text)))
    (a, x), (b, y) = (random_formula(dice, dice.randrange(depth)) for _ in range(2))
    power, sign = dice.randint(-2, 3), dice.choice(list(OPERATIONS))
    return dice.choice(
        [
            *[lambda: (f"({a} {sign} {b})", OPERATIONS[sign](x, y))] * 5,
            lambda: (f"({a} ** {power})", x**power),
            lambda: (f"(-{a})", -x),
            lambda: (f"min({a}, {b})", min(x, y)),
            lambda: (f"floor(abs({a}))", Fraction(math.floor(abs(x)))),
            lambda: (f"({a} if {b} else 2)", x if y else Fraction(2)),
        ]
    )()


@pytest.mark.parametrize("seed", seeds(10, always=2))
def test_arithmetic_is_exact(seed):
    dice, checked = random.Random(seed), 0
    while checked < 500:
        try:
            text, expected = random_formula(dice, 5)
        except ZeroDivisionError:
            continue
        assert Formula(text).value(FACTS) == expected, text
        checked += 1


WORDS = """
rank high_rank value suits tags is_face is_first hand contains size held played scoring counter
money mode bag last_hand round_hands points true king 0 1 2.5 9e9 'pair' 'hearts' 'gold' '' []
( ) [ ] ,
+ - * / // % ** == != < >= in not and or if else count( total( lowest( distinct( min( floor( abs(
""".split()  # noqa: SIM905
NOISE = [*"\\'\"#=.:;{}@\0\n\ud800é×", "lambda", "f'{1}'", "0x", "1j", "None", "is", "await"]
SHAPES = ["{}", "({})", "[{}, {}]", "not {}", "-{}", "{} if {} else {}", "distinct({})", "min({})"]
SHAPES += [f"({{}} {sign} {{}})" for sign in ("+", "*", "/", "**", "==", "<", "in", "and", "or")]
SHAPES += [f"{name}(held, {{}})" for name in ("count", "total", "lowest", "distinct")]
SHAPES += ["count({})", "count({}, {})", "max({}, {})", "floor({})"]


def random_text(dice, depth=3):
    """Mostly well-formed, so that it gets past the parser."""
    if dice.random() < 0.1:
        return " ".join(dice.choices(WORDS + NOISE, k=dice.randint(1, 8)))
    if not depth or dice.random() < 0.2:
        return dice.choice(WORDS[: WORDS.index("(")])
    return dice.choice(SHAPES).format(*(random_text(dice, depth - 1) for _ in range(3)))


@pytest.mark.parametrize("seed", seeds(4, always=1))
def test_random_text_only_ever_raises_an_input_error(seed):
    dice, base, scored = random.Random(seed), Engine(["jokers"], deck=DECK), 0
    facts = {"money": 0.5, "mode": "hard", "bag": [1, "a", [2], None]}
    for _ in range(1500):
        option = dice.choice(["when", "mult", "chance", "repeat", "extra", "set_counter"])
        rule = {"name": "custom", "id": "rule", "points": 1, option: random_text(dice)}
        try:
            engine = base.replace(add=[rule])
            assert engine.describe()["rule"]
            scored += bool(engine.score("KH KD 2C", held="JOKER AS", facts=facts).steps)
        except CardscoreError as error:
            assert isinstance(error, ValueError), rule  # noqa: PT017
    assert scored > 150
