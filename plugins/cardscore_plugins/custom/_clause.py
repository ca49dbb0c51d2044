"""One clause of a rule, ready to act."""

from collections.abc import Iterable, Iterator

from cardscore_core import Card, Effect, Rules

from ..formulas._names import CONSTANTS, OF_A_CARD, OF_A_SCORING_CARD, RUNNING, Vocabulary
from ..formulas._terms import Scope
from ._conditions import check_condition, condition_of
from ._effects import chance_of, check_effects, effects_of
from ._formulas import Formulas
from ._lasting import check_counts_as, modifier_of
from ._options import MODIFYING, Options, given
from ._triggers import TRIGGERS, check_for_each_card, check_moment


class Clause:
    def __init__(self, options: Options, vocabulary: Vocabulary) -> None:
        self.options, self.moment = options, options.on or "play"
        self.formulas = formulas = Formulas(vocabulary)
        check_moment(options, self.moment)
        self.condition = condition_of(options, formulas)
        effects = list(effects_of(options, formulas))
        self.chance = None if options.chance is None else chance_of(options.chance, formulas)
        self.new_counter = None
        if options.set_counter is not None:
            self.new_counter = formulas.amount("set_counter", options.set_counter)
        self.sets_state = options.retire or self.new_counter is not None
        self.makers = [effect.read for effect in effects]
        """Each gives one effect, or None."""

        self.modifier = modifier_of(options, formulas) if given(options, *MODIFYING) else None
        """Gives a matching card as it counts, for a clause that does that."""
        terms = filter(
            None, [self.condition, self.modifier, *effects, self.chance, self.new_counter]
        )
        self._place(frozenset().union(*(term.needs for term in terms)))
        self._check_names()

    def _place(self, needs: frozenset[str]) -> None:
        """Find its hook, and the keys of the scope that the hook must supply."""
        options, trigger = self.options, TRIGGERS[self.moment]
        is_about_a_card = "card" in needs or self.moment in ("held", "add", "remove")
        self.is_per_card = options.per == "card" if options.per else is_about_a_card
        self.needs_any_card = is_about_a_card and not self.is_per_card
        """Whether it acts once, if any of the moment's cards meets its condition."""
        self.goes_through_cards, self._cards = False, trigger.cards
        """Whether its hook is asked once, so that the clause must try each card itself."""
        if self.modifier:
            self.hook, self.needs = "preprocess_card", needs
        elif self.is_per_card and trigger.card_hook:
            self.hook, self.needs = trigger.card_hook, needs | {"card"}
        elif self.is_per_card or self.needs_any_card:
            self.hook, self.needs = trigger.hook, (needs - {"card", "index"}) | {trigger.argument}
            self.goes_through_cards = True
        else:
            self.hook, self.needs = trigger.hook, needs

    def _check_names(self) -> None:
        refuse, numbers = self.formulas.refuse, self.formulas.vocabulary.numbers
        if self.modifier:
            known = {*OF_A_CARD, *CONSTANTS, *numbers}
            problem = (
                f"{given(self.options, *MODIFYING)[0]} goes by the card alone, and not by {{}}"
            )
            refuse(lambda name: name not in known, problem)
        elif not self.is_per_card:
            problem = (
                'there is no card here, as per = "hand". '
                "Leave that out, or go over the cards, as in total(scoring, {})"
            )
            refuse({*OF_A_CARD, *OF_A_SCORING_CARD}.__contains__, problem, but="when")
        else:
            check_for_each_card(self.options, self.moment)
            if not self.goes_through_cards:
                problem = "the running {} is known at the start and once for the hand, not per card"
                refuse(RUNNING.__contains__, problem)

    def check(self, rules: Rules) -> None:
        check_condition(self.options, rules)
        check_effects(self.options, self.formulas, rules)
        if self.options.counts_as:
            check_counts_as(self.options, self.formulas, rules)
        self.formulas.check(rules)

    def occasions(self, scope: Scope) -> Iterable[Card | None]:
        """Each card that it acts for, or None for acting once."""
        if self.goes_through_cards:
            return self._matching(scope)
        card = scope.get("card")
        return (card,) if self.condition.read(scope, card) else ()

    def _matching(self, scope: Scope) -> Iterator[Card]:
        """The scope moves along with the cards."""
        holds = self.condition.read
        for index, card in self._cards(scope):
            scope["index"] = scope["place"] = index
            if (self.moment == "use" or not card.is_disabled) and holds(scope, card):
                yield card
                if self.needs_any_card:
                    return

    def effects(self, scope: Scope, card: Card | None) -> list[Effect]:
        effects = []
        for make in self.makers:
            if (effect := make(scope, card)) is not None:
                effects.append(effect)
        return effects
