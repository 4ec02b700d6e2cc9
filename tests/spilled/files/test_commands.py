"""Puzzle files, through the upload route and the commands."""

import json
import os
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from tests.spilled.support import CLASSIC, COUNTS, UNWINNABLE, dealt, play
from tests.support.bot import ok, refusal
from tests.support.server import ROOT
from toadstool_games.spilled.files.puzzle_file import MAX_PUZZLE_BYTES
from toadstool_games.spilled.management import console

TIDY = json.dumps(CLASSIC, indent=2)
UNTIDY = TIDY.upper().replace('"FROG"', '" Frog "').replace("21", '"21"').replace("\n", "\r\n")
AS_PEOPLE_SAVE_IT = [TIDY.encode(), TIDY.encode("utf-8-sig"), UNTIDY.encode("utf-16")]


def check(bot, content):
    return bot.post("spilled/puzzles/check", content=content)


def write(path, puzzle):
    path.write_bytes(puzzle if isinstance(puzzle, bytes) else json.dumps(puzzle).encode())
    return str(path)


def test_an_upload_is_cleaned_and_graded(stranger):
    for content in AS_PEOPLE_SAVE_IT:
        reply = ok(check(stranger, content))
        assert (reply["puzzle"], reply["winning_lines"], reply["difficulty"]) == (CLASSIC, 85, "hard")


def test_an_unwinnable_upload_says_so(stranger):
    reply = ok(check(stranger, json.dumps(UNWINNABLE)))
    assert (reply["winnable"], reply["winning_lines"], reply["difficulty"]) == (False, 0, None)


def test_a_bad_upload_is_refused(stranger):
    assert refusal(check(stranger, b"")) == (400, "bad_json")
    assert refusal(check(stranger, TIDY.ljust(MAX_PUZZLE_BYTES + 1))) == (413, "too_large")
    assert "Did you mean 'penguin'?" in check(stranger, TIDY.replace("penguin", "pengiun")).json()["detail"]


def test_generate_and_solve_work_in_a_fresh_data_directory(tmp_path):
    def run(directory, *arguments, stdin=None):
        environment = os.environ | {"TOADSTOOL_DATA_DIR": str(tmp_path / directory), "DATABASE_URL": ""}
        command = [sys.executable, ROOT / "manage.py", *arguments]
        return subprocess.run(command, env=environment, input=stdin, capture_output=True, check=True).stdout

    puzzles = run(
        "one", "generate", "--seed", "ünï code", "--difficulty", "hard", "--count", "2"
    ).splitlines()
    assert len(set(puzzles)) == 2
    first = write(tmp_path / "first.json", puzzles[0])
    results = run("two", "solve", first, "-", "--json", stdin=puzzles[1]).splitlines()
    assert [30 <= json.loads(line)["winning_lines"] <= 299 for line in results] == [True, True]
    assert run("two", "solve", "-", "--json", stdin=b"\r\n".join(puzzles)).splitlines() == results


def test_solve_prints_a_line_a_file_and_the_line_wins(guest, tmp_path, capsys):
    puzzles = [AS_PEOPLE_SAVE_IT[-1], UNWINNABLE, COUNTS[1]["puzzle"]]
    call_command(
        "solve", *(write(tmp_path / f"{n}.json", puzzle) for n, puzzle in enumerate(puzzles)), "--json"
    )
    classic, hopeless, other = map(json.loads, capsys.readouterr().out.splitlines())
    assert (classic["winning_lines"], other["winning_lines"]) == (85, COUNTS[1]["winning_lines"])
    assert hopeless == {"winning_lines": 0, "line": None}
    ann = guest()
    assert play(ann, ann.create("spilled", {"puzzle": CLASSIC}), classic["line"])["status"] == "won"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("layout", ["{}\r\n  \r\n{}\r\n", "[{},\n{}]", "{}\ufeff{}"])
def test_solve_reads_several_puzzles_however_they_were_saved(database, tmp_path, capsys, layout, encoding):
    content = layout.format(TIDY, json.dumps(UNWINNABLE)).encode(encoding)
    call_command("solve", write(tmp_path / "two.json", content), "--json")
    assert [json.loads(line)["winning_lines"] for line in capsys.readouterr().out.splitlines()] == [85, 0]


def test_solve_reads_thousands_of_puzzles_up_to_its_limit(database, tmp_path):
    lines = f"{json.dumps(CLASSIC)}\n" * 2000 + "{}"
    with pytest.raises(CommandError, match="line 2001: Invalid puzzle: 'critters' is missing"):
        call_command("solve", write(tmp_path / "many.json", lines.encode("utf-16")))
    with pytest.raises(CommandError, match="too many puzzles: the limit is 100,000"):
        call_command("solve", write(tmp_path / "more.json", b"{}" * 100_001))


def test_solve_speaks_in_words_without_json(database, tmp_path, capsys):
    call_command("solve", write(tmp_path / "a.json", CLASSIC), write(tmp_path / "b.json", UNWINNABLE))
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].endswith("a.json: hard, 85 winning lines")
    assert lines[1].startswith("  Day 1: ")
    assert lines[-1].endswith("b.json: cannot be won")


def test_solve_names_every_bad_file_and_prints_no_result(database, tmp_path, capsys):
    files = [write(tmp_path / "good.json", CLASSIC), write(tmp_path / "typo.json", {"critters": ["frg"] * 8})]
    with pytest.raises(CommandError, match=r"typo.json: .*Did you mean 'frog'\?\n.*gone.json: No such file"):
        call_command("solve", *files, str(tmp_path / "gone.json"), "--json")
    assert capsys.readouterr().out == ""


def test_generate_agrees_with_a_seeded_room_and_reports_progress_apart(guest, capsys, monkeypatch):
    monkeypatch.setattr(console, "PROGRESS_SECONDS", 0)
    call_command("generate", "--seed", "x", "--difficulty", "easy", "--count", "2", "--pack", "Wildwood")
    output, ann = capsys.readouterr(), guest()
    first, _ = map(json.loads, output.out.splitlines())
    assert first == dealt(ann, ann.create("spilled", {"seed": "x", "pack": "wildwood"}))["puzzle"]
    assert "Generated 1 of 2" in output.err


@pytest.mark.parametrize(
    ("option", "value", "words"),
    [
        ("--pack", "nope", "no pack 'nope'"),
        ("--count", "-1", "whole number"),
        ("--difficulty", "mild", "expert"),
    ],
)
def test_generate_refuses_bad_arguments(database, option, value, words):
    with pytest.raises(CommandError, match=words):
        call_command("generate", "--seed", "x", "--difficulty", "easy", option, value)
