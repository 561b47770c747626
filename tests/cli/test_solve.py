import json

import pytest

BATCH = "# two positions\n\n121212 18\n4 4 5 5 3  # separated\n"
SOLVED = "121212 18\n44553 -18\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_files_as_people_save_them(fourfall, tmp_path, encoding, line_end):
    path = tmp_path / "positions.txt"
    path.write_bytes(BATCH.replace("\n", line_end).encode(encoding))
    assert fourfall("connect4", "solve", "--file", path)[:2] == (0, SOLVED)


def test_bad_lines_are_reported_and_the_rest_is_done(fourfall):
    typed = f"121212\n44x\n{'4' * 3_000_000}\n121212 17\n44553"
    done = fourfall("connect4", "solve", "--file", "-", typed=typed)
    assert (done.status, done.out) == (1, "121212 18\n" + SOLVED)
    assert "line 2: move 3" in done.err
    assert "line 3: the line is longer than the limit of 1 MB" in done.err
    assert "line 4: the score is 18, but the file says 17" in done.err


def test_two_fields_are_moves_and_a_score(fourfall):
    done = fourfall("connect4", "solve", "--file", "-", typed="7 2\n7,2\n")
    assert [line.split()[0] for line in done.out.splitlines()] == ["7", "72"]


def test_json_is_keyed_by_the_librarys_names(fourfall):
    assert json.loads(fourfall("connect4", "solve", "--json", "010101", "--zero-based").out) == {
        "position": "121212",
        "rules": {"columns": 7, "rows": 6, "connect": 4},
        "result": "win",
        "score": 18,
        "plies": 1,
        "exact": True,
        "estimate": 1.0,
    }


def test_analyze_puts_each_verdict_beneath_its_column(fourfall):
    rows = fourfall("connect4", "analyze", "274552224131661").out.splitlines()
    labels = next(index for index, row in enumerate(rows) if row.split() == list("1234567"))
    assert rows[labels + 1].split() == ["Lose"] * 3 + ["Draw"] + ["Lose"] * 3
    assert rows[labels + 1].index("Draw") == rows[labels].index("4") - 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve"], "Give either positions"),
        (["solve", "--file", "missing.txt"], "missing.txt: No such file"),
        (["solve", "4", "--rows", "99"], "rows must be a whole number from 1 to 32"),
        (["solve", "4", "--threads", "0"], "threads must be"),
        (["solve", "4", "--seconds", "-1"], "seconds must be"),
        (["--rows", "5", "solve", "4"], "go after it"),
        (["--console", "--rows", "3"], "from 4 to 15"),
        (["--console", "--connect", "9", "--rows", "5"], "a line of 9 does not fit"),
    ],
)
def test_mistakes_name_their_cause(fourfall, arguments, message):
    done = fourfall("connect4", *arguments)
    assert done.status != 0
    assert message in done.err
    assert len(done.err.splitlines()) <= 2
