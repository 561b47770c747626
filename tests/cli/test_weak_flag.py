import json

import pytest

POSITIONS = "226744515337 1\n32751571231557 -9\n274552224131661 0\n" * 2
FORMATS = pytest.mark.parametrize("flags", [[], ["--json"], ["--columns", "9", "--rows", "5"]])


@pytest.fixture
def solve(fourfall):
    def run(*flags, typed=POSITIONS):
        return fourfall("connect4", "solve", "--file", "-", *flags, typed=typed)

    return run


def test_known_scores_are_checked_by_their_sign(solve):
    done = solve("--weak")
    assert (done.status, done.out.split()[2::3]) == (0, ["Win", "Lose", "Draw"] * 2)
    wrong = solve("--weak", typed="226744515337 -7")
    assert wrong.status == 1
    assert "line 1: it is a win, but the file says -7" in wrong.err


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_weak_run_resumes_and_checks_the_earlier_lines(solve, tmp_path, flags):
    output = tmp_path / "results"
    flags = ["--weak", "--output", output, *flags]
    solve(*flags)
    whole = output.read_bytes()
    output.write_bytes(whole[: len(whole) * 2 // 3])
    assert (solve(*flags).status, output.read_bytes()) == (0, whole)
    assert "it is a loss" in solve(*flags, typed=POSITIONS.replace("-9", "9", 1)).err


@FORMATS
@pytest.mark.parametrize(("first", "second"), [(["--weak"], []), ([], ["--weak"])])
def test_weak_and_strong_answers_never_share_a_file(solve, tmp_path, flags, first, second):
    output = tmp_path / "results"
    solve("--output", output, *flags, *first, typed="121212")
    before = output.read_bytes()
    refused = solve("--output", output, *flags, *second, typed="121212\n44553")
    assert (refused.status != 0, output.read_bytes()) == (True, before)
    assert "holds other results" in refused.err


def test_a_weak_analysis_names_the_columns_with_the_best_result(fourfall):
    arguments = ["connect4", "analyze", "--weak", "--no-book", "226744515337"]
    verdicts = json.loads(fourfall(*arguments, "--json").out)["verdicts"]
    assert all(verdict["result"] for verdict in verdicts)
    summary = fourfall(*arguments).out.strip().splitlines()[-1]
    assert summary.startswith("X to move. Best result: ")
    assert summary.endswith("(Win).")


def test_a_board_of_over_64_bits_has_a_default_limit(fourfall, monkeypatch):
    monkeypatch.setattr("fourfall.cli.connect4.options.DEFAULT_SECONDS", 0.05)
    done = fourfall("connect4", "solve", "", "--columns", 9, "--rows", 7, "--memory-mb", 1)
    assert (done.status, "not proven" in done.out) == (0, True)
