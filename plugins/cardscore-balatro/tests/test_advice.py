import copy
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from cardscore import Engine, InputError, catalogue
from cardscore.cli import main
from cardscore_balatro import advise, import_state

PATH = Path(__file__).with_name("state.json")
STATE = json.loads(PATH.read_text())
SHORT_KEYS = """
    j_joker j_jolly j_8_ball j_idol j_duo j_gluttenous_joker j_stencil j_ring_master j_oops j_caino
    j_selzer j_stone j_ticket j_wee j_burnt j_drivers_license j_mr_bones j_riff_raff j_cloud_9
"""


def state_with(*jokers, boss=None, **changes):
    state = copy.deepcopy(STATE) | changes
    state["jokers"]["cards"] = [
        {"key": joker} if isinstance(joker, str) else joker for joker in jokers
    ]
    if boss:
        state["blinds"] = {"boss": {"status": "CURRENT", "score": 600, **boss}}
    return state


def test_the_command_gives_the_play_the_order_the_discard_and_the_chance():
    result = CliRunner().invoke(
        main, ["balatro", "advise", str(PATH), "--json", "--samples=20", "--seed=2"]
    )
    data = json.loads(result.stdout)
    # A pair of aces is (32 + 40 for Bull) × 2, and The Duo doubles that, or with Blueprint twice.
    assert (data["play"]["cards"], data["play"]["indexes"], data["play"]["score"]) == (
        ["AH", "AS"],
        [0, 5],
        288,
    )
    assert (data["order"][-2:], data["play_in_order"]["score"]) == (
        ["balatro.blueprint", "balatro.the-duo"],
        576,
    )
    assert data["discard"]["keep"][:4] == ["AH", "KH", "9H", "5H"]
    assert data["interval"][0] < data["win_rate"] < data["interval"][1]


def test_the_last_play_either_wins_or_does_not():
    for total, chance in ((7500 - 64, 1), (7500 - 65, 0)):
        state = state_with(round={"hands_left": 1, "discards_left": 0, "chips": total})
        advice = advise(state, samples=5)
        assert (advice.outlook.win_rate, advice.discard) == (chance, None)


def test_both_spellings_give_one_config():
    configs = []
    for glass, holo, red, deck, boss in (
        ("GLASS", "HOLO", "RED", "PLASMA", {"name": "The Ox"}),
        ("m_glass", "e_holo", "Red", "b_plasma", {"key": "bl_ox"}),
    ):
        joker = {
            "key": "j_hologram",
            "modifier": {"edition": holo, "enhancement": "X"},
            "value": {"effect": "0.25 each (Currently X1.75 Mult)"},
        }
        ice = {
            "key": "j_ice_cream",
            "value": {"effect": "+85 Chips -5 for each"},
            "state": {"debuff": True},
        }
        state = state_with(
            joker,
            ice,
            boss=boss,
            deck=deck,
            used_vouchers={"v_observatory": True},
            consumables={"cards": [{"key": "c_mars"}]},
        )
        state["hand"]["cards"][0]["modifier"] = {"enhancement": glass, "edition": holo, "seal": red}
        configs.append(import_state({"jsonrpc": "2.0", "result": state}).config)
    assert configs[0] == configs[1]
    assert configs[0]["deck"]["cards"].startswith("AH:glass:holographic:red-seal KH")
    assert configs[0]["classifiers"] == [
        {"name": "balatro.hologram", "edition": "holographic", "counter": 1.75},
        {"name": "balatro.ice-cream", "debuffed": True, "counter": 85}, "balatro.the-ox",
        "balatro.plasma-deck", {"name": "balatro.observatory", "planets": {"four-of-a-kind": 1}},
    ]  # fmt: skip


def test_the_jokers_keys_and_every_boss():
    assert len(import_state(state_with(*SHORT_KEYS.split())).engine.plugins) == 1 + 19 + 1
    bosses = [about.name for about in catalogue.plugins() if about.description.startswith("Boss")]
    assert len(bosses) == 28
    for name in bosses:
        state = state_with(boss={"name": name[8:].replace("-", " ").title()})
        for card in state["hand"]["cards"]:
            card["state"] = {"debuff": True}
        assert import_state(state).engine.plugins[1].id == name


def test_it_says_what_the_state_does_not_tell():
    position = import_state(
        state_with("j_runner", "j_ancient", "j_hiker", boss={"name": "The Head"})
    )
    for words in ("counter of runner", "suit of ancient-joker", "Hiker", "turned off"):
        assert words in " ".join(position.unknown)
    assert position.engine.score("KH").score == 15


def test_the_written_config_scores_alike(tmp_path):
    config = tmp_path / "position.toml"
    config.write_text(CliRunner().invoke(main, ["balatro", "import", str(PATH)]).stdout, "utf-8")
    assert Engine.from_config(config).score("AH AS", facts={"money": 20}).score == 288
    assert (
        "already exists"
        in CliRunner().invoke(main, ["balatro", "import", str(PATH), "-o", str(config)]).stderr
    )


@pytest.mark.parametrize(
    ("state", "words"),
    [
        (state_with("j_cry_dropshot"), r'jokers\.cards\[0\]\.key is "j_cry_dropshot".*mod'),
        (state_with(boss={"name": "The Clock"}), "The Clock"),
        (state_with(money="many"), "money must be a whole number"),
        (
            state_with(hand={"cards": [{"value": {"rank": "Z", "suit": "H"}}]}),
            r"hand\.cards\[0\]\.value\.rank",
        ),
        (state_with(round={}), r"lacks round\.hands_left"),
        (state_with(hand={"cards": []}), "no hand to play"),
        ({"state": "MENU"}, "lacks hand"),
    ],
)
def test_a_bad_state(state, words):
    with pytest.raises(InputError, match=words):
        advise(state)


def test_any_damaged_field_is_an_input_error_or_harmless():
    def paths(node, path=()):
        children = (
            node.items()
            if isinstance(node, dict)
            else enumerate(node[:1])
            if isinstance(node, list)
            else ()
        )
        for key, child in children:
            yield (*path, key)
            yield from paths(child, (*path, key))

    refused = 0
    for *parents, last in paths(STATE):
        for junk in ("x", -1, [7]):
            state = node = copy.deepcopy(STATE)
            for key in parents:
                node = node[key]
            node[last] = junk
            try:
                import_state(state)
            except InputError:
                refused += 1
    assert refused > 100
