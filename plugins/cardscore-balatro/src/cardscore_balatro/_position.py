"""A balatrobot game state as a config and a position."""

import os
import re
import shlex
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from cardscore import Card, Engine, InputError, PlayingCards, catalogue
from cardscore.files import config_to_toml
from cardscore.rounds import PlayerView

from ._bosses import Boss
from ._hidden import BLANK, Deals
from ._rules import HAND_NAMES, TAGS
from ._state import Node
from ._state_jokers import EDITIONS, joker_entries
from ._targets import target_when_off

State = str | os.PathLike[str] | Mapping[str, Any]

_NOTATION = PlayingCards()
_PLANETS = {
    "c_pluto": "high-card", "c_mercury": "pair", "c_uranus": "two-pair",
    "c_venus": "three-of-a-kind", "c_saturn": "straight", "c_jupiter": "flush",
    "c_earth": "full-house", "c_mars": "four-of-a-kind", "c_neptune": "straight-flush",
    "c_planet_x": "five-of-a-kind", "c_ceres": "flush-house", "c_eris": "flush-five",
}  # fmt: skip
_FINAL_BOSSES = {
    "leaf": "verdant-leaf", "heart": "crimson-heart", "acorn": "amber-acorn",
    "bell": "cerulean-bell", "vessel": "violet-vessel",
}  # fmt: skip
_OTHER_DECKS = (
    "green",
    "yellow",
    "magic",
    "nebula",
    "ghost",
    "zodiac",
    "anaglyph",
    "challenge",
    "erratic",
)
_ENHANCEMENT_POINTS = {"bonus": 30, "stone": 50}
_MOST_HANDS_IN_A_ROUND = 5_000


@dataclass(frozen=True)
class Position:
    config: dict[str, Any]
    """The levels, the jokers, the boss, the deck, and the cards in the hand and the pile."""
    view: PlayerView
    unknown: tuple[str, ...]
    """What the state didn't tell."""
    forced: Card | None = None
    """The card that Cerulean Bell forces."""
    hidden_jokers: tuple[int, ...] = ()
    """The places of the face-down jokers, whose real order is not known."""

    @property
    def deals(self) -> Deals:
        """The positions that this one may be, given what lies face down."""
        entries = [e if isinstance(e, dict) else {"name": e} for e in self.config["classifiers"]]
        is_mark = {"name": "balatro.the-mark"} in entries
        return Deals(self.view, is_mark, tuple(entries), self.hidden_jokers)

    @property
    def engine(self) -> Engine:
        return self.view.engine

    def to_toml(self) -> str:
        """The config, with what a config can't hold as flags in a comment."""
        import json

        view = self.view
        flags = [f"--fact {shlex.quote(f'{k}={json.dumps(v)}')}" for k, v in view.facts.items()]
        flags += [f"--history {hand}={count}" for hand, count in view.history.items()]
        hand = shlex.quote(self.engine.format(view.hand))
        lines = ["A Balatro position. With this config, its best play is:"]
        lines += [f"  cardscore best {hand} --reorder {' '.join(flags)}"]
        lines += [f"The state doesn't tell {text}." for text in self.unknown]
        return "".join(f"# {line}\n" for line in lines) + "\n" + config_to_toml(self.config)


def import_state(state: State) -> Position:
    """Read a balatrobot game state, in either spelling, from a JSON file or as data."""
    try:
        return _position(Node.of(state))
    except InputError as error:
        if isinstance(state, Mapping) or str(state) in str(error):
            raise
        raise error.at(str(state)) from error


def _position(state: Node) -> Position:
    unknown: list[str] = []
    held = list(state.part("hand", required=True).cards())
    undrawn = list(state.part("cards").cards())
    hand = tuple(BLANK if node.is_hidden else _card(node) for node in held)
    face_up = tuple(card for card in hand if card is not BLANK)
    face_down = [node for node in held if node.is_hidden]
    # The real order would be cheating, and so would knowing which of these are in the hand.
    unseen = tuple(sorted(map(_card, undrawn + face_down), key=str))
    forced = next(
        (
            c
            for c, n in zip(hand, held, strict=True)
            if n.part("state").get("highlight", bool, False)
        ),
        None,
    )
    if "cards" not in state.data:
        unknown.append("the draw pile, so nothing can be drawn")
    if face_down:
        unknown.append("a player what lies face down, so each ?? may be any unseen card")
    hidden_jokers = tuple(
        p for p, node in enumerate(state.part("jokers").cards()) if node.is_hidden
    )
    if hidden_jokers:
        unknown.append("a player the order of the face-down jokers, so it may be any")
    levels, history, this_round = _hands(state, unknown)
    blind = _current_blind(state)
    jokers = list(joker_entries(state, unknown))
    has_chicot = any(e["name"] == "balatro.chicot" and not e.get("debuffed") for e in jokers)
    boss = _boss(state, blind, forced, [] if has_chicot else unknown)  # Nothing of it matters then.
    has_hiker = any(entry["name"] == "balatro.hiker" for entry in jokers)
    if has_hiker and all(_hiker_points(node) is None for node in held + undrawn):
        unknown.append("the points that Hiker has added to cards, so they count as 0")
    config: dict[str, Any] = {
        "calculator": {"name": "balatro", "levels": levels} if levels else "balatro",
        "classifiers": [e if len(e) > 1 else e["name"] for e in (*jokers, *boss, *_others(state))],
    }
    if face_up + unseen:
        config["deck"] = {"cards": " ".join(map(_NOTATION.format, face_up + unseen))}
    engine = Engine.from_config(config)
    if boss and not has_chicot and _is_turned_off(boss[0], face_up):
        config["classifiers"].pop(len(jokers))
        engine = Engine.from_config(config)
        unknown.append(f"why {boss[0]['name']} debuffs no card, so it is taken as turned off")
    facts = _facts(state, blind, len(hand), len(undrawn), this_round, unknown)
    if boss:
        name = boss[0]["name"].removeprefix("balatro.")
        facts["target"] = _boss_target(state, name, facts["target"], has_chicot, unknown)
    is_forced = boss and "card" in boss[0] and not has_chicot
    total = state.part("round").get("chips", int, 0)
    view = PlayerView(engine, hand, unseen, total, facts, history)
    return Position(config, view, tuple(unknown), forced if is_forced else None, hidden_jokers)


def _card(node: Node) -> Card:
    value, modifier = node.part("value"), node.part("modifier")
    suit_in_key, _, rank_in_key = node.get("key", str, "").partition("_")
    rank = _NOTATION.read_rank(str(value.data.get("rank") or rank_in_key).lower())
    suit = _NOTATION.read_suit(str(value.data.get("suit") or suit_in_key).lower())
    if rank is None or suit is None:
        raise value.unknown(*(("rank", "rank") if rank is None else ("suit", "suit")))
    enhancement, edition, seal = (
        modifier.word("enhancement", "m_"),
        modifier.word("edition", "e_"),
        modifier.word("seal", ""),
    )
    tags = ["debuffed"] if node.part("state").get("debuff", bool, False) else []
    for key, tag in (
        ("enhancement", enhancement),
        ("edition", EDITIONS.get(edition or "", edition)),
        ("seal", seal and f"{seal}-seal"),
    ):
        if tag and tag not in TAGS[key] and tag not in ("negative", "c_base"):
            raise modifier.unknown(key, key)
        tags += [tag] if tag in TAGS[key] else []
    return Card(rank, suit, tags, extra=_hiker_points(node) or 0)


def _hiker_points(card: Node) -> int | None:
    """The points that a card has gained for good, or None if the state doesn't tell."""
    value = card.part("value")
    given: int | None = value.get("perma_bonus", int, None)
    if given is not None:
        return given
    text = " ".join(value.get("effect", str, "")[:2000].lower().replace(",", "").split())
    enhancement = card.part("modifier").word("enhancement", "m_")
    found = re.search(r"\+ ?(\d+) ?extra chips", text)
    if found is None and enhancement == "stone":
        found = re.search(r"\+ ?(\d+) ?chips", text)
    if found is None:
        return 0 if re.search(r"\d ?chips", text) else None
    # The game shows one sum for these points and those of the enhancement.
    shown, own = int(found[1]), _ENHANCEMENT_POINTS.get(enhancement or "", 0)
    return shown - own if shown >= own else shown


def _hands(state: Node, unknown: list[str]) -> tuple[dict[str, int], dict[str, int], list[str]]:
    """The levels above 1, the history, and the hands of this round."""
    hands, levels, history, this_round = state.part("hands"), {}, {}, Counter[str]()
    if not hands.data:
        unknown.append("the hands' levels and counts, so they are 1 and 0")
    for title in hands.data:
        name, hand = _hand_name(title), hands.part(title)
        if name not in HAND_NAMES:
            raise InputError(f'hands has "{title[:60]}", which is no hand of the base game')
        if (level := hand.count("level", 1)) > 1:
            levels[name] = level
        if played := hand.count("played", 0):
            history[name] = played
        this_round[name] = hand.count("played_this_round", 0)
    if this_round.total() > _MOST_HANDS_IN_A_ROUND:
        raise InputError(f"a round has at most {_MOST_HANDS_IN_A_ROUND:,} plays")
    return levels, history, [name for name, count in this_round.most_common() for _ in range(count)]


def _hand_name(title: str) -> str:
    return "-".join(title.lower().split())


def _current_blind(state: Node) -> Node | None:
    blinds = [state.part("blinds").part(name) for name in ("small", "big", "boss")]
    return next((blind for blind in blinds if blind.word("status", "") == "current"), None)


def _boss(
    state: Node, blind: Node | None, forced: Card | None, unknown: list[str]
) -> list[dict[str, Any]]:
    if blind is None or not blind.path.endswith("boss"):
        return []
    key = blind.word("key", "bl_") or ""
    by_key = _FINAL_BOSSES.get(key.removeprefix("final_"), f"the-{key}")
    for name in (by_key, re.sub(r"\W+", "-", blind.get("name", str, "").lower())):
        about = catalogue.about(f"balatro.{name}")
        if about and about.description.startswith("Boss"):
            break
    else:
        raise blind.unknown("name" if "name" in blind.data else "key", "boss")
    entry: dict[str, Any] = {"name": f"balatro.{name}"}
    if name == "the-ox":
        this_round = state.part("round")
        hand = this_round.get("most_played_hand", str, None) or this_round.get(
            "most_played_poker_hand", str, None
        )
        if hand:
            entry["hand"] = _hand_name(hand)
        else:
            unknown.append("The Ox's hand, so the most played one is used")
    elif name == "cerulean-bell" and forced:
        entry["card"] = _NOTATION.format(forced)
    elif name == "the-mouth" and state.part("round").count("hands_played", 0) > 1:
        unknown.append("which hand came first this round, so The Mouth allows the most played one")
    return [entry]


def _boss_target(state: Node, boss: str, reported: int, is_off: bool, unknown: list[str]) -> int:
    """balatrobot reports a raised target even after the boss is turned off."""
    lowered = target_when_off(boss, reported)
    small = state.part("blinds").part("small").count("score", 0)
    if lowered == reported or reported == 2 * small:  # It is not raised.
        return reported
    if is_off:
        return lowered
    unknown.append(
        f"whether a sold Luchador has turned {boss} off, "
        f"so the target is {reported:,} and not {lowered:,}"
    )
    return reported


def _is_turned_off(boss: dict[str, Any], hand: tuple[Card, ...]) -> bool:
    """Nothing says that Luchador has been sold, but a card that is not debuffed shows it."""
    engine = Engine([boss], calculator="balatro")
    piece = engine.plugins[1].plugin
    if not (isinstance(piece, Boss) and piece._debuffs_cards):
        return False
    spared = [card for card in hand if "debuffed" not in card.tags]
    return any(
        step.after and step.after.is_disabled
        for card in spared
        for step in engine.score([card]).steps
    )


def _others(state: Node) -> list[dict[str, Any]]:
    """The deck and Observatory."""
    entries: list[dict[str, Any]] = []
    deck = state.word("deck", "b_")
    if deck and catalogue.about(f"balatro.{deck}-deck") and deck not in _OTHER_DECKS:
        entries.append({"name": f"balatro.{deck}-deck"})
    elif deck and deck not in _OTHER_DECKS:
        raise state.unknown("deck", "deck")
    vouchers = state.data.get("used_vouchers")
    if isinstance(vouchers, list | Mapping) and "v_observatory" in vouchers:
        keys = [card.get("key", str) for card in state.part("consumables").cards()]
        planets = Counter(_PLANETS[key] for key in keys if key in _PLANETS)
        entries.append({"name": "balatro.observatory", "planets": dict(planets)})
    return entries


def _facts(
    state: Node, blind: Node | None, hand: int, pile: int, hands: list[str], unknown: list[str]
) -> dict[str, Any]:
    this_round = state.part("round", required=True)
    facts = {
        "money": state.get("money", int, 0),
        "joker_slots": state.part("jokers").count("limit", 5),
        "hand_size": state.part("hand").count("limit", hand),
        "hands_left": this_round.count("hands_left"),
        "discards_left": this_round.count("discards_left"),
        "hands_played": this_round.count("hands_played", len(hands)),
        "discards_used": this_round.count("discards_used", 0),
        "round_hands": hands,
        "pile_size": pile,
    }
    if "money" not in state.data:
        unknown.append("the money, so it is 0")
    if blind:
        facts["target"] = blind.count("score", least=1)
    else:
        unknown.append("the current blind, so there is no target")
    return facts
