"""Phase 2: pluggy calls `calculate` with its wrappers, and the hand opens the ledger."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..errors import PlayError, PluginError
from ..host.hook import Hook
from ..host.manager import PluginManager
from ..host.ruleset import Ruleset
from ..model.calculation import Calculation, Play
from ..model.cards import Cards
from ..model.effects import Points, Times
from ..numbers import Amount
from ..words import quote
from .ledger import Source, as_points
from .move import Move
from .preprocess import explain_edit
from .steps import Place


def calculate(move: Move, known: Calculation | None = None) -> Calculation:
    ruleset, ledger = move.ruleset, move.ledger
    found = known or find_hand(ruleset, move.play())
    hook = _explain(move, found) if ledger.explains else ruleset.hooks["calculate"][0]
    cards = with_wilds_ranked(tuple(move.seen["played"]), found)
    move.seen["played"] = list(cards)
    move.values = dict(scoring_values(ruleset, cards, found))

    place = Place("played", tuple(found.scoring), found.hand)
    ledger.points = found.points
    ledger.write(hook.listed.id, "hand", as_points(found.points), place, found.points)
    if found.mult != 1:
        ledger.apply(Source(hook, {}, place), Times(found.mult))
    for part in found.parts:
        source = Source(hook, {}, Place("played", part.indexes, part.label))
        ledger.apply(source, Points(part.points))
    return found


def find_hand(ruleset: Ruleset, play: Play) -> Calculation:
    if calculation := try_to_find_hand(ruleset, play):
        return calculation
    raise PlayError("the play makes none of this game's hands")


def try_to_find_hand(ruleset: Ruleset, play: Play) -> Calculation | None:
    last = ruleset.hooks["calculate"][-1]
    answer = _ask(ruleset.manager, ruleset, play)
    if isinstance(answer, Calculation) and not _fault(ruleset, last, answer, play):
        return answer
    if answer is not None or last.wraps:
        # Of several hooks, the first to go wrong is to blame.
        for hook, each in [*_answers(ruleset, play), (last, answer)]:
            if isinstance(each, BaseException):
                raise hook.blame(each) from each
            if each is not None and (error := _fault(ruleset, hook, each, play)):
                raise error
    return None


def with_wilds_ranked(cards: Cards, calculation: Calculation) -> Cards:
    """The cards, with each wild one as what the calculator took it for."""
    if not calculation.stands_for:
        return cards
    return tuple([calculation.stands_for.get(index, card) for index, card in enumerate(cards)])


def scoring_values(
    ruleset: Ruleset, cards: Cards, calculation: Calculation
) -> Mapping[int, Amount]:
    """The value of each card that scores, by its index."""
    found = calculation.scoring
    if not ruleset.rules.all_cards_score:
        return found
    return {i: found[i] if i in found else ruleset.card_value(c) for i, c in enumerate(cards)}


def _ask(manager: PluginManager, ruleset: Ruleset, play: Play) -> Any:
    """What pluggy's call returns, or else the exception that it raises."""
    try:
        return manager.hook.calculate(cards=play.cards, rules=ruleset.rules, play=play)
    except (Exception, SystemExit) as error:
        return error


def _answers(ruleset: Ruleset, play: Play) -> Iterator[tuple[Hook, Any]]:
    """Each new answer on the way to the final one, with the hook that gave it.

    pluggy tells only the final answer, so this asks again: first the plain hooks, of which the
    last to answer wins, and then with one more wrapper each time.
    """
    hooks, answer = ruleset.hooks["calculate"], None
    plain = [hook for hook in hooks if not hook.wraps]
    for hook in reversed(plain):
        answer = _ask(PluginManager([hook.listed]), ruleset, play)
        if answer is not None:
            yield hook, answer
            break
    for count, hook in enumerate(hooks[len(plain) :], len(plain) + 1):
        inner, manager = answer, PluginManager([each.listed for each in hooks[:count]])
        answer = _ask(manager, ruleset, play)
        if answer is None and inner is not None:
            answer = hook.broken("it returned None", "Return a Calculation.")
        elif isinstance(answer, RuntimeError) and str(answer).startswith("wrap_controller"):
            answer = hook.broken("a wrapper must yield exactly once, and then return a Calculation")
        if answer != inner:
            yield hook, answer


def _fault(ruleset: Ruleset, hook: Hook, answer: object, play: Play) -> PluginError | None:
    if not isinstance(answer, Calculation):
        return hook.broken(f"it returned {quote(answer)}", "Return a Calculation.")
    in_parts = [index for part in answer.parts for index in part.indexes]
    for index in (*answer.scoring, *answer.stands_for, *in_parts):
        if index not in range(len(play.cards)):
            return hook.broken(f"there is no played card {quote(index)}", "Use indexes from 0.")
    if ruleset.hand_names and answer.hand not in ruleset.hand_names:
        return hook.broken(f"it found {quote(answer.hand)}", "Add that hand to rules.hands.")
    return None


def _explain(move: Move, found: Calculation) -> Hook:
    """Write what the wild cards stand for and what was overruled. Return who had the last word."""
    hooks, proposals = move.ruleset.hooks["calculate"], []
    if len(hooks) > 1:
        answers = _answers(move.ruleset, move.play())
        proposals = [(hook, each) for hook, each in answers if isinstance(each, Calculation)]
    final = proposals[-1][0] if proposals else hooks[0]
    for index, card in sorted(found.stands_for.items()):
        explain_edit(move, final.listed.id, move.played[index], move.seen["played"][index], card)
    for hook, overruled in proposals[:-1]:
        text, place = f"finds {overruled.hand}, changed below", tuple(overruled.scoring)
        move.ledger.write(hook.listed.id, "calculation", text, Place("played", place))
    return final
