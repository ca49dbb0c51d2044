"""From a state's jokers to the entries of a config."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from cardscore import catalogue

from ._rules import HAND_NAMES
from ._state import Node

_IRREGULAR = {
    "gluttenous_joker": "gluttonous-joker", "stencil": "joker-stencil",
    "ceremonial": "ceremonial-dagger", "chaos": "chaos-the-clown",
    "delayed_grat": "delayed-gratification", "business": "business-card",
    "todo_list": "to-do-list", "gift": "gift-card", "mail": "mail-in-rebate",
    "baseball": "baseball-card", "trading": "trading-card", "flash": "flash-card",
    "trousers": "spare-trousers", "selzer": "seltzer", "smiley": "smiley-face",
    "ticket": "golden-ticket", "ring_master": "showman", "oops": "oops-all-6s", "caino": "canio",
}  # fmt: skip
EDITIONS = {
    "foil": "foil",
    "holo": "holographic",
    "polychrome": "polychrome",
    "negative": "negative",
}

_NUMBER = r"(\d[\d,]*(?:\.\d+)?(?:e\+?\d{1,3})?)"
_BY_FIRST_NUMBER = {"ice-cream", "popcorn", "ramen", "seltzer", "turtle-bean", "rocket"}
_BY_POINTS = {"ice-cream", "runner", "square-joker", "wee-joker", "castle", "stone-joker"}
_BY_MULT = {
    "green-joker",
    "ride-the-bus",
    "spare-trousers",
    "popcorn",
    "red-card",
    "flash-card",
    "ceremonial-dagger",
    "swashbuckler",
    "fortune-teller",
    "erosion",
}
_READ_THE_DECK = {"steel-joker", "stone-joker", "erosion"}
# Blue Joker reads the pile. The others accept a counter, and make no use of it.
_NEED_NO_COUNTER = {"blue-joker", "dna", "hiker", "midas-mask"}
_SUITS = r"\b(club|diamond|heart|spade)s?\b"
_RANKS = r"(ace|king|queen|jack|10|[2-9])"
# Stand-ins of the same rarity, for a joker whose target the state doesn't give.
_WITHOUT_TARGET = {"ancient-joker": "invisible-joker", "the-idol": "showman"}


def joker_entries(state: Node, unknown: list[str]) -> Iterator[dict[str, Any]]:
    """`unknown` gets what the state doesn't tell."""
    seen = Counter[str]()
    for card in _as_seen(list(state.part("jokers").cards())):
        name, option_names = _identify(card)
        seen[name] += 1
        entry: dict[str, Any] = {"name": f"balatro.{name}"}
        if seen[name] > 1:
            entry["id"] = f"balatro.{name}-{seen[name]}"
        modifier = card.part("modifier")
        if edition := modifier.word("edition", "e_"):
            if edition not in EDITIONS:
                raise modifier.unknown("edition", "edition")
            entry["edition"] = EDITIONS[edition]
        if card.part("state").get("debuff", bool, False):
            entry["debuffed"] = True
        options = _options(name, option_names, card, state.part("round"))
        missing = [option for option, value in options.items() if value is None]
        if missing:
            then = "its default is used" if "counter" in missing else "it matches nothing"
            if name in _READ_THE_DECK:
                then = "it reads the cards in the hand and the pile"
            unknown.append(f"the {' and '.join(missing)} of {name}, so {then}")
        if missing and name in _WITHOUT_TARGET:
            yield {"id": entry["name"]} | entry | {"name": f"balatro.{_WITHOUT_TARGET[name]}"}
        else:
            yield entry | {option: value for option, value in options.items() if value is not None}


def _as_seen(jokers: list[Node]) -> list[Node]:
    """A player knows which jokers lie face down, but not their order, so those are sorted."""

    def key(joker: Node) -> str:
        return repr([joker.data.get(part) for part in ("key", "modifier", "value", "state")])

    hidden = iter(sorted((joker for joker in jokers if joker.is_hidden), key=key))
    return [next(hidden) if joker.is_hidden else joker for joker in jokers]


def _identify(card: Node) -> tuple[str, set[str]]:
    key = card.get("key", str)
    bare = key.removeprefix("j_")
    plain = _IRREGULAR.get(bare, bare.replace("_", "-"))
    for name in (plain, f"{plain}-joker", f"the-{plain}") if key.startswith("j_") else ():
        about = catalogue.about(f"balatro.{name}")
        if about and "edition" in (names := {option.name for option in about.options}):
            return name, names
    raise card.unknown("key", "joker")


def _options(name: str, names: set[str], card: Node, this_round: Node) -> dict[str, Any]:
    """Each option that matters, or None for one that the state doesn't tell."""
    value = card.part("value")
    text, ability = value.get("effect", str, "")[:2000].lower(), value.part("ability")
    options: dict[str, Any] = {}
    if "counter" in names and name not in _NEED_NO_COUNTER:
        options["counter"] = _counter(name, text, ability)
    if name == "loyalty-card":
        left = ability.get("loyalty_remaining", int, None)
        told = True if "active" in text else False if "remaining" in text else None
        options["active"] = told if left is None else left == 0
    elif name == "drivers-license":
        enhanced = ability.get("driver_tally", int, None) or _number_after("currently", text)
        options["active"] = None if enhanced is None else enhanced >= 16
    elif name == "yorick" and (left := re.search(r"\[(\d\d?)\]", text)):
        options["discarded"] = (23 - int(left[1])) % 23
    elif name == "ancient-joker":
        options["suit"] = this_round.get("ancient_suit", str, None) or _first(_SUITS, text)
    elif name == "the-idol":
        idol = this_round.part("idol_card")
        options["rank"] = idol.data.get("rank") or _first(rf"\b{_RANKS} of\b", text)
        options["suit"] = idol.get("suit", str, None) or _first(_SUITS, text)
    elif name == "castle":
        options["suit"] = _first(_SUITS, text)
    elif name == "mail-in-rebate":
        options["rank"] = _first(rf"discarded {_RANKS}\b", text)
    elif name == "to-do-list":
        hands = sorted(HAND_NAMES, key=len, reverse=True)
        options["hand"] = next((hand for hand in hands if hand.replace("-", " ") in text), None)
    return options


def _counter(name: str, text: str, ability: Node) -> int | float | None:
    shown = _number_after("currently", text)
    if shown is None and name in _BY_FIRST_NUMBER:
        shown = _number_after("", text)
    if shown is not None or name in (
        "steel-joker",
        "seltzer",
        "turtle-bean",
        "rocket",
        "satellite",
    ):
        return shown
    given = ability.data.get(
        "chips" if name in _BY_POINTS else "mult" if name in _BY_MULT else "x_mult"
    )
    return given if type(given) in (int, float) else None


def _number_after(word: str, text: str) -> int | float | None:
    found = _first(rf"{word}[\s:+x×$]{{0,9}}{_NUMBER}", text)
    if found is None:
        return None
    number = float(found.replace(",", ""))
    return int(number) if number.is_integer() else number


def _first(pattern: str, text: str) -> str | None:
    found = re.search(pattern, text)
    return found[1] if found else None
