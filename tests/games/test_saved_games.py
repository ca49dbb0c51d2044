"""`play poker --save`: no move is lost, or rescored in silence."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

from cardscore import Engine, SessionError
from cardscore.games import Table
from cardscore.rounds import Round
from cardscore_plugins.poker._play import PlayPoker
from helpers import COMMAND, DATA, cli, cli_json, refusal, run

PLAY = "play", "poker", "--save=g.json"
SAVE = Path("g.json")
BONUS = "--with=face-bonus:points=300"
RULE = """
from cardscore import Points, hookimpl
open("loaded", "w").close()
@hookimpl
def postprocess_hand(): return Points(1000)
"""


def begin(*flags):
    """A game of kings alone, in which one is played."""
    Path("kings.toml").write_text('[deck]\nranks = ["K"]\ncopies = 4')
    return cli_json(*PLAY, "--config=kings.toml", *flags, input="1")


def last_score(*flags):
    return cli_json(*PLAY, *flags, input="1")["rounds"][-1]["score"]


def plays_in(path):
    return len(Round.load(path, Engine()).log)


class Overtaken(Table):
    """While it waits at its first prompt, another terminal makes three plays."""

    def __init__(self, *typed):
        super().__init__(Engine())
        self.typed, self.theirs = list(typed), None

    def ask(self, prompt):
        if self.theirs is None:
            cli(*PLAY, input="1\n1\n1")
            self.theirs = SAVE.read_bytes()
        return self.typed.pop(0) if self.typed else None


def test_a_command_that_changes_nothing_writes_nothing(capsys):
    table = Overtaken("help", "hint", "zz", "quit")
    PlayPoker(save="g.json").play(table)
    assert (SAVE.read_bytes(), plays_in(SAVE)) == (table.theirs, 3)
    assert "g.json has changed since" in capsys.readouterr().out
    assert not list(Path().glob("*conflict*"))


@pytest.mark.parametrize("move", ["1 2", "discard 1"])
def test_a_stale_writer_is_refused_and_both_games_are_kept(move):
    Path("g.conflict-1.json").write_text("an earlier one")
    table = Overtaken(move)
    with pytest.raises(SessionError, match=r"another terminal.*kept in g\.conflict-2\.json"):
        PlayPoker(save="g.json").play(table)
    assert (SAVE.read_bytes(), plays_in("g.conflict-2.json")) == (table.theirs, 1)
    assert "Going on" in cli("play", "poker", "--save=g.conflict-2.json").stdout


def test_of_two_new_games_the_first_keeps_the_file():
    first, second = (Table(Engine()).open_save(SAVE) for _ in range(2))
    first.write({"who": 1})
    with pytest.raises(SessionError, match="has changed"):
        second.write({"who": 2})
    assert first.read(lambda data: data["who"]) == 1


def test_a_game_goes_on_without_flags_or_with_the_same_rules():
    assert begin(BONUS)["total"] == last_score() == 315
    assert last_score("--config=kings.toml", BONUS) == last_score("--no-config") == 315
    assert plays_in(SAVE) == 4


def test_an_option_at_its_default_is_the_same_rule():
    begin("--with=face-bonus")
    assert last_score("--config=kings.toml", "--with=face-bonus:points=30") == 45


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ([BONUS], "it has spade-bonus, which these rules lack"),
        ([BONUS, "--with=spade-bonus", "--with=repeat-bonus"], "these rules add repeat-bonus"),
        (["--with=face-bonus:points=3", "--with=spade-bonus"], "=300, where these rules have fa"),
        (["--with=spade-bonus", BONUS], "another order"),
        (["--calculator=suit-rank"], "the calculator suit-rank"),
        (["--config=two.toml"], "deck.copies=2"),
    ],
)
def test_other_rules_are_refused_by_name(flags, words):
    Path("two.toml").write_text("[deck]\ncopies = 2")
    cli(*PLAY, BONUS, "--with=spade-bonus", input="1")
    before = SAVE.read_bytes()
    assert words in refusal(*PLAY, *flags, input="1")
    assert SAVE.read_bytes() == before


def test_only_a_config_that_says_something_else_is_refused():
    config = Path("cardscore.toml")
    text = 'classifiers = [{name = "face-bonus", points = 300}]\n[deck]\nranks = ["K"]\ncopies = 4'
    config.write_text(text)
    cli(*PLAY, "--with=custom:id=custom,points=1000", "--plays=9", input="1")
    config.write_text(f"# A comment.\n{text}")
    score = last_score()
    assert score == 1315
    config.write_text(text.replace("300", "7"))
    message = refusal(*PLAY, input="1")
    assert all(words in message for words in ("points=300", "points=7", "give --no-config"))
    assert last_score("--no-config") == score
    config.unlink()
    assert last_score() == score


@pytest.mark.parametrize("by", ["flag", "name", "config"])
def test_a_save_names_a_local_plugin_but_never_loads_it(by):
    Path("my rule.py").write_text(RULE)
    if by == "config":
        Path("cardscore.toml").write_text('classifiers = ["my-rule"]')
    flags = {
        "flag": ["--with=my rule.py"],
        "name": ["--plugins=my rule.py", "--with=my-rule"],
        "config": ["--plugins=my rule.py"],
    }[by]
    assert run(*COMMAND, *PLAY, *flags, input="1").returncode == 0
    Path("loaded").unlink()
    refused = run(*COMMAND, *PLAY, input="1")
    assert (refused.returncode, Path("loaded").exists()) == (2, False)
    advice = shlex.split(re.search("give (--plugins '.*?')", refused.stderr)[1])
    Path("my rule.py").write_text(RULE.replace("1000", "2000"))
    resumed = run(*COMMAND, *PLAY, *advice, "--json", input="1")
    assert "my rule.py has changed since" in resumed.stderr
    assert [play["score"] // 1000 for play in json.loads(resumed.stdout)["rounds"]] == [1, 2]


@pytest.mark.parametrize(
    "damage",
    [{"classifiers": [{"name": "rule.py"}]}, {"classifiers": [{}]}, {"files": 3}, {"deck": []}],
)
def test_a_damaged_ruleset_is_refused(damage):
    Path("rule.py").write_text(RULE)
    cli(*PLAY)
    data = json.loads(SAVE.read_text())
    SAVE.write_text(json.dumps(data | {"ruleset": data["ruleset"] | damage}))
    assert "g.json" in refusal(*PLAY)
    assert not Path("loaded").exists()


def test_an_old_save_records_only_rules_that_give_its_scores():
    shutil.copy(DATA / "solo-save-9b28af5.json", SAVE)
    assert "lack face-bonus" in cli(*PLAY, input="1").stdout
    assert "ruleset" not in json.loads(SAVE.read_text())
    flags = "--with=face-bonus", "--with=short-play-bonus"
    assert "no longer give" in cli(*PLAY, *flags, input="discard 1\n1").stdout
    assert "ruleset" not in json.loads(SAVE.read_text())
    shutil.copy(DATA / "solo-save-9b28af5.json", SAVE)
    assert "records no rules" in cli(*PLAY, "--with=face-bonus", input="2 4").stdout
    assert cli_json(*PLAY, input="1")["total"] == 190


def test_a_save_with_a_ruleset_opens_in_later_releases():
    shutil.copy(DATA / "solo-save-v2.json", SAVE)
    assert cli_json(*PLAY, input="1")["total"] == 2 * 315


@pytest.mark.parametrize("command", [["play", "poker"], ["simulate", "--samples=1"]])
@pytest.mark.parametrize(
    ("targets", "has_note"),
    [
        *((text, True) for text in ("1,500", "12,500", "250,100", "1,250,500", "800,1,200")),
        *((text, False) for text in ("1500", "300,450,600", "5,9999", "50,100,1000")),
    ],
)
def test_a_list_that_looks_like_one_number_gets_a_note(command, targets, has_note):
    result = cli(*command, "--target", targets)
    assert (result.exit_code, "thousands commas" in result.stderr) == (0, has_note)


def write_tax(moment, amount):
    rule = f'{{ name = "custom", id = "tax", on = "{moment}", adjust.money = "{amount}" }}'
    Path("cardscore.toml").write_text(f"classifiers = [{rule}]")


@pytest.mark.parametrize(("moment", "typed"), [("round-start", "1"), ("round-end", "1\n1")])
def test_a_game_whose_rule_fails_goes_on_under_mended_rules(moment, typed):
    write_tax(moment, "-(1 // money)")
    failed = cli(*PLAY, "--target=1,1", "--fact=money=1", input=typed)
    assert (failed.exit_code, "add --mend" in failed.stderr) == (2, True)
    before = json.loads(SAVE.read_text())
    write_tax(moment, "5 + bonus")
    assert "add --mend" in refusal(*PLAY)
    assert "g.before-mend-1.json" in cli(*PLAY, "--mend", "--fact=money=1", "--fact=bonus=2").stderr
    assert json.loads(Path("g.before-mend-1.json").read_text()) == before
    record = cli_json(*PLAY, input="1")
    assert (record["won"], len(record["rounds"]), record["facts"]["money"]) == (True, 2, 7)


def test_a_game_whose_rules_no_longer_load_goes_on_with_a_name_at_a_package(install):
    source = "@hookimpl\ndef postprocess_hand(): return Points(1000)"
    install("first", "charm = first", source)
    begin("--with=charm")
    install("second", "charm = second", source.replace("1000", "5"))
    assert all(words in refusal(*PLAY) for words in ("charm@first", "add --mend"))
    assert "found no config" in refusal(*PLAY, "--mend")
    assert last_score("--config=kings.toml", "--with=charm@first", "--mend") == 1015
    assert last_score() == 1015


def test_any_game_with_a_save_file_can_be_mended():
    Table(Engine(["face-bonus"])).open_save(SAVE).write({"level": 2})
    with pytest.raises(SessionError, match="other rules"):
        Table(Engine()).open_save(SAVE)
    with pytest.warns(UserWarning, match="face-bonus, which these rules lack"):
        save = Table(Engine(), mend=True).open_save(SAVE)
    save.write(save.read(dict))
    assert Table(Engine()).open_save(SAVE).read(lambda data: data["level"]) == 2
