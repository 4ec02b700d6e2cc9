"""An audit solves again what the server supplied."""

import gzip
import json
import sqlite3
from contextlib import closing
from itertools import groupby
from pathlib import Path

import pytest

from tests.spilled.hands.support import setup_of
from tests.support.bot import ok
from tests.support.logs import Game, rehash, to_file
from toadstool.kernel import audit
from toadstool.kernel.shapes import to_json
from toadstool_games.rooms import registry
from toadstool_games.spilled import referee
from toadstool_games.spilled.dealing import tutorial

GOLDEN = Path(__file__).parents[1] / "golden"


def verify(events):
    return audit.verify(to_file(events).split(b"\n"), registry.rulebooks(), None, registry.referees())


def golden(**labels):
    events = [json.loads(line) for line in (GOLDEN / "spilled-1-turns.jsonl").read_bytes().splitlines()]
    events[0]["action"]["setup"] |= labels
    return rehash(events)


@pytest.mark.parametrize(
    ("labels", "reason"),
    [
        ({"difficulty": "expert"}, "labelled expert, but its count of winning lines, 85, makes it hard"),
        ({"difficulty": "expert", "winning_lines": 7}, "makes it hard"),
        ({"difficulty": "expert", "winning_lines": None, "tutorial": True}, "makes it hard"),
        ({"winning_lines": 84}, "given as 84, but it is 85"),
        ({"rating": {"ladder": "toadstool-ladder/1", "level": 1}}, "labelled level 1, but the ladder gives"),
    ],
)
def test_a_false_label_is_found_though_the_log_was_hashed_again(labels, reason):
    verdict = verify(golden(**labels))
    assert (verdict.sound, verdict.line) == (False, 1)
    assert reason in verdict.reason


def test_a_false_hint_is_found_though_the_rules_accept_it():
    events = golden()
    hint = next(event for event in events if event["action"]["type"] == "hint")
    hint["action"]["answer"] = hint["facts"][0]["answer"] = {"winnable": False}
    hint["facts"][0].pop("critter", None)
    events = rehash(events[: hint["seq"] + 1])

    assert audit.verify(to_file(events).split(b"\n"), registry.rulebooks()).sound
    verdict = verify(events)
    assert (verdict.line, verdict.reason) == (
        len(events),
        "This hint's answer is not the one that the solver gives.",
    )


def test_what_is_too_much_work_is_said_to_be_on_trust(monkeypatch):
    monkeypatch.setattr(referee, "MAX_PHASES", 10)
    verdict = verify(golden())
    assert (verdict.sound, verdict.solved) == (True, [])
    assert verdict.trusted == ["the grade", "the number of winning lines", "4 hints"]


def test_the_tutorial_is_as_easy_as_it_says():
    assert verify(Game("spilled/1", to_json(tutorial.setup())).log()).solved == ["the grade"]


def test_hands_is_judged_only_once_it_is_revealed():
    game = Game("spilled/2", to_json(setup_of(4, mushrooms=(99, 99, 99), difficulty="easy")))
    assert (verify(game.log()).sound, verify(game.log()).solved) == (True, [])
    game.act(0, {"type": "close"})
    assert verify(game.log()).reason == "The deal is labelled easy, but no line of play wins it."


@pytest.mark.parametrize(
    ("game", "options", "solved"),
    [
        ("spilled", {"mode": "hands"}, ["that the deal can be won"]),
        ("festival", {"preset": "feast"}, ["that the clues are true", "that three stars can be won"]),
    ],
)
def test_a_level_that_only_bots_can_measure_stays_on_trust(guest, game, options, solved):
    ann = guest()
    room = ann.create(game, options)
    ann.play(room, {"type": "close"})
    verdict = ok(ann.get(f"rooms/{room['id']}/audit"))
    assert (verdict["sound"], verdict["solved"], verdict["trusted"]) == (True, solved, ["the level"])


def test_every_log_that_the_release_stored_is_still_sound(tmp_path):
    file = tmp_path / "release.sqlite3"
    file.write_bytes(gzip.decompress((GOLDEN / "release-b0c5eeb/toadstool.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(file)) as database:
        rows = database.execute("SELECT room_id, line FROM rooms_event ORDER BY room_id, seq").fetchall()
    verdicts = [verify([json.loads(line) for _, line in log]) for _, log in groupby(rows, lambda row: row[0])]

    assert [verdict for verdict in verdicts if not verdict.sound or verdict.trusted] == []
    assert any("the grade" in verdict.solved for verdict in verdicts)
