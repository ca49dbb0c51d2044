"""A move happens whole or not at all."""

import itertools
import sys

import pytest

from cardscore import Engine, PluginError, RuleError
from cardscore.rounds import Round
from cardscore_runs import Run
from helpers import plugin
from small_games import in_shop, started


def test_a_payout_that_fails_takes_the_winning_play_back():
    run = started(targets=[1, 100000], payout="12 // discards_used", money=0)
    before, played = run.to_dict(), run.round
    with pytest.raises(RuleError, match="12 // discards_used"):
        run.play([0])
    assert (run.to_dict(), run.phase, run.won) == (before, "round", False)
    run.discard([0])
    run.play([0])
    assert (run.phase, run.money, played.won) == ("shop", 12, True)


@pytest.mark.parametrize(
    ("raised", "seen"), [(KeyboardInterrupt, KeyboardInterrupt), (KeyError, PluginError)]
)
@pytest.mark.parametrize("hook", ["postprocess_hand", "on_round_end", "on_round_start"])
def test_a_plugin_that_raises_changes_nothing(hook, raised, seen):
    def fail(facts):
        if facts["round_number"] == 2:
            raise raised

    run = in_shop(start=["snowball", "toll", "bad"], plugins={"bad": plugin(**{hook: fail})})
    if hook != "on_round_start":
        run.next_round()
    before = run.to_dict()
    with pytest.raises(seen):
        run.next_round() if run.phase == "shop" else run.play([0])
    assert run.to_dict() == before


def interrupted(move, game, line):
    """Whether the move got as far as this many lines of the game's own code, and so to a Ctrl-C."""
    lines, tracing = itertools.count(), sys.gettrace()

    def trace(frame, event, argument):
        if not frame.f_code.co_filename.endswith(("_run.py", "_round.py")):
            return None
        if event == "line" and next(lines) == line:
            raise KeyboardInterrupt
        return trace

    sys.settrace(trace)
    try:
        move(game)
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(tracing)
    return False


def check_each_line(game, restored, move):
    before = game.to_dict()
    move(whole := restored(before))
    after = whole.to_dict()
    assert after != before
    for line in itertools.count():
        if not interrupted(move, game, line):
            break
        if game.to_dict() != before:
            assert game.to_dict() == after
            game = restored(before)
    assert line > 0
    assert game.to_dict() == after


@pytest.mark.parametrize(
    ("begin", "move"),
    [
        (started, lambda run: run.play([0])),
        (started, lambda run: run.discard([0])),
        (in_shop, lambda run: run.buy(0)),
        (in_shop, lambda run: run.sell(0)),
        (in_shop, lambda run: run.move(0, 1)),
        (in_shop, lambda run: run.reroll()),
        (in_shop, lambda run: run.next_round()),
    ],
)
def test_ctrl_c_at_any_line_leaves_a_run_before_or_after_the_move(begin, move):
    run = begin(start=["snowball", "toll", "candle"], items={"doubler": 1}, bosses={2: "drought"})
    check_each_line(run, Run.from_dict, move)


@pytest.mark.parametrize("move", [Round.play, Round.discard, Round.arrange])
def test_ctrl_c_at_any_line_leaves_a_round_before_or_after_the_move(move):
    engine = Engine([{"name": "custom", "id": "toll", "on": "round-end", "adjust": {"money": 1}}])
    game = Round(engine, target=1, facts={"money": 0}, seed=1)
    check_each_line(game, lambda data: Round.from_dict(data, engine), lambda game: move(game, [1]))


def test_a_checkpoint_takes_a_round_back():
    game = Round(Engine(), seed=1)
    before, go_back = game.to_dict(), game.checkpoint()
    game.arrange([3])
    game.play([0])
    go_back()
    assert game.to_dict() == before
