"""`cardscore play`: what all games share, solo poker, and a stranger's game."""

import json
import re
from pathlib import Path

import pytest

from cardscore import Engine
from cardscore.games import Table
from cardscore_plugins.poker._play import PlayPoker
from helpers import cli, cli_json, refusal


@pytest.mark.parametrize("game", ["colour", "lucky"])
@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--players=1"], "at least 2 players"),
        (["--players=-3"], "at least 2 players"),
        (["--players=Ann"], "at least 2 players"),
        (["--players=Ann,ann"], "two players have the name"),
        (["--players=Ann,,Ben"], "needs a name"),
        (["--players=99999999999"], "no deck"),
        (["--rounds=40"], "cards"),
        (["--rounds=0"], "not 0"),
    ],
)
def test_a_game_that_cannot_be_played(game, flags, words):
    assert words in refusal("play", game, *flags)


def test_an_unknown_game_or_flag():
    assert 'Did you mean "lucky"?' in refusal("play", "luky")
    assert 'no option "deal"' in refusal("play", "colour", "--deal", "x")


def test_a_deal_in_another_encoding():
    Path("deal").write_text("Иван --> D 5\nAnn --> S 10\n", "cp1251")
    assert cli_json("play", "lucky", "--deal=deal", "--encoding=cp1251")["winners"] == ["Иван"]
    assert "deal: note: this is not UTF-8" in cli("play", "lucky", "--deal=deal").stderr
    assert "deal:1: the byte 0xC8" in refusal("play", "lucky", "--deal=deal", "--encoding=utf-8")
    assert "--encoding goes with --deal" in refusal("play", "lucky", "--encoding=cp1251")


def test_a_config_for_another_game_is_left_aside():
    Path("cardscore.toml").write_text('calculator = "poker"\nclassifiers = ["four-card-hands"]')
    result = cli("play", "lucky")
    assert (result.exit_code, "is not used" in result.stderr) == (0, True)
    Path("cardscore.toml").write_text(
        'calculator = { name = "color-points", points = { red = 0, green = 0, yellow = 0 } }'
    )
    assert len(cli_json("play", "colour")["winners"]) == 2


def test_a_mistake_in_solo_poker_costs_nothing():
    opening = cli("play", "poker", "--seed=1", input="").stdout
    hand = re.search("You hold: (.*)", opening)[1].split()
    absent = next(str(card) for card in Engine().deck if str(card) not in hand)
    mistakes = [
        "zz",
        "",
        absent,
        f"{hand[0]} {hand[0]}",
        " ".join(hand),
        "discard " + " ".join(hand),
    ]
    typed = "\n".join([*mistakes, f"play {hand[0]}"])
    result = cli("play", "poker", "--seed=1", "--rounds=1", "--json", input=typed)
    assert result.stderr.count("Try again") == 6
    assert result.stderr.count(" ".join(hand)) >= 7
    data = json.loads(result.stdout)
    assert (data["rounds"][0]["cards"], data["rounds"][0]["held"]) == (hand[:1], hand[1:])
    assert data["total"] == Engine().score(hand[0]).score


class Bot(Table):
    """Plays and discards its first five cards by turns."""

    def __init__(self, engine):
        super().__init__(engine, seed=3)
        self.hands = []

    def say(self, *parts):
        self.hands += [list(part) for part in parts if not isinstance(part, str)]

    def ask(self, prompt):
        return "discard " * (len(self.hands) % 2) + self.engine.format(self.hands[-1][:5])


def test_solo_poker_draws_back_up_without_repeating_a_card():
    bot = Bot(Engine())
    assert len(PlayPoker(rounds=30).play(bot)["rounds"]) == 30
    assert all(len(set(hand)) == 8 for hand in bot.hands)
    assert len({card for hand in bot.hands[:9] for card in hand}) == 8 + 8 * 5


def test_a_stranger_can_add_a_calculator_a_deck_a_notation_and_a_game(install):
    source = """
        import random
        from dataclasses import dataclass
        from cardscore.games import player_names

        class Pips(Notation):
            def read_word(self, word):
                return [Card(len(word), "die")] if set(word) == {"*"} else []

            def format_face(self, card):
                return "*" * card.rank

        class Dice:
            @hookimpl
            def base_rules(self):
                deck = [Card(n, "die") for n in range(1, 7)]
                return Rules(deck=deck, notation=Pips(), any_copies=True)

            @hookimpl
            def calculate(self, cards):
                return Calculation("roll", {i: card.rank for i, card in enumerate(cards)})

        @dataclass
        class Roll:
            calculator = "dice"
            players: int = 2

            def play(self, table):
                dice = random.Random(table.seed)
                names = player_names(self.players)
                rolls = {n: table.engine.format(dice.choice(table.engine.deck)) for n in names}
                winners = [names[i] for i in table.engine.winners(rolls.values())]
                table.announce(winners)
                return {"winners": winners, "rounds": [rolls]}
    """
    install("dice", "dice = dice:Dice\n[cardscore.games]\nroll = dice:Roll", source)
    data = cli_json("score", "*** *", "--calculator=dice", "--with=short-play-bonus")
    assert (data["score"], data["cards"]) == (24, ["***", "*"])
    assert cli_json("odds", "--calculator=dice", "--size=1")["mean"] == 3.5
    game = cli_json("play", "roll", "--players=3", "--seed=1")
    rolls = game["rounds"][0]
    assert game["winners"] == [name for name in rolls if rolls[name] == max(rolls.values())]
