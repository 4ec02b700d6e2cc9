import json
import os
import pty
import re
import shlex
import subprocess
import sys
import termios
from contextlib import suppress
from pathlib import Path

import pytest

from tests.config.simulate.sample_games import Words, WordsGame
from tests.support.server import ROOT
from toadstool.kernel import audit
from toadstool.variants import resolve
from toadstool_config.dev.logs import script_of

TOADSTOOL = Path(sys.executable).with_name("toadstool")
ENTRY_POINTS = """[toadstool.games]
highest = sample_games:HighestGame
race = sample_games:RaceGame
words = sample_games:WordsGame
"""


@pytest.fixture
def simulate(tmp_path):
    """Runs it beside a site whose storage cannot be used, and checks that nothing was made there."""
    info = tmp_path / "site/samples-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Name: samples\nVersion: 1\n")
    (info / "entry_points.txt").write_text(ENTRY_POINTS)
    env = os.environ | {
        "PYTHONPATH": os.pathsep.join(map(str, [info.parent, Path(__file__).parent, ROOT])),
        "TOADSTOOL_DATA_DIR": str(tmp_path / "data"),
        "DATABASE_URL": "not a database",
    }

    def run(arguments, *, status=0, stderr=subprocess.PIPE, **more_env):
        command = [TOADSTOOL, "simulate", *shlex.split(arguments)]
        done = subprocess.run(
            command, cwd=tmp_path, env=env | more_env, stdout=subprocess.PIPE, stderr=stderr, text=True
        )
        assert done.returncode == status, f"{done.stdout}{done.stderr}"
        assert not (tmp_path / "data").exists()
        return done.stderr if status == 2 else json.loads(done.stdout) if "--json" in command else done.stdout

    return run


def wins(report):
    return [seat["wins"] for seat in report["seats"]]


def test_it_reports_wins_lengths_and_actions(simulate, tmp_path):
    report = simulate("highest --games 60 --players 3 --seed 4 --json")

    assert (report["games"], report["finished"], report["failures"]) == (60, 60, [])
    assert len(wins(report)) == 3
    assert sum(wins(report)) >= 60
    assert sum(seat["mean_points"] for seat in report["seats"]) == pytest.approx(3, abs=0.01)
    for seat in report["seats"]:
        assert seat["win_rate"]["low"] < seat["wins"] / 60 < seat["win_rate"]["high"]
    assert (report["lengths"]["games"], report["actions"]) == ({"9": 60}, {"play": 540})
    assert not (tmp_path / "failed-games").exists()


def test_a_seed_gives_one_report_with_any_number_of_processes(simulate):
    asked = "words --games 120 --bots random sample_games:unseeded --json"
    one = simulate(f"{asked} --seed 1 --processes 1", PYTHONHASHSEED="1")

    assert simulate(f"{asked} --seed 1 --processes 3", PYTHONHASHSEED="2") == one
    assert simulate(f"{asked} --seed 2")["seats"] != one["seats"]
    assert one["never_used"] == ["shout"]


@pytest.mark.parametrize("game", ["hands", "festival --variant feast"])
def test_so_it_does_for_games_that_deal_from_a_database(simulate, game):
    one = simulate(f"{game} --games 8 --players 2 --processes 1 --json")

    assert simulate(f"{game} --games 8 --players 2 --processes 2 --json") == one
    assert (one["finished"], one["options"], one["together"]) == (8, {"seats": 2}, True)
    assert wins(one)[0] >= 4  # these bots plan
    assert len(one["lengths"]["games"]) > 1


def test_a_settings_module_cannot_bring_its_database_in(simulate, tmp_path):
    (tmp_path / "site/mine.py").write_text(
        "from toadstool_config.settings import *\nDATABASES['default']['NAME'] = 'mine.sqlite3'\n"
    )
    assert simulate("spilled --games 2 --json", DJANGO_SETTINGS_MODULE="mine")["finished"] == 2
    assert not (tmp_path / "mine.sqlite3").exists()


def test_my_content_reads_the_sites_database_and_makes_none(simulate, new_data_dir):
    assert "There is no database at" in simulate("feast --my-content", status=2, DATABASE_URL="")
    site = {"DATABASE_URL": "", "TOADSTOOL_DATA_DIR": str(new_data_dir())}
    rename = (
        "from toadstool.server.commands import prepare_database; prepare_database()\n"
        "from toadstool_festival.models import FeastLevel\n"
        "FeastLevel.objects.filter(key='hard').update(key='mine')"
    )
    subprocess.run([TOADSTOOL, "shell", "-c", rename], env=os.environ | site, check=True)

    assert simulate("feast --games 2 --options difficulty=mine --my-content --json", **site)["finished"] == 2


def test_no_seat_is_first_in_every_race(simulate):
    first, second = wins(simulate("race --games 200 --json"))
    assert first + second == 200
    assert 70 < first < 130


def test_slow_bots_meet_the_clock(simulate):
    report = simulate("highest --games 20 --options seconds=2 --think 2 --json")
    assert 30 < report["time_ups"] < 90
    assert report["time_ups"] + report["actions"]["play"] == 20 * 6


@pytest.mark.parametrize(
    ("fault", "kind", "reason", "moves"),
    [
        ("crash", "crashed", "ValueError: <b>No</b> more words", 2),
        ("overflow", "crashed", "too_much_to_seal", 2),
        ("stuck", "stuck", "No bot has a move", 1),
        ("endless", "endless", "after 30 moves", 30),
        ("hang", "endless", "time limit", 2),
    ],
)
def test_each_failed_game_is_saved_as_a_log_that_opens(simulate, tmp_path, fault, kind, reason, moves):
    timeout = "--timeout 1" * (fault == "hang")
    report = simulate(f"words --games 6 --options fault={fault} --max-moves 30 {timeout} --json", status=1)

    [found] = report["failures"]
    assert (found["kind"], found["count"]) == (kind, 6 - report["finished"])
    assert 0 < found["count"] == len(found["games"]) < 6
    assert reason in found["reason"]
    assert ("sample_games.py" in found["traceback"]) == (fault in ("crash", "hang"))
    for game in found["games"]:
        lines = (tmp_path / game["log"]).read_bytes().splitlines()
        assert audit.verify(lines, {Words.version: Words()}).sound
        assert len(script_of(b"\n".join(lines), resolve(WordsGame())).inputs) == len(
            lines
        )  # as `dev` opens it
        types = [json.loads(line)["action"]["type"] for line in lines]
        assert types == ["create", "join", "begin", *["say"] * moves, "close"]
        assert (game["action"] or {}).get("type") == ("say" if moves == 2 else None)


def test_a_bots_bad_move_is_reported(simulate):
    assert "Refused with 'bad_action'" in simulate("words --games 2 --bots sample_games:mumble", status=1)


def test_a_comparison_finds_a_real_difference_and_no_other(simulate):
    same = simulate("race --games 80 --options goal=10 --compare seconds=60 --json")
    assert same["compared"]["options"] == {"goal": 10, "seconds": 60}
    for change in same["difference"]["win_rates"]:
        assert change["low"] < change["value"] == 0 < change["high"]

    assert simulate("race --games 80 --compare '{\"goal\": 30}' --json")["difference"]["moves"]["low"] > 5
    assert re.search(r"Seat 1 +-\d.*lower in B", simulate("words --games 80 --compare-bots sample_games:ash"))


def test_the_page_stands_alone_and_keeps_text_as_text(simulate, tmp_path):
    simulate("words --games 40 --options 'note=<u>' --compare fault=crash --html page.html", status=1)
    page = (tmp_path / "page.html").read_text()

    assert re.findall("<h2>(.*?)</h2>", page) == ["Failures", "Wins", "B minus A", "Length", "Actions"]
    assert "never used" in page
    for text in ("<i>Words</i>", "<b>No</b>", "<u>"):
        assert text not in page
        assert text.replace("<", "&lt;").replace(">", "&gt;") in page
    assert not re.search(r"<script|<link|src=|url\(|@import", page)


def test_a_terminal_gets_a_progress_bar(simulate):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    simulate("race --games 10", stderr=theirs)
    os.close(theirs)
    shown = b""
    with suppress(OSError), os.fdopen(ours, "rb", buffering=0) as terminal:
        shown = terminal.read(4096)
    assert b"0/10" in shown


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("chess", "These are installed: spilled, festival, highest"),
        ("race/slow", "must be one of: race"),
        ("race --players 5", "Race is for 2 to 4 players, not 5"),
        ("race --games 0", "must be from 1 to 1,000,000"),
        ("race --options goal", "write NAME=VALUE"),
        ("highest --compare seconds=0", "seconds"),
        ("race --options salted=true", "deals at random, with no seed"),
        ("race --bots clever", "A bot is own, random or MODULE:FUNCTION"),
        ("race --bots sample_games:clever", "Cannot load the bot"),
        ("race --bots own own own", "3 bots for 2 seats"),
        ("race --html nowhere/page.html", "a folder that exists"),
    ],
)
def test_a_bad_request_is_refused_before_any_game(simulate, arguments, complaint):
    said = simulate(arguments, status=2)
    assert complaint in said
    assert "Traceback" not in said
