"""What a written rule may name, for the page to offer."""

import re
from typing import Any

from cardscore import Engine

from ._faces import faces

WORDS = {
    "hand": "the hand's name",
    "contains": "every hand that the play holds",
    "size": "the number of cards",
    "times_played": "how often this hand has been played",
    "rank": "the card's rank; an ace is 1",
    "high_rank": "the card's rank; an ace is 14",
    "value": "the card's points",
    "suits": "the card's suits",
    "tags": "the card's tags",
    "is_face": "whether it is a face card",
    "is_first": "whether it is the first card to score",
    "is_last": "whether it is the last card to score",
    "ace": "1",
    "jack": "11",
    "queen": "12",
    "king": "13",
    "played": "the played cards",
    "scoring": "the scoring cards",
    "held": "the held cards",
    "discarded": "the discarded cards",
    "chosen": "the cards that a consumable is used on",
    "deck": "the whole deck",
    "points": "the points so far",
    "mult": "the multiplier so far",
    "counter": "this rule's own number",
    "last_hand": "the hand played last in this round",
    "won": "whether the round is won",
    "count(": "how many cards, or how many pass a test",
    "total(": "a sum over cards",
    "lowest(": "the least over cards",
    "highest(": "the most over cards",
    "distinct(": "how many different values",
    "same(": "whether the cards all have one value",
    "groups(": "how many cards share each value",
    "run(": "the longest row of consecutive values",
    "min(": "the least of some numbers",
    "max(": "the most of some numbers",
    "floor(": "rounded down",
    "abs(": "without its sign",
}
FACTS = {
    "money": "money",
    "target": "the target",
    "hand_size": "cards in the hand",
    "hands_left": "plays left",
    "discards_left": "discards left",
    "hands_played": "plays made",
    "discards_used": "discards made",
    "round_hands": "the hands played in this round",
}
RUN_FACTS = {
    "slots": "slots for items",
    "offers": "offers in the shop",
    "reroll_price": "the price of a reroll",
    "round_number": "the round's number",
    "item_count": "items held",
    "is_boss": "whether the round has a boss",
    "deck_size": "cards in the deck",
    "pile_size": "cards still to be drawn",
}
KINDS_OF_FACT: dict[str, type] = dict.fromkeys(("money", *RUN_FACTS), float) | {"is_boss": bool}
"""Of those that a game may supply, beside a round's own."""


def in_words(fact: str) -> str:
    return (FACTS | RUN_FACTS).get(fact, fact.replace("_", " "))


def of(engine: Engine, is_a_run: bool) -> dict[str, Any]:
    """Each rank comes with its label."""
    examples = {card.rank: card for card in engine.deck if card.rank is not None}
    labels = [face["rank"] for face in faces(engine, examples.values())]
    facts = [*FACTS, *(RUN_FACTS if is_a_run else ()), *engine.rules.facts]
    return {
        "ranks": [
            {"rank": rank, "label": text} for rank, text in zip(examples, labels, strict=True)
        ],
        "suits": list(engine.rules.notation.suits),
        "words": WORDS,
        "fact_words": {fact: in_words(fact) for fact in facts},
    }


def told(text: str) -> str:
    """A step, a change or a description, with each fact in words and not as a name to type."""
    names = "|".join(name for name in (*FACTS, *RUN_FACTS) if "_" in name)
    return re.sub(rf"\b({names})\b", lambda found: in_words(found[1]), text)


def for_a_player(text: str) -> str:
    """`told`, and without the words of those who write rules."""
    return re.sub(r"\bcounter\b", "tally", told(re.sub(r"\bthe fact (?=\w)", "", text)))
