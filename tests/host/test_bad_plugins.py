import sys
import textwrap
from pathlib import Path

import pytest

from cardscore import Calculation, Engine, HandType, PluginError, Points, Rules, View
from cardscore.testing import score
from cardscore_plugins.poker import Poker
from helpers import cli, cli_json, plugin, refusal

GOOD = """
    class Rule:
        @hookimpl
        def postprocess_hand(self):
            return Points({})
"""


def test_an_unlisted_plugin_is_not_imported_and_shows_as_broken(install):
    install("shaky", "shaky = shaky:Rule", "raise SystemExit('no luck')")
    install("garbled", "not an entry point")
    assert cli_json("score", "KH")["score"] == 15
    assert "shaky" not in sys.modules
    listing = cli("plugins")
    assert listing.exit_code == 0
    assert all(word in listing.stdout for word in ("shaky (BROKEN)", "no luck", "face-bonus"))
    message = refusal("score", "KH", "--with", "shaky")
    assert '"shaky" (package shaky) failed to import' in message


@pytest.mark.parametrize(
    ("mark", "method", "words"),
    [
        ("@hookimpl", "postprocess_crd(self): pass", 'Did you mean "postprocess_card"?'),
        ("", "postprocess_card(self): pass", "Put @hookimpl above it"),
        ("", "postprocess_crd(self): pass", "Put @hookimpl above it"),
        ("@hookimpl", "postprocess_card(self, crd): pass", 'Did you mean "card"?'),
        ("@hookimpl", "postprocess_hand(self, card=None): pass", 'no argument "card"'),
        ("@hookimpl", "postprocess_card(self, *, card): pass", "would get no value"),
        ("@hookimpl", "postprocess_card(self, **all): pass", "would get no value"),
        ("@hookimpl(tryfirst=True)", "postprocess_card(self): pass", "Remove tryfirst"),
        ("@hookimpl(wrapper=True)", "postprocess_card(self): yield", "only calculate"),
        ("@hookimpl", "postprocess_card(self): return 30", "such as Points(30)"),
        ("@hookimpl", "postprocess_card(self): return 0", "such as Points(0)"),
        ("@hookimpl", "postprocess_card(self): return [Points(1), 'x']", "Return effects"),
        ("@hookimpl", "postprocess_card(self): return Points", "Return effects"),
        ("@hookimpl", "postprocess_card(self): return float('nan')", "Return effects"),
        ("@hookimpl", "postprocess_card(self): return Times(float('nan'))", "finite"),
        ("@hookimpl", "postprocess_card(self): return Points('3')", "must be a number"),
        ("@hookimpl", "postprocess_card(self): return Repeat(10**9)", "0 to 10,000"),
        (
            "@hookimpl",
            "postprocess_card(self): return Remember(1)",
            "Move that to postprocess_hand",
        ),
        ("@hookimpl", "postprocess_hand(self): return Repeat(1)", "Move that to postprocess_card"),
        ("@hookimpl", "postprocess_hand(self): return Remember({1})", "survive JSON"),
        ("@hookimpl", "postprocess_hand(self): return Chance(0.5, Repeat())", "can be chanced"),
        ("@hookimpl", "postprocess_hand(self): yield 1 / 0", "ZeroDivisionError"),
        ("@hookimpl", "postprocess_hand(self, play): raise SystemExit(0)", "SystemExit"),
        ("@hookimpl", "postprocess_card(self, card): return card.suit", "faulty.py:5"),
        ("@hookimpl", "preprocess_card(self): return 'KS'", "card.replace"),
        ("@hookimpl", "preprocess_rules(self): return {}", "rules.replace"),
        (
            "@hookimpl",
            "preprocess_rules(self, rules): return rules.replace(tags='x')",
            "tags must be",
        ),
        ("@hookimpl", "validate_play(self): return False", "the reason as text"),
        (
            "@hookimpl",
            "arrange_plugins(self, plugins): return plugins[::-1]",
            "moved the calculator",
        ),
        ("@hookimpl", "calculate(self): return 5", "Return a Calculation"),
        ("@hookimpl", "calculate(self): return Calculation('x', {3: 1})", "no played card 3"),
        ("@hookimpl(wrapper=True)", "calculate(self): yield", "Return a Calculation"),
        ("@hookimpl(wrapper=True)", "calculate(self): yield; yield", "exactly once"),
        ("@hookimpl(wrapper=True)", "calculate(self): return (yield).oops", "AttributeError"),
        ("@hookimpl", "calculate(self): return (yield)", "wrapper=True"),
    ],
)
def test_the_error_names_the_plugin_the_package_the_hook_and_the_fix(install, mark, method, words):
    install("faulty", "mine = faulty:Rule", f"\nclass Rule:\n    {mark}\n    def {method}")
    message = refusal("score", "KH", "--with", "face-bonus", "--with", "mine")
    assert f'plugin "mine" (package faulty), hook {method.partition("(")[0]}: ' in message
    assert words in message


def test_a_function_put_in_the_rules_is_blamed_on_its_plugin(install):
    source = """
        @hookimpl
        def preprocess_rules(rules):
            return rules.add_hand("odd", points=1, above="pair", match=lambda cards: cards[9])
    """
    install("odd-hand", "odd = odd_hand", source)
    assert 'plugin "odd" (package odd-hand)' in refusal("score", "KH", "--with", "odd")


def test_debug_shows_the_traceback(install):
    install("faulty", "mine = faulty:Rule", GOOD.format("1 / 0"))
    for arguments in (["--debug", "score", "KH"], ["score", "KH", "--debug"]):
        result = cli(*arguments, "--with", "mine")
        assert result.exit_code == 2
        assert "return Points(1 / 0)" in result.stderr


def test_two_packages_with_one_name(install):
    install("first", "twin = first:Rule", GOOD.format(1))
    install("second", "twin = second:Rule", GOOD.format(2))
    assert '"twin@first" or "twin@second"' in refusal("score", "KH", "--with", "twin")
    assert cli_json("score", "KH", "--with", "twin@second")["score"] == 17
    listed = cli_json("plugins", "twin", "--with", "twin@second")["plugins"]
    assert {about["name"]: about["active"] for about in listed} == {
        "twin@first": False,
        "twin@second": True,
    }


def test_an_explanation_that_contradicts_its_score_is_an_error():
    answers = iter(range(100))
    result = score("KH", plugin(postprocess_hand=lambda: Points(next(answers))))
    with pytest.raises(PluginError, match="depends on more than its arguments"):
        result.steps  # noqa: B018


def test_views_that_disagree_with_calculate_are_an_error():
    poker = Poker()
    calculator = plugin(
        base_rules=lambda: poker.base_rules(),
        calculate=lambda cards, rules: poker.calculate(cards, rules),
        views=lambda: [View(lambda card: card.rank, lambda cards: {"high-card": cards})],
    )
    with pytest.raises(PluginError, match="the views and calculate disagree on KH 2S"):
        Engine(calculator=calculator).score("KH 2S")


def test_a_calculator_must_declare_all_its_hands_or_none():
    calculator = plugin(
        base_rules=lambda: Rules(hands=[HandType("usual")]), calculate=lambda: Calculation("rare")
    )
    with pytest.raises(PluginError, match=r"Add that hand to rules\.hands"):
        Engine(calculator=calculator).score("KH")


def write_plugin(name, source):
    Path(name).write_text("from cardscore import *\n" + textwrap.dedent(source))


def test_one_file_with_options():
    source = """
        from dataclasses import dataclass

        @dataclass
        class LuckySevens:
            points: "int" = 77

            @hookimpl
            def postprocess_card(self, card):
                return Points(self.points) if card.rank == 7 else None
    """
    write_plugin("random.py", source)
    data = cli_json("score", "7H 7D", "--with", "./random.py")
    assert (data["score"], data["steps"][-1]["plugin"]) == (188, "lucky-sevens")
    assert cli_json("score", "7H 7D", "--with", "random.py:points=1")["score"] == 36
    assert hasattr(sys.modules["random"], "shuffle")


def test_a_file_of_functions_or_of_several_classes():
    write_plugin("flat.py", "@hookimpl\ndef postprocess_hand(): return Points(1)")
    assert cli_json("score", "KH", "--with", "flat.py")["score"] == 16
    write_plugin("two.py", GOOD.format(1) + GOOD.format(2).replace("Rule", "Other"))
    assert "two.py@Rule or two.py@Other" in refusal("score", "KH", "--with", "two.py")
    assert cli_json("score", "KH", "--with", "two.py@Other")["score"] == 17


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def (", "SyntaxError"),
        ("x = 1", "has no hooks"),
        (GOOD.format(1).replace("@hookimpl", ""), "(package bad.py), hook postprocess_hand"),
    ],
)
def test_a_bad_file(source, words):
    write_plugin("bad.py", source)
    assert words in refusal("score", "KH", "--with", "./bad.py")
    assert "no file" in refusal("score", "KH", "--with", "./missing.py")
