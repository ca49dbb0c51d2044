"""The engine's messages are written for a command line. These say the same for the page."""

import re
from collections.abc import Sequence

from ._vocabulary import FACTS, RUN_FACTS, in_words

_FOR_THE_PAGE = {
    r"Give it with --fact (\S+)=VALUE, or facts=\{.*?\}\.": r"Type \1=… under Facts, on Score.",
    r"`cardscore best` finds": "“Best play” finds",
    r"`cardscore plugins` lists": "“Add a rule” lists",
    r", and --plugins loads a file": "",
    r"`cardscore init --run` writes an example": "The Game screen starts one",
    r"Choose it with `calculator` or --calculator": "Choose it as the calculator",
    r"start a new game, or drop it from a --session file with `[^`]*`": "start a new game",
    r"Declare it with `tags` under \[deck\]": "Add it to the tags under Deck",
    r" or --with \S+": "",
    r" \(--[a-z-]+( [^)]*)?\)": "",
    r" --debug shows where\.": "",
    r"\ba classifier\b": "a rule",
    r"\bclassifier(s?)\b(?! =| must be a list)": r"rule\1",
}
_TEXT = r'"(?:[^"\\]|\\.)*"'
_WHEREABOUTS = (
    rf"(classifier|calculator) {_TEXT}( doesn't fit the calculator {_TEXT})?: ",
    r"clause \d+ of also: ",
    rf'[^"]* = {_TEXT}(, at {_TEXT} \(column \d+\))?: ',
)
_NAMED_FACT = "|".join(name for name in (*FACTS, *RUN_FACTS) if "_" in name)


def plain(message: str) -> str:
    for pattern, words in _FOR_THE_PAGE.items():
        message = re.sub(pattern, words, message)
    return message


def beside_its_field(message: str, place: Sequence[str | int]) -> str:
    """Without the rule, the clause and the key at fault, which the field's position shows."""
    for pattern in _WHEREABOUTS:
        message = re.sub(f"^{pattern}", "", message)
    for start in range(len(place)):
        key = re.escape(".".join(map(str, place[start:])))
        message = re.sub(rf'^({key}|the option "{key}") (?=must|is|has)', "it ", message)
        message = re.sub(rf"^{key}: ", "", message)
    message = plain(message)
    return message[:1].upper() + message[1:]


def about_a_round(message: str, number: int) -> str:
    """A message about one of a game's targets, which doesn't say whose it is."""
    return message.replace("run.targets: each is", f"The target of round {number} must be", 1)


def told(text: str) -> str:
    """A step, a change or a description, in which a fact is no name to type."""
    return re.sub(rf"\b({_NAMED_FACT})\b", lambda found: in_words(found[1]), text)
