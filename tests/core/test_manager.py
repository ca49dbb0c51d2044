"""Each engine has a real pluggy manager, which holds its plugins and calls `calculate`."""

from dataclasses import dataclass

import numpy as np
import pluggy
import pytest

from cardscore import Calculation, ConfigError, Engine, PluginError, Points, hookimpl
from cardscore_plugins.face_bonus import FaceBonus
from helpers import plugin


def test_it_holds_the_objects_themselves_under_their_ids_in_order():
    mine = plugin(postprocess_hand=lambda: Points(1))
    data_rule = {"name": "custom", "id": "seven", "points": 7}
    engine = Engine(["spade-bonus", mine, data_rule, {"name": "face-bonus", "id": "faces"}])
    manager = engine.plugin_manager
    assert isinstance(manager, pluggy.PluginManager)
    names, objects = zip(*manager.list_name_plugin(), strict=True)
    assert names == ("poker", "spade-bonus", "inline", "seven", "faces")
    assert all(one is listed.plugin for one, listed in zip(objects, engine.plugins, strict=True))
    hooks = manager.hook.postprocess_card.get_hookimpls()
    assert [hook.plugin_name for hook in hooks] == ["spade-bonus", "faces"]


def test_engines_share_no_manager():
    engine = Engine(["face-bonus"])
    changed = engine.replace(add=["spade-bonus"], remove=["face-bonus"])
    assert engine.plugin_manager.has_plugin("face-bonus")
    assert [name for name, _ in changed.plugin_manager.list_name_plugin()] == [
        "poker",
        "spade-bonus",
    ]


def test_it_holds_the_list_as_it_was_arranged():
    class Reverse:
        @hookimpl
        def arrange_plugins(self, plugins):
            return [plugins[0], *plugins[:1:-1]]

    manager = Engine([Reverse(), "face-bonus", "spade-bonus"]).plugin_manager
    assert [name for name, _ in manager.list_name_plugin()] == [
        "poker",
        "spade-bonus",
        "face-bonus",
    ]


@dataclass
class Weighted:
    weights: np.ndarray

    @hookimpl
    @staticmethod
    def postprocess_hand():
        return Points(30)


@pytest.mark.parametrize(
    "twice",
    [
        ["face-bonus", "face-bonus"],
        [FaceBonus()] * 2,
        ["face-bonus", {"name": "face-bonus", "id": "again"}],
        [Weighted(np.zeros(2)), Weighted(np.ones(2))],
    ],
)
def test_a_plugin_that_is_listed_twice_acts_twice(twice):
    engine = Engine(twice)
    assert engine.score("KH").score == 15 + 2 * 30
    assert len(engine.plugin_manager.list_name_plugin()) == 3


def test_an_argument_with_a_default_is_filled():
    sized = plugin(postprocess_hand=lambda hand, size=0: Points(size))
    renamed = plugin(calculate=lambda cards=(): Calculation("any", points=len(cards)))
    assert Engine([sized, renamed]).score("KH KD").score == 2 + 2


def wrapper(name, change):
    def calculate(self):
        return change((yield))

    return type(name, (), {"calculate": hookimpl(calculate, wrapper=True)})()


def test_pluggy_calls_calculate_with_its_wrappers_and_the_steps_say_who_answered():
    engine = Engine(
        [
            wrapper("Doubles", lambda found: found.replace(points=2 * found.points)),
            wrapper("Watches", lambda found: found),
            wrapper("Adds", lambda found: found.replace(points=found.points + 1)),
        ]
    )
    calls = []
    engine.plugin_manager.add_hookcall_monitoring(
        lambda name, hooks, _: calls.append((name, len(hooks))), lambda *_: None
    )
    result = engine.score("KH KD")
    assert result.score == 2 * 20 + 1 + 20
    assert calls == [("calculate", 4)]
    assert [(step.plugin, step.kind) for step in result.steps[:3]] == [
        ("poker", "calculation"),
        ("doubles", "calculation"),
        ("adds", "hand"),
    ]


@pytest.mark.parametrize("change", [lambda found: 1 / 0, lambda found: None, lambda found: 5])
def test_of_several_wrappers_the_faulty_one_is_blamed(change):
    engine = Engine([wrapper("Faulty", change), wrapper("Sound", lambda found: found)])
    with pytest.raises(PluginError, match=r'^plugin "faulty"'):
        engine.score("KH")


def test_a_package_adds_a_hook_by_entry_point(install):
    source = """
        from cardscore_core.host import hookspec

        @hookspec
        def on_shuffle(deck): ...
    """
    install("shuffler", "[cardscore.hookspecs]\non_shuffle = shuffler", source)
    engine = Engine([plugin(on_shuffle=lambda deck: len(deck))])
    assert engine.plugin_manager.hook.on_shuffle(deck=engine.deck) == [52]
    with pytest.raises(PluginError, match='no argument "pile"'):
        Engine([plugin(on_shuffle=lambda pile: None)])
    with pytest.raises(PluginError, match='Did you mean "on_shuffle"'):
        Engine([plugin(on_shufle=lambda deck: None)])


def test_the_manager_refuses_a_change_that_the_engine_would_not_see():
    manager = Engine(["face-bonus"]).plugin_manager
    with pytest.raises(PluginError, match=r"Engine\.replace"):
        manager.unregister(name="face-bonus")
    with pytest.raises(PluginError, match=r"Engine\.replace"):
        manager.register(object())


def test_a_round_hook_without_its_mark_is_refused():
    class Forgetful:
        @hookimpl
        def postprocess_hand(self): ...

        def on_round_start(self): ...

    with pytest.raises(PluginError, match="hook on_round_start: it is not marked"):
        Engine([Forgetful()])


def test_a_marked_hook_under_a_private_name_is_refused():
    class Shy:
        @hookimpl
        def _postprocess_hand(self): ...

    with pytest.raises(PluginError, match='Did you mean "postprocess_hand"'):
        Engine([Shy()])


def test_a_second_calculator_is_refused_also_where_a_plugin_adds_it():
    class Smuggler:
        @hookimpl
        def arrange_plugins(self, plugins):
            return [*plugins, Engine(calculator="video-poker").plugins[0]]

    with pytest.raises(ConfigError, match="is a calculator, not a classifier"):
        Engine([Smuggler()])
