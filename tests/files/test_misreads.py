"""No file is misread in silence."""

import json
from pathlib import Path

import pytest

from cardscore import Engine
from cardscore.files import open_plays, score_rows
from helpers import COMMAND, cli, refusal, run

KINGS = '[{"rank": "K", "suit": "hearts"}, {"Rank": 13, "Suit": "D"}]'


def rows_of(content, *flags, command="score"):
    Path("plays").write_text(content, "utf-8")
    result = cli(command, "--file=plays", "--json", *flags)
    return [json.loads(line) for line in result.stdout.splitlines()], result


@pytest.mark.parametrize(
    "other", ["discarded card", "Burn Card", "dead_card", "starter card 1", "river card"]
)
def test_another_card_passes_through(other):
    (row,), _ = rows_of(f"player,card1,card2,{other}\nAnn,KH,2D,KS")
    assert (row["cards"], row[other]) == (["KH", "2D"], "KS")


@pytest.mark.parametrize(
    "header", ["card1,held card,x", "cards,held card 1,x", "first card,Held,x"]
)
def test_a_held_card_is_held(header):
    (row,), _ = rows_of(f"{header}\nKH,KS,1")
    assert (row["cards"], row["held"]) == (["KH"], ["KS"])


@pytest.mark.parametrize(
    "content",
    [
        '["KH KD","AS AD"]',
        '[["KH", "KD"], ["AS", "AD"]]',
        '[{"play": "KH KD"}, {"cards": ["AS", "AD"]}]',
        '[\n  "KH KD",\n  "AS AD"\n]\n',
        '{\n"plays": [\n["KH", "KD"],\n["AS", "AD"]]}',
        f'[{KINGS}, "AS AD"]',
        f"{KINGS}\nAS AD",
        f'{{"play": {KINGS}}}\n["AS", "AD"]',
        json.dumps([json.loads(KINGS), {"play": "AS AD"}], indent=2),
        'cards,note\nKH KD,"' + "x" * 500_000 + '"\nAS AD,"' + "y\n" * 500 + '"',
        "id,cards\n1,KH KD\n2,\n3,AS AD",
        ",".join(["cards", *(f"c{n}x" for n in range(16_000))]) + "\nKH KD\nAS AD",
    ],
    ids=lambda content: content[:30],
)
def test_two_plays(content):
    rows, result = rows_of(content)
    assert ([row["score"] for row in rows], result.exit_code) == ([40, 42], 0), result.stderr


def test_an_array_on_one_long_line():
    Path("plays").write_text(json.dumps(["KH KD 2C 3C 4C"] * 60_000))
    with open_plays("plays", Engine()) as rows:
        assert sum(result.score for _, result in score_rows(rows, Engine())) == 40 * 60_000


@pytest.mark.parametrize(
    "content", ["C1,C2,C5\nH1,H2,H3", "c1,c2,c3\nH1,H2,H3", "C1,C2,C5\nKH,KD,2S"]
)
def test_a_first_row_that_reads_both_ways(content):
    Path("plays").write_text(content)
    assert "a header or a play" in refusal("score", "--file=plays")
    assert len(rows_of(f"cards\n{content}")[0]) == 2


@pytest.mark.parametrize(
    "content",
    [
        "note,cards\n# 1 seed,KH KD\nx,AS AD",
        "KHH,KDD\nAS,AD",
        "1O,1X\nAS,AD",
        "king of harts,kng of clubs\nAS,AD",
        "C1,C2,CX\nAS,AD",
        "KH KX\ncards\nAS AD",
    ],
)
def test_a_row_that_looks_like_something_else_is_a_bad_row(content):
    rows, result = rows_of(content)
    assert ([row["score"] for row in rows], result.exit_code) == ([42], 1)


def test_the_row_wins_over_the_flags():
    Path("rule.py").write_text(
        "from cardscore import *\n@hookimpl\n"
        "def postprocess_hand(facts): return Points(facts['a'] + facts['b'])"
    )
    content = '{"play": "AS", "held": [], "facts": {"a": 100}}\n{"play": "AS", "held": null}'
    rows, _ = rows_of(content, "--held=2C", "--fact=a=1", "--fact=b=2", "--with=rule.py")
    assert [(row["held"], row["score"]) for row in rows] == [([], 118), (["2C"], 19)]


def test_a_files_own_column_keeps_its_name_beside_a_newer_key():
    (row,), _ = rows_of("cards,mean\nKH,high", "--steps")
    assert (row["mean"], row["result_mean"]) == ("high", 15)


def test_csv_is_utf8_whatever_the_locale():
    Path("plays").write_text("name,cards\nŁukasz,KH", "utf-8")
    result = run(
        *COMMAND,
        "score",
        "--file=plays",
        "--csv",
        env={"PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0"},
    )
    assert result.stdout.endswith(",Łukasz\n")


@pytest.mark.parametrize(
    ("row", "advice"),
    [
        ("1,10,1,11,1,13,1,12,1,1,9", "numbers"),
        ("2C 3C 4C 5C 6C 7C 8C", "best --file"),
        ("8C TS KC 9H 4S 7D 2S 5D 3S AC", "--players"),
    ],
)
def test_rows_that_all_fail_alike_get_one_message(row, advice):
    _, result = rows_of(f"{row}\n" * 3000)
    assert (len(result.stderr.splitlines()), result.exit_code) == (2, 1)
    assert advice in result.stderr


def test_but_each_is_named_once_another_row_succeeds():
    rows, result = rows_of("ZZ\n" * 20 + "KH")
    assert (len(rows), len(result.stderr.splitlines())) == (1, 21)


@pytest.mark.parametrize(
    ("content", "flags"),
    [
        ("Ann,Ben,board\nAH KH,QS QD,2H 7H 9H\n2C 3D,2D 3C,AS KS 9D", []),
        ("ANN,BEN,BOARD\nAH KH,QS QD,2H 7H 9H\n2C 3D,2D 3C,AS KS 9D", []),
        (
            "Friday\nid;p1_card1;p1_card2;p2_card1;p2_card2;flop;winner\n"
            "1;AH;KH;QS;QD;2H 7H 9H;AH KH\n2;2C;3D;2D;3C;AS KS 9D;",
            [],
        ),
        (
            '{"players": ["AH KH", "QS QD"], "board": "2H 7H 9H"}\n'
            '{"hands": [["2C", "3D"], ["2D", "3C"]]}',
            [],
        ),
        (
            '{"Ann": "AH KH", "Ben": "QS QD", "board": ["2H", "7H", "9H"]}\n'
            '{"Ann": "2C", "Ben": "2D"}',
            [],
        ),
        ('[["AH AS", "QS QD"], ["2C 3D", "2D 3C"]]', []),
        ("AH AS 2C QS QD 2D\n# a tie\n2C,3D,2D,3C", ["--players=2"]),
        ("a,b,note\nAH AS,QS QD,KC\n2C,2D,3C", ["--column=a", "--column=b"]),
    ],
)
def test_a_file_of_showdowns(content, flags):
    rows, result = rows_of(content, "--by=rank", *flags, command="compare")
    assert [row["shares"] for row in rows] == [[1, 0], [0.5, 0.5]], result.stderr
    assert "wins 1 and shares 1" in result.stderr
    assert (
        cli("compare", "--file=plays", "--by=rank", "--csv", *flags)
        .stdout.splitlines()[2]
        .count("0.5;0.5")
        == 1
    )
    assert "75.00%" in cli("compare", "--file=plays", "--by=rank", *flags).stdout


@pytest.mark.parametrize(
    ("content", "flags", "words"),
    [
        ("AH AS QS QD", [], "--players N"),
        ("AH AS QS", ["--players=2"], "split evenly"),
        ("a,b\nAH,AH", [], "twice"),
    ],
)
def test_a_bad_showdown(content, flags, words):
    rows, result = rows_of(content, *flags, command="compare")
    assert (rows, result.exit_code, words in result.stderr) == ([], 1, True)


@pytest.mark.parametrize(
    "note", ["two\nlines", "\nsecond", "won KH KD\n\n# x\n2C,3C", 'a "b"\nc;d;e;f']
)
@pytest.mark.parametrize("title", ["remark", "my\nnotes"])
@pytest.mark.parametrize(
    ("command", "columns", "cells", "expected"),
    [
        ("compare", "alice,bob", "AH AS,QS QD", {"players": ["alice", "bob"], "shares": [1, 0]}),
        ("score", "first,second", "KH,KD", {"cards": ["KH", "KD"]}),
        ("score", "hand,cards", "pair,KH KD", {"cards": ["KH", "KD"]}),
    ],
)
def test_a_quoted_cell_may_run_over_several_lines(command, columns, cells, expected, title, note):
    quoted = note.replace('"', '""')
    rows, result = rows_of(f'"{title}",{columns}\n"{quoted}",{cells}\nx,{cells}', command=command)
    assert ([row[title] for row in rows], result.exit_code) == ([note.strip(), "x"], 0)
    assert rows[1]["line"] == 3 + (title + note).count("\n")
    assert all(expected.items() < row.items() for row in rows)


def test_a_showdown_may_start_with_notes_on_two_lines():
    (row,), _ = rows_of('notes,alice,bob\n"two\nlines",QS QD,AH AS', command="compare")
    assert (row["input_notes"], row["players"], row["winners"]) == (
        "two\nlines",
        ["alice", "bob"],
        [1],
    )


def test_a_play_on_two_lines_of_a_lone_column_is_one_play():
    rows, _ = rows_of('cards\n"KH\nKD"\nAS')
    assert [row["cards"] for row in rows] == [["KH", "KD"], ["AS"]]


def test_the_best_play_of_each_row():
    content = "id,cards\n1,AH KH 2C 2D 9S 8S 3C"
    assert rows_of(content, command="best")[0][0]["cards"] == ["2C", "2D"]
    assert rows_of(content, "--by=rank", command="best")[0][0]["cards"] == [
        "AH",
        "KH",
        "2C",
        "2D",
        "9S",
    ]
