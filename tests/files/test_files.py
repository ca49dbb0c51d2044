import csv
import io
import json
import subprocess
from pathlib import Path

import pytest

from cardscore import Engine, InputError
from cardscore.files import open_plays, open_showdowns, read_json
from helpers import COMMAND, cli, cli_json, refusal

SCORES = [40, 16, 176]
TABLE = "id,cards,note\n1,KH KD,café\n2,AS,\n3,2H 5H 9H JH KH,x\n"


def scored(content, *flags):
    Path("plays").write_bytes(content.encode() if isinstance(content, str) else content)
    result = cli("score", "--file=plays", "--json", *flags)
    return [json.loads(line) for line in result.stdout.splitlines()], result


@pytest.mark.parametrize(
    "content",
    [
        "KH KD\nAS\n2H 5H 9H JH KH",
        "# plays\n\nkh,\u00a0kd  # a pair\n  ace of spades \n,,\n2H;5H;9H;JH;KH\n",
        '"KH","KD"\n"AS"\n["2H", "5H", "9H", "JH", "KH"]\n',
        "Cards\nKH, KD\nAS\ncards\n2H 5H 9H JH KH\n",
        TABLE,
        TABLE.replace("\n", "\r\n"),
        TABLE.replace("\n", "\r"),
        TABLE.replace(",", ";").upper(),
        TABLE.replace(",", "\t").replace("cards", "play"),
        TABLE.replace(",", " , ").replace("cards", "hand"),
        TABLE.replace("\n", ",,\n"),
        "sep=,\nFriday, late\nHand,,\n\n" + TABLE + ",,\n# the end, really\n",
        TABLE.replace("KH KD,café", ' "KH, KD" ,"two\nlines, ""quoted"""'),
        TABLE.replace("2,AS", "id,cards,note\n2,AS"),
        "#,cards\n1,KH KD\n# 9,2C\n2,AS\n3,2H 5H 9H JH KH",
        "hand,cards\npair,KH KD\nhigh,AS\nflush,2H 5H 9H JH KH",
        "play,hand\n1,KH KD\n2,AS\n3,2H 5H 9H JH KH",
        "hand,Card 1,Card 2,Card 3,Card 4,Card 5\n1,KH,KD,,,\n2,AS\n3,2H,5H,9H,JH,KH",
        "c1;c2;c3;c4;c5\nKH;KD\nA spades;;;;\n2H;5H;9H;JH;KH",
        "id,first,second,third,fourth,fifth\n1,KH,KD,,,\n2,AS,,,,\n3,2H,5H,9H,JH,KH",
        '{"play": "KH KD"}\n\n{"Play": ["AS", null]}\n{"play": "2H 5H 9H JH KH", "id": 3}',
    ],
)
def test_files_as_people_save_them(content):
    rows, result = scored(content)
    assert ([row["score"] for row in rows], result.exit_code) == (SCORES, 0), result.stderr


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_encoding(encoding):
    content = TABLE.replace("KH KD", "KH\u00a0KD").encode(encoding)
    rows, result = scored(content)
    assert [row["score"] for row in rows] == SCORES
    assert {"line": 2, "id": "1", "note": "café"}.items() < rows[0].items()
    assert cli("score", "--file=-", "--json", input=content).stdout == result.stdout


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("name", ["Иван", "山田", "x" * 88 + "😀" * 9, "x" * 89 + "😀" * 9])
def test_unicode_is_recognised_without_a_note(name, encoding, mark):
    (row,), result = scored(f"{mark}name,cards\n{name},K♥ K♦\n".encode(encoding))
    assert (row["name"], row["score"], result.stderr) == (name, 40, "")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_far_into_a_file(encoding):
    content = "cards,name\n" + f"AS,{'x' * 1000}\n" * 100 + "“KH”,Zoë €5\n"
    rows, _ = scored(content.encode(encoding))
    assert (rows[-1]["cards"], rows[-1]["name"]) == (["KH"], "Zoë €5")


@pytest.mark.parametrize(
    ("content", "encoding"),
    [("K♥ K♦\n", "utf-16-le"), ("cards,name\n" + f"AS,{'x' * 1000}\n" * 1000 + "KH,Zoë", "cp1252")],
    ids=["few ASCII letters", "a late accent"],
)
def test_a_file_whose_encoding_does_not_show_asks_for_it(content, encoding):
    _, result = scored(content.encode(encoding))
    assert (result.exit_code, "--encoding" in result.stderr) == (2, True)
    _, result = scored(content.encode(encoding), f"--encoding={encoding}")
    assert (result.exit_code, result.stderr) == (0, "")


@pytest.mark.parametrize("bytes_left", [1, 2])
def test_a_first_symbol_may_be_cut_by_the_end_of_the_first_megabyte(bytes_left):
    start = ("cards,name\n" + f"AS,{'x' * 10_000}\n" * 100)[: 1_000_000 - bytes_left]
    rows, result = scored(f"{start}♥\n")
    assert (rows[-1]["name"][-2:], result.stderr) == ("x♥", "")


def test_reading_as_windows_1252_is_noted_once():
    rows, result = scored("name,cards\nZoë,KH\nJosé,AS\nRenée,2C".encode("cp1252"))
    assert [row["name"] for row in rows] == ["Zoë", "José", "Renée"]
    (note,) = result.stderr.splitlines()
    assert note.startswith("plays: note: this is not UTF-8")
    assert "--encoding" in note


@pytest.mark.parametrize(("encoding", "name"), [("windows-1251", "Иван"), ("shift-jis", "山田")])
@pytest.mark.parametrize("command", ["score", "best", "compare"])
def test_any_other_encoding_can_be_named(command, encoding, name):
    content = f"name,cards,bob\n{name},KH KD,AS 2C\n".encode(encoding)
    result = cli(command, "--file=-", "--json", "--encoding", encoding, input=content)
    assert json.loads(result.stdout)["name"] == name
    assert "note" not in result.stderr


def test_the_readers_take_an_encoding():
    Path("rows").write_text('{"play": "KH", "bob": "AS", "name": "Иван"}', "cp1251")
    assert read_json("rows", encoding="cp1251")["name"] == "Иван"
    for open_rows in (open_plays, open_showdowns):
        with open_rows("rows", Engine(), encoding="cp1251") as rows:
            assert [row.others["name"] for row in rows] == ["Иван"]
    with pytest.raises(InputError, match="rows:1: the byte 0xC8 does not fit"):
        read_json("rows", encoding="utf-8")


@pytest.mark.parametrize(
    ("content", "encoding", "words"),
    [
        (b"KH", "klingon", 'error: no text encoding "klingon"'),
        (b"KH", "hex", 'error: no text encoding "hex"'),
        (b"KH", "", 'error: no text encoding ""'),
        (TABLE.encode("cp1252"), "utf-8", "error: plays:2: the byte 0xE9 does not fit"),
        (TABLE.encode(), "utf-32", "error: plays is not utf-32 text"),
    ],
)
def test_a_wrong_encoding_is_named(content, encoding, words):
    Path("plays").write_bytes(content)
    assert words in refusal("score", "--file=plays", f"--encoding={encoding}")


def test_a_byte_that_does_not_fit_stops_the_run_even_inside_a_quoted_cell():
    content = b'cards,note\nKH KD,x\nAS,"two\nlin\xe9s"\nAS,x\n'
    rows, result = scored(content, "--encoding=utf-8")
    assert ([row["score"] for row in rows], result.exit_code) == ([40], 2)
    assert "plays:4: the byte 0xE9" in result.stderr


def test_an_encoding_needs_a_file():
    assert "--encoding goes with --file" in refusal("score", "KH", "--encoding=cp1251")


@pytest.mark.parametrize("content", [bytes(300), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0" * 9])
def test_a_binary_file_is_refused(content):
    Path("plays").write_bytes(content)
    assert "plays is not a text file" in refusal("score", "--file=plays")


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_spaces_around_a_quoted_cell_go_and_those_inside_stay(delimiter):
    inside = f'say "hi" {delimiter} "ho"'
    cells = ['\u00a0"KH KD" ', ' "' + inside.replace('"', '""') + '"  ', "", '5" nail']
    (row,), _ = scored(delimiter.join(["cards", "a", "b", "c"]) + "\n" + delimiter.join(cells))
    assert (row["score"], row["a"], row["b"], row["c"]) == (40, inside, "", '5" nail')


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("9,KH ZZ,", 'can\'t read "ZZ"'),
        ("9,KH KH,", "twice"),
        ("9", "ends before"),
        ("9,KH,KD,2S", "4 cells"),
        ("9,KH,KD", "may be part of the play"),
        ('9,"KH KD,x', "quote"),
        ('9,"KH" "KD",x', "quote"),
        ("#9,KH KD,x", "a comment or a row"),
        pytest.param("9," + "KH " * 400_000, "longer than 1,000,000", id="long"),
    ],
)
def test_a_bad_row_is_reported_and_the_others_are_scored(row, words):
    rows, result = scored(TABLE.replace("2,AS", f"{row}\n2,AS"))
    assert [(row["line"], row["score"]) for row in rows] == [(2, 40), (4, 16), (5, 176)]
    assert result.exit_code == 1
    assert result.stderr.startswith("plays:3: ")
    assert words in result.stderr


@pytest.mark.parametrize("first", ["ZZ", "ZZ,YY", "KH,ZZ", "my plays"])
def test_a_bad_first_line_is_not_taken_for_a_title(first):
    rows, result = scored(f"{first}\nKH,KD\n")
    assert (len(rows), result.exit_code, result.stderr[:8]) == (1, 1, "plays:1:")


@pytest.mark.parametrize(
    "row", ["{oops", "[1]", '{"id": 1}', '{"play": 5}', '{"play": "KH", "facts": 5}']
)
def test_a_bad_json_row(row):
    rows, result = scored(f'{{"play": "KH KD"}}\n{row}\n{{"play": "AS"}}')
    assert (len(rows), result.exit_code, result.stderr[:8]) == (2, 1, "plays:2:")


@pytest.mark.parametrize("stray", ["```jsonl", "// Friday", 'y": "2C"}'])
def test_a_stray_line_above_json_lines_is_one_bad_row(stray):
    rows, result = scored(f'{stray}\n{{"play": "KH KD"}}\n{{"play": "AS"}}')
    assert ([row["score"] for row in rows], result.exit_code) == ([40, 16], 1)
    assert result.stderr.startswith("plays:1: not valid JSON")


@pytest.mark.parametrize(
    ("header", "cards"),
    [
        ("card3,card1,card2", ["KH", "KD", "2C"]),
        ("card10,card8,card9", ["KH", "KD", "2C"]),
        ("slot 3,slot 1,slot 2", ["KH", "KD", "2C"]),
        ("flop1,flop2,turn1", ["2C", "KH", "KD"]),
    ],
)
def test_numbered_columns_are_played_in_the_order_of_their_numbers(header, cards):
    rows, _ = scored(f"{header}\n2C,KH,KD")
    assert [row["cards"] for row in rows] == [cards]


def test_a_count_may_have_a_decimal_point():
    row = '{"play": "KH KD", "history": {"pair": %s}}\n'
    rows, result = scored(row % "2.0" + row % "2.5" + row % "NaN", "--with=repeat-bonus")
    assert [row["score"] for row in rows] == [46]
    assert "plays:2: history: pair needs a count from 0 up, not 2.5" in result.stderr
    assert "plays:3: not valid JSON: NaN is not a number" in result.stderr


@pytest.mark.parametrize(
    ("content", "flags", "words"),
    [
        ("cards,hand\nKH,KD AS", [], 'both "cards" and "hand" hold cards'),
        ("id,mine\n1,KH KD", [], "--column"),
        (TABLE, ["--column=crads"], 'Did you mean "cards"?'),
        ('[\n{"play": "KH"}\n{"play": "KD"}]', [], "not valid JSON"),
        ("PK\x03\x04\x00\x00", [], "not a text file"),
    ],
)
def test_an_ambiguous_file_says_why(content, flags, words):
    Path("plays").write_text(content)
    assert words in refusal("score", "--file=plays", *flags)


def test_naming_the_columns():
    assert scored("a,b\nKH KD,AS", "--column=B")[0][0]["score"] == 16
    assert scored("a,b\nKH,KD", "--column=a", "--column=b")[0][0]["score"] == 40
    assert scored('{"mine": "AS"}', "--column=mine")[0][0]["score"] == 16


def test_a_row_can_bring_its_own_situation():
    (row,), _ = scored(
        '{"play": "KH KD", "history": {"pair": 2}, "held": "2S"}', "--with=repeat-bonus"
    )
    assert (row["score"], row["held"]) == (46, ["2S"])
    assert scored("cards,held\nKH,2S")[0][0]["held"] == ["2S"]


def test_columns_called_score_or_hand_are_kept():
    (row,), _ = scored("cards,score,hand,input_score\nKH KD,7,mine,8")
    assert (row["score"], row["hand"]) == (40, "pair")
    assert (row["input_input_score"], row["input_hand"], row["input_score"]) == ("7", "mine", "8")
    (line,) = csv.DictReader(io.StringIO(cli("score", "--file=plays", "--csv").stdout))
    assert (line["score"], line["input_input_score"], line["input_hand"]) == ("40", "7", "mine")


def test_csv_keeps_the_keys_that_later_json_rows_add():
    content = '{"play": "KH", "id": 1}\n{"play": "KD", "late": true}'
    lines = list(
        csv.DictReader(io.StringIO(cli("score", "--file=-", "--csv", input=content).stdout))
    )
    assert [(line["id"], line["other"]) for line in lines] == [("1", ""), ("", '{"late": true}')]


def test_text_passed_through_stays_text():
    content = 'cards,=name\nKH,"=SUM(A1)"\nKD,-5\nKS,@x\nKC,[bold]\x1b[31m\x9b\n'
    lines = list(csv.reader(io.StringIO(cli("score", "--file=-", "--csv", input=content).stdout)))
    escaped = r"[bold]\x1b[31m\x9b"
    assert [line[-1] for line in lines] == ["'=name", "'=SUM(A1)", "-5", "'@x", escaped]
    assert escaped in cli("score", "--file=-", input=content).stdout


@pytest.mark.parametrize(
    ("cell", "prefix"),
    [
        *((number, "") for number in ["-1e-05", "+1.5E+3", "-.5", "-5.", "-5%", "-5,5 %", "-$5"]),
        *((number, "") for number in ["-1,234.50", "-1.234,5", "-1\u00a0234,5", "-5 €"]),
        *((formula, "'") for formula in ["-1+2", "-1-2", "-e5", "-5%A1", "+A1", "-", "=5"]),
    ],
)
def test_csv_marks_formulas_but_not_numbers(cell, prefix):
    result = cli("score", "--file=-", "--csv", input=f'cards,x\nKH,"{cell}"')
    (line,) = csv.DictReader(io.StringIO(result.stdout))
    assert line["x"] == prefix + cell


def test_the_table_ends_in_a_summary_and_steps_come_on_request():
    assert (
        "3 plays: total 232, mean 77.33, highest 176 on line 4"
        in cli("score", "--file=-", input=TABLE).stdout
    )
    assert "steps" not in scored("KH")[0][0]
    assert scored("KH", "--steps")[0][0]["steps"] == cli_json("score", "KH")["steps"]


@pytest.mark.parametrize("flags", [[], ["--csv"], ["--json", "--session=game.json"]])
def test_a_reader_that_leaves_early_ends_it_quietly(flags):
    Path("plays").write_text("KH KD\n" * 20_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "score", "--file=plays", *flags], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
    if "--json" in flags:
        assert cli_json("session", "game.json")["history"] == {"pair": 20_000}


def test_standard_input_is_answered_line_by_line():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "score", "--file=-", "--json"], **pipes) as process:
        for play, expected in ((b"KH KD\n", 40), (b"AS\n", 16)):
            process.stdin.write(play)
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["score"] == expected
