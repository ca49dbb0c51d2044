"""A hook runs, or is refused with its cause. None is passed over in silence."""

import sys
import textwrap
from pathlib import Path

import pluggy
import pytest

from cardscore import Engine, PluginError, Points, hookimpl
from cardscore._config import signatures
from cardscore.testing import check_plugin
from helpers import cli, cli_json, refusal

PRELUDE = """
import functools
from cardscore import *

def bonus(size):
    return Points(100 * size)

def scaled(factor, size):
    return Points(factor * size)

class Logged:
    def __init__(self, function):
        self.function = function
    def __call__(self, *arguments):
        return self.function(*arguments)

class Bound(Logged):
    def __get__(self, instance, owner):
        return functools.partial(self, instance)

def wrapping(function):
    return functools.wraps(function)(hiding(function))

def hiding(function):
    return lambda *arguments: function(*arguments)

class Rule:
    "A rule."
"""
BODY = "(self, size): return bonus(size)"
METHOD = f"def postprocess_hand{BODY}"
UNSEEN = "pluggy can't see it, so it would never run"


def source(body):
    return PRELUDE + textwrap.indent(body, "    ") + "\n"


@pytest.mark.parametrize(
    "body",
    [
        "@hookimpl\n@staticmethod\ndef postprocess_hand(size): return bonus(size)",
        "@staticmethod\n@hookimpl\ndef postprocess_hand(size): return bonus(size)",
        "@hookimpl\n@classmethod\ndef postprocess_hand(cls, size): return bonus(size)",
        f"@hookimpl\n@wrapping\n{METHOD}",
        f"@wrapping\n@hookimpl\n{METHOD}",
        f"@hookimpl(specname='postprocess_hand')\ndef other{BODY}",
        f"@hookimpl\n{METHOD}\n_same = postprocess_hand",
        "def __init__(self): self.postprocess_hand = hookimpl(lambda size: bonus(size))",
        f"def describe(self, event): pass\n@hookimpl\n{METHOD}",
    ],
)
def test_it_runs(install, body):
    install("marked", "marked = marked:Rule", source(body))
    assert Engine(["marked"]).score("9C 9D").score == 238
    assert cli_json("plugins", "marked")["plugins"][0]["groups"] == ["hand score"]
    Path("local.py").write_text(source(body))
    assert cli_json("score", "9C 9D", "--with=local.py")["score"] == 238
    check_plugin("marked", plays=10)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (f"@hookimpl\n@functools.cache\n{METHOD}", UNSEEN),
        (f"@functools.cache\n@hookimpl\n{METHOD}", UNSEEN),
        (f"@hookimpl(specname='postprocess_hand')\n@functools.cache\ndef other{BODY}", UNSEEN),
        (f"@hookimpl\n@Bound\n{METHOD}", UNSEEN),
        (f"@Logged\n@hookimpl\n{METHOD}", UNSEEN),
        ("on_discard = hookimpl(functools.partial(scaled, 100))", UNSEEN),
        ("def __init__(self): self.postprocess_hand = hookimpl(Logged(bonus))", UNSEEN),
        ("@property\n@hookimpl\ndef postprocess_hand(self): pass", UNSEEN),
        ("postprocess_hand = staticmethod(hookimpl(functools.partial(scaled, 1)))", "no value"),
        (f"@hookimpl\n@hiding\n{METHOD}", "functools.wraps"),
        (f"@hiding\n@hookimpl\n{METHOD}", "not marked"),
        (f"@functools.cache\n{METHOD}", "not marked"),
        (f"@hookimpl\ndef postproces_hand{BODY}", 'mean "postprocess_hand"'),
        ("@hookimpl\n@staticmethod\ndef postprocess_hand(sise): pass", 'mean "size"'),
        ("@hookimpl\ndef postprocess_hand(): pass", "takes 0 positional arguments"),
        (f"@hookimpl\nasync {METHOD}", "Remove async"),
        (f"@hookimpl\n{METHOD}\n@hookimpl(specname='postprocess_hand')\ndef other{BODY}", "twice"),
    ],
)
def test_or_it_is_refused_with_its_cause(install, body, cause):
    install("marked", "marked = marked:Rule", source(body))
    assert cause in refusal("score", "KH", "--with=marked")


@pytest.mark.parametrize("postponed", [True, False])
def test_annotations_may_name_what_only_a_type_checker_imports(postponed):
    if not postponed and sys.version_info < (3, 14):
        pytest.skip("such annotations are evaluated at once")
    text = """
        from dataclasses import dataclass
        from typing import TYPE_CHECKING
        from cardscore import Points, hookimpl
        if TYPE_CHECKING:
            from decimal import Decimal
            from cardscore import Card, Effect

        @dataclass
        class Typed:
            points: int = 1
            other: Decimal | None = None

            @hookimpl
            @classmethod
            def postprocess_held(cls, card: Card) -> Effect | None: pass

            @hookimpl
            def postprocess_card(self, card: Card) -> Effect:
                return Points(self.points)
    """
    future = "from __future__ import annotations\n" if postponed else ""
    Path("typed.py").write_text(future + textwrap.dedent(text))
    assert cli_json("score", "KH", "--with=typed.py:points=5,other=1")["score"] == 20
    assert "a whole number" in refusal("score", "KH", "--with=typed.py:points=x")
    assert "BROKEN" not in cli("plugins", "--plugins=typed.py").stdout


def points_from(rule):
    """What a rule adds to a lone king's 15."""
    return Engine([rule]).score("KH").score - 15


def test_a_plugin_may_make_its_own_marker():
    class Rule:
        @pluggy.HookimplMarker("cardscore")(specname="postprocess_hand")
        def bonus(self, size):
            return Points(size)

    assert points_from(Rule()) == 1


def test_a_class_that_changes_is_checked_again():
    class Rule:
        @hookimpl
        def postprocess_hand(self):
            return Points(7)

    assert points_from(Rule()) == 7
    Rule.postprocess_hand = hookimpl(lambda self, size: Points(size))
    assert points_from(Rule()) == 1
    # A notebook's autoreload keeps the function, and replaces its code.
    Rule.postprocess_hand.__code__ = (lambda self, hand: Points(len(hand))).__code__
    assert points_from(Rule()) == len("high-card")
    hookimpl(tryfirst=True)(Rule.postprocess_hand)
    with pytest.raises(PluginError, match="Remove tryfirst"):
        points_from(Rule())


@pytest.mark.parametrize("namespace", [{}, {"__slots__": ["postprocess_hand"]}])
def test_instances_of_one_class_may_have_different_hooks(namespace):
    rule = type("Rule", (), namespace)
    first, second = rule(), rule()
    first.postprocess_hand = hookimpl(lambda size: Points(size))
    second.postprocess_hand = hookimpl(lambda hand: Points(len(hand)))
    assert (points_from(first), points_from(second)) == (1, len("high-card"))


def test_options_follow_a_changed_class():
    class Rule:
        def __init__(self, points: int = 1): ...

    assert signatures.option_types(Rule) == {"points": int}

    def init(self, hand: str = "pair"): ...

    Rule.__init__ = init
    assert signatures.option_types(Rule) == {"hand": str}
