"""Simulates what `startgame` writes, and runs the examples of docs/authors/simulate.md."""

import json
import re
import runpy
import subprocess
import sys

import pytest

from tests.docs import examples
from tests.support.bot import ok
from tests.support.server import eventually
from tests.support.templates import start_game

PAGE = examples.GUIDE / "simulate.md"


@pytest.mark.parametrize(
    ("template", "more"), [("coop", ""), ("party", "--options seconds=2 rounds=4 --think 0.5")]
)
def test_a_template_is_played_to_its_end(tmp_path, monkeypatch, template, more):
    monkeypatch.setenv("PYTHONPATH", str(start_game(tmp_path, "sample", template)))
    examples.run(f"toadstool simulate sample --games 40 --players 3 --seed 1 --json {more} > out", tmp_path)
    report = json.loads((tmp_path / "out").read_text())

    assert (report["finished"], report["never_used"]) == (40, [])
    assert [0 < seat["wins"] < 40 for seat in report["seats"]] == [True] * 3
    assert (report["time_ups"] > 0) == (template == "party")


@pytest.fixture(scope="module")
def magpies(tmp_path_factory):
    return start_game(tmp_path_factory.mktemp("cards"), "magpies", "cards")


def test_the_pages_examples_run(tmp_path, monkeypatch, magpies):
    monkeypatch.setenv("PYTHONPATH", str(magpies))
    for commands in examples.save(PAGE, tmp_path):
        examples.run(re.sub(r"--games \d+", "--games 10", commands), tmp_path)
    assert "B minus A" in (tmp_path / "report.html").read_text()

    deal = runpy.run_path(tmp_path / "maze.py")["MazeGame"]().seeded_deals({})
    assert deal(b"one") == deal(b"one") != deal(b"two")


def test_the_cards_template_passes_pettingzoos_checks(magpies):
    examples.run("python -m pytest -q tests/test_agents.py | tee /dev/stderr | grep '^2 passed'", magpies)


def test_the_pages_policy_plays_a_live_game_of_cards(tmp_path, monkeypatch, magpies, start_server):
    monkeypatch.setenv("PYTHONPATH", str(magpies))
    examples.save(PAGE, tmp_path)
    server = start_server(PYTHONPATH=str(magpies))
    ann = server.guest("Ann")
    room = ann.create("magpies", {"deals": 1})
    link = f"{server.url}/rooms/{room['id']}#invite={room['invite']}"
    with subprocess.Popen([sys.executable, tmp_path / "seat.py", link], stdout=subprocess.PIPE) as agent:
        try:
            for _ in ("begin", *["play"] * 6):
                ann.play(room, eventually(lambda: ok(ann.get(f"rooms/{room['id']}/moves"))["results"])[0])
            assert agent.communicate(timeout=30)[0].decode().strip() == ann.state(room)["status"] != "playing"
        finally:
            agent.kill()
