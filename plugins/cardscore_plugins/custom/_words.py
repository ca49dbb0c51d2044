"""A rule in words: those that its designer gave, or else ones made from its clauses."""

import ast
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardscore_core import Amount, RuleError, Rules
from cardscore_core.numbers import exact

from ..formulas._compiler import Compiler
from ..formulas._names import CONSTANTS, Vocabulary
from ..formulas._source import Source
from ..formulas._terms import Reader
from ..formulas._words import (
    CardKind,
    Wording,
    hand_in_words,
    number_in_words,
    one_of,
    rank_in_words,
)
from ._clause import Clause
from ._effects import MOST_REPEATS, cards_added, is_rank_name, names_in
from ._lasting_words import setting_in_words
from ._options import Computed, Options, changes_in, counts_as_in
from ._triggers import group_at

_MOST_CHARACTERS = 1_000
_GROWING, _COUNTS = ("points", "mult", "times"), (0, 1, 2, 1000)
_OPENINGS = {
    "start": "before scoring",
    "round-start": "as a round starts",
    "round-end": "as a round ends",
    "buy": "when you buy something else",
    "sell": "when you sell something else",
    "reroll": "when you reroll",
}
_FIXED_WORDS = {
    "copy": "a copy joins the deck",
    "discard": "it is discarded",
    "remove": "it leaves the deck",
    "disable": "it is disabled",
}
_FACTS = {"hands_left": "plays", "discards_left": "discards"}
_SINGULARS = {noun: noun[:-1] for noun in ("points", "plays", "discards", "slots", "offers")}


class OwnText:
    """The option `text`. Braces hold formulas of the counter and the numbers."""

    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        if len(text) > _MOST_CHARACTERS:
            raise ValueError(f"text has at most {_MOST_CHARACTERS:,} characters")
        parts, known = re.split(r"\{([^{}]*)\}", text), {"counter", *CONSTANTS, *vocabulary.numbers}
        self._words, self._amounts = parts[::2], []
        for formula in parts[1::2]:
            compiler = Compiler(Source("text's {…}", formula), vocabulary)
            self._amounts.append(compiler.number())
            problem = "text can show the counter and the rule's numbers, but not {}"
            compiler.refuse(lambda name: name not in known, problem)

    def showing(self, counter: Amount) -> str:
        numbers = [_with_counter(term.read, counter) for term in self._amounts]
        amounts = ["?" if number is None else number_in_words(number) for number in numbers]
        return "".join(w + a for w, a in zip(self._words, [*amounts, ""], strict=True))


def _with_counter(read: Reader, counter: Amount) -> Amount | None:
    """None if it has no value yet, as 10 / counter may not."""
    try:
        number: Amount = read({"counter": counter}, None)
    except RuleError:
        return None
    return number


def rule_in_words(
    settings: Sequence[Options], clauses: Sequence[Clause], rules: Rules, counter: Amount
) -> str:
    sentences = [sentence for each in settings for sentence in setting_in_words(each, rules)]
    growth = _growth_of(clauses)
    sentences += [_ClauseWords(clause, rules, counter, growth).sentence() for clause in clauses]
    text = ". ".join(sentence[0].upper() + sentence[1:] for sentence in sentences)
    has_counter = any(clause.new_counter for clause in clauses)
    return f"{text} (counter: {number_in_words(counter)})" if has_counter and not growth else text


class _Growth(NamedTuple):
    """The one amount that a rule's counter stands for: `start + step × counter`."""

    start: Amount
    step: Amount


def _growth_of(clauses: Sequence[Clause]) -> _Growth | None:
    """None if the counter is read in any other way, so that the words must name it."""
    readers = [
        (option, compiler.term_at(compiler.source.tree))
        for clause in clauses
        for option, compiler in clause.formulas.by_option.items()
        if option != "set_counter" and "counter" in compiler.term_at(compiler.source.tree).needs
    ]
    if len(readers) != 1 or readers[0][0] not in _GROWING or readers[0][1].needs != {"counter"}:
        return None
    start, *later = (_with_counter(readers[0][1].read, count) for count in _COUNTS)
    if start is None or later[0] is None:
        return None
    growth = _Growth(start, later[0] - start)
    is_linear = later == [start + growth.step * count for count in _COUNTS[1:]]
    are_plain = all(_is_plain(clause) for clause in clauses if clause.new_counter)
    return growth if is_linear and are_plain and growth.step > 0 else None


def _is_plain(clause: Clause) -> bool:
    """Whether it sets the counter to a number, or adds to it, in a way that can be scaled."""
    compiler = clause.formulas.by_option.get("set_counter")
    match compiler and compiler.source.tree:
        case None:
            return True
        case ast.BinOp(ast.Name("counter"), ast.Add() | ast.Sub(), step) if compiler:
            return "counter" not in compiler.term_at(step).needs
    return False


class _ClauseWords:
    def __init__(
        self, clause: Clause, rules: Rules, counter: Amount, growth: _Growth | None
    ) -> None:
        self._clause, self._options = clause, clause.options
        self._rules, self._counter, self._growth = rules, counter, growth

    def sentence(self) -> str:
        clause, kind = self._clause, self._card_kind()
        tests = list(self._tests(kind))
        group = "" if clause.modifier else group_at(clause.moment)
        parts = [_OPENINGS[clause.moment]] if clause.moment in _OPENINGS else []
        if clause.is_per_card:
            parts.append(f"each {kind.in_words(group)}")
        elif clause.needs_any_card:
            parts.append(f"with any {kind.in_words(group)}")
        elif clause.moment == "use":
            parts.append("when used")
        elif clause.moment == "discard" or not (parts or tests):
            parts.append(f"each {clause.moment}")
        if len(tests) == 1 and re.fullmatch(r"\([^()]*\)", tests[0]):
            tests = [tests[0][1:-1]]
        if tests:
            parts.append(f"if {' and '.join(tests)}")
        if clause.chance:
            parts.append(self._odds())
        return f"{', '.join(parts)}: {one_of(self._effects(), 'and')}"

    def _card_kind(self) -> CardKind:
        options, rules = self._options, self._rules
        adjectives = [one_of(options.tags)] if options.tags else []
        if options.faces is not None:
            adjectives.append("face" if options.faces else "non-face")
        ranks = [rank_in_words(rules.rank(rank), rules) for rank in options.ranks or ()]
        suits = list(map(rules.suit, options.suits or ()))
        return CardKind(adjectives, one_of(ranks) if ranks else "", suits)

    def _tests(self, kind: CardKind) -> Iterator[str]:
        options = self._options
        if options.hands:
            yield f"the hand is {one_of(map(hand_in_words, options.hands))}"
        if options.sizes:
            verb = {"discard": "discarded", "use": "chosen"}.get(self._clause.moment, "played")
            cards = "card is" if options.sizes == (1,) else "cards are"
            yield f"{one_of(map(str, options.sizes))} {cards} {verb}"
        if compiler := self._clause.formulas.by_option.get("when"):
            yield from Wording(compiler, self._rules).sort_out(compiler.source.tree, kind)
        elif options.when is False:
            yield "false"

    def _odds(self) -> str:
        chance = self._clause.chance
        if chance and chance.needs <= {"counter"} and (odds := self._now(chance.read)) is not None:
            times = "time" if odds.numerator == 1 else "times"
            return f"{odds.numerator} {times} in {odds.denominator}"
        return f"with a chance of {self._amount('chance', self._options.chance or 0)}"

    def _effects(self) -> Iterator[str]:
        options = self._options
        for name in ("points", "mult"):
            if (value := getattr(options, name)) is not None:
                yield self._gain(name, value, name)
        if options.times is not None:
            yield f"×{self._amount('times', options.times)} mult{self._for_now('times')}"
        for fact, value in (options.adjust or {}).items():
            yield self._gain(f"adjust.{fact}", value, _fact_in_words(fact))
        if options.extra is not None:
            yield f"it gains {self._gain('extra', options.extra, 'points')} for good"
        if any((options.change or {}).values()):
            yield f"it {one_of(self._changes(), 'and')} for good"
        if options.counts_as:
            yield f"it counts as {one_of(self._counts_as(), 'and')}"
        if options.repeat is not None:
            times = self._amount("repeat", options.repeat)
            yield "it acts once more" if times == "1" else f"it acts {times} more times"
        yield from (words for name, words in _FIXED_WORDS.items() if getattr(options, name))
        if cards := cards_added(options):
            texts = [self._rules.notation.format_all(self._rules.parse_any(card)) for card in cards]
            yield f"{one_of(texts)} joins the deck"
        if options.gain is not None:
            yield f"you get {one_of(names_in(options.gain))}"
        if options.void is not None:
            yield "the play scores nothing"
        if options.set_counter is not None:
            counting = self._growing(self._growth) if self._growth else None
            yield counting or f"its counter {self._counting(options.set_counter)}"
        if options.retire:
            yield "this rule is used up"

    def _changes(self) -> Iterator[str]:
        changes, rules = changes_in(self._options), self._rules
        if changes.rank is not None:
            yield f"takes the rank {self._rank('change.rank', changes.rank)}"
        if changes.suits is not None:
            yield f"becomes {'/'.join(map(rules.suit, names_in(changes.suits))) or 'suitless'}"
        if changes.add_tags:
            yield f"becomes {one_of(names_in(changes.add_tags), 'and')}"
        if changes.remove_tags:
            yield f"is no longer {one_of(names_in(changes.remove_tags))}"

    def _counts_as(self) -> Iterator[str]:
        counts_as, suit = counts_as_in(self._options), self._rules.suit
        if counts_as.rank is not None:
            yield f"rank {self._rank('counts_as.rank', counts_as.rank)}"
        if counts_as.suits is not None:
            yield (
                one_of(map(suit, names_in(counts_as.suits)), "and")
                if counts_as.suits
                else "no suit"
            )
        if counts_as.add_suits:
            yield f"{one_of(map(suit, names_in(counts_as.add_suits)), 'and')} too"
        if counts_as.wild:
            yield "wild"

    def _rank(self, option: str, rank: int | str) -> str:
        if is_rank_name(rank, self._clause.formulas):
            return rank_in_words(self._rules.rank(rank), self._rules)
        return self._amount(option, rank)

    def _growing(self, growth: _Growth) -> str:
        """What becomes of the amount that the counter stands for."""
        value = self._options.set_counter
        if not isinstance(value, str):
            return f"that becomes {number_in_words(growth.start + growth.step * exact(value or 0))}"
        compiler = self._clause.formulas.by_option["set_counter"]
        tree = compiler.source.tree
        assert isinstance(tree, ast.BinOp)
        term, verb = (
            compiler.term_at(tree.right),
            "grows" if isinstance(tree.op, ast.Add) else "falls",
        )
        if not term.needs and (amount := self._now(term.read)) is not None:
            return f"that {verb} by {number_in_words(growth.step * amount)}"
        amount_in_words = Wording(compiler, self._rules).of(tree.right)
        if growth.step != 1:
            amount_in_words = f"{number_in_words(growth.step)} × ({amount_in_words})"
        return f"that {verb} by {amount_in_words}"

    def _counting(self, value: Computed) -> str:
        if not isinstance(value, str):
            return f"becomes {self._amount('set_counter', value)}"
        compiler = self._clause.formulas.by_option["set_counter"]
        wording, tree, bound = Wording(compiler, self._rules), compiler.source.tree, ""
        match tree:
            case ast.Call(ast.Name("min" | "max" as name), [ast.BinOp() as inner, limit]):
                tree, bound = inner, f", {'up' if name == 'min' else 'down'} to {wording.of(limit)}"
        match tree:
            case ast.BinOp(ast.Name("counter"), ast.Add() | ast.Sub() as sign, step):
                verb = "grows" if isinstance(sign, ast.Add) else "falls"
                return f"{verb} by {wording.of(step)}{bound}"
        return f"becomes {wording.of(compiler.source.tree)}"

    def _gain(self, option: str, value: Computed, noun: str) -> str:
        amount = self._amount(option, value)
        if amount.lstrip("-") == "1":
            noun = _SINGULARS.get(noun, noun)
        return f"{'' if amount.startswith('-') else '+'}{amount} {noun}{self._for_now(option)}"

    def _amount(self, option: str, value: Computed) -> str:
        """As it stands, if that depends on the counter alone."""
        if not isinstance(value, str):
            return number_in_words(exact(value))
        compiler = self._clause.formulas.by_option[option]
        term = compiler.term_at(compiler.source.tree)
        if term.needs <= {"counter"} and (number := self._now(term.read)) is not None:
            is_repeat = option == "repeat"
            return number_in_words(min(max(number // 1, 0), MOST_REPEATS) if is_repeat else number)
        tree, sign = compiler.source.tree, ""
        if isinstance(tree, ast.UnaryOp) and isinstance(tree.op, ast.USub):
            tree, sign = tree.operand, "-"
        return f"{sign}({Wording(compiler, self._rules).of(tree)})"

    def _now(self, read: Reader) -> Amount | None:
        return _with_counter(read, self._counter)

    def _for_now(self, option: str) -> str:
        compiler = self._clause.formulas.by_option.get(option)
        is_counted = compiler and compiler.term_at(compiler.source.tree).needs == {"counter"}
        if not (compiler and is_counted):
            return ""
        tree = compiler.source.tree
        is_told = self._growth or isinstance(tree, ast.Name)
        return " for now" if is_told else f" for now ({Wording(compiler, self._rules).of(tree)})"


def _fact_in_words(fact: str) -> str:
    return _FACTS.get(fact) or fact.replace("_", " ")
