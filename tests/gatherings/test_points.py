"""Points are results: no later formula, bug or missing game changes them."""

import io
import json
from contextlib import contextmanager

import pytest
from django.core.management import call_command

from tests.gatherings.support import DIP
from tests.support.bot import ok, refusal
from toadstool_games.gatherings import store
from toadstool_games.gatherings.history import fold
from toadstool_games.gatherings.history.actions import FIRST_FORMAT
from toadstool_games.gatherings.models import Gathering, Tally
from toadstool_games.gatherings.reading import snapshot, tables
from toadstool_games.gatherings.writing import ledger
from toadstool_games.rooms import registry
from toadstool_games.rooms.logs import tables as room_tables
from toadstool_games.rooms.system.cache import LruCache

LONG_GAME = {"options": {"goal": 1000}}


@pytest.fixture
def deploy(monkeypatch):
    """`deploy(score=...)` restarts the server with other hooks for Lucky Dip, and `deploy()` with its own."""
    original = type(registry.game_named("dip"))

    def deploy(installed=True, **hooks):
        monkeypatch.setattr(registry, "_games", {n: g for n, g in registry._games.items() if n != "dip"})
        if installed:
            registry.register(type("Edited", (original,), hooks)())
        monkeypatch.setattr(snapshot, "_snapshots", LruCache())
        room_tables.forget()
        tables.forget()

    yield deploy
    tables.forget()


@contextmanager
def first_format():
    """Inside this block, gatherings' logs are written as the release before the second format wrote them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fold, "FORMAT", FIRST_FORMAT)
        patch.setattr(ledger, "FORMAT", FIRST_FORMAT)
        patch.setattr(ledger.Ledger, "record_points", lambda self: None)
        yield


def seven(self, table, seat):
    return 7


def broken(self, *arguments):
    raise ZeroDivisionError


def kinds(party):
    return [json.loads(line)["action"]["type"] for line in store.lines(party.id)]


def audited_points(party):
    return [row["points"] for row in party.audited()["standings"]]


def test_a_later_formula_changes_no_finished_round(party, deploy, tmp_path):
    friday = party("Ann")
    friday.start()
    friday.win_dip(friday.players[0])
    (file := tmp_path / "logs.zip").write_bytes(friday.archive())
    assert friday.audited()["rescored"] == []

    deploy(score=seven)
    call_command("rebuild", stdout=io.StringIO())
    call_command("verify", str(file), stdout=(said := io.StringIO()))

    assert friday.points() == {"Ann": 1000}
    assert friday.view()["tables"][0]["points"] == ok(friday.get("rounds/1"))["tables"][0]["points"] == 1000
    assert "member 1: 1,000" in said.getvalue()
    assert "would score otherwise: 1." in said.getvalue()

    deploy(score=broken)
    assert audited_points(friday) == [1000]
    deploy(installed=False)
    assert friday.points() == {"Ann": 1000}


def test_a_fault_in_progress_costs_no_points(party, deploy):
    deploy(score=seven, progress=broken)
    friday = party("Ann")
    friday.start(**LONG_GAME)
    friday.players[0].play(friday.room(friday.players[0]), DIP)
    friday.end()
    assert list(friday.points().values()) == audited_points(friday) == [7]


@pytest.mark.parametrize("trouble", [{"installed": False}, {"score": broken}, {"score": lambda *_: None}])
def test_a_table_that_cannot_be_scored_when_time_is_up_gets_its_points_later(party, deploy, skip, trouble):
    friday = party("Ann")
    friday.start(**LONG_GAME, seconds=60)
    friday.players[0].play(friday.room(friday.players[0]), DIP)
    deploy(**trouble)
    skip(61)

    seen = friday.view()
    assert (seen["status"], seen["standings"][0]["rounds"]) == ("waiting", [None])
    assert refusal(friday.host.http.post("gatherings/audits", content=friday.archive())) == (
        409,
        "cannot_check",
    )
    ok(friday.post("close"))

    deploy(score=seven)
    assert list(friday.points().values()) == audited_points(friday) == [7]
    assert kinds(friday)[-3:] == ["end_round", "close", "score"]
    deploy()
    assert friday.points() == {"Ann": 7}


def test_people_come_and_go_while_a_rounds_rules_are_changed(party, deploy):
    friday = party("Ann", "Bo")
    ann = friday.players[0]
    friday.start(**LONG_GAME)
    for each in friday.players:
        each.play(friday.room(each), DIP)
    [rules] = registry.game_named("dip").versions

    class Edited(type(rules)):
        def step(self, *arguments):
            state, _ = super().step(*arguments)
            return state, []

    deploy(versions=(Edited(),))
    assert refusal(ann.get(f"rooms/{friday.room(ann)}")) == (409, "rules_changed")
    ok(friday.post("newcomers", {"wait": False}))
    friday.admit("Cy")
    ok(friday.post("members/2/remove"))
    ok(friday.post("members/2/restore"))
    ok(friday.get("desk"))
    ok(friday.get("rounds/1/pitfall"))
    assert len(friday.start("festival")["tables"]) == 3

    deploy(score=seven)
    assert friday.points() == {"Ann": 7, "Bo": 7, "Cy": 0}


def test_a_closed_gathering_of_the_first_format_keeps_its_log_and_its_tally(party, deploy):
    with first_format():
        friday = party("Ann")
        friday.start()
        friday.win_dip(friday.players[0])
        ok(friday.post("close"))
        Tally.objects.create(gathering_id=friday.id, round=1, points=[[1, 1000]])
    before = store.lines(friday.id)

    deploy(score=seven)
    call_command("rebuild", stdout=io.StringIO())
    assert friday.points() == {"Ann": 1000}
    assert store.lines(friday.id) == before
    assert friday.audited()["unrecorded"] == [1]


def test_an_open_one_goes_on_in_the_second_format_with_the_points_that_it_had(party, deploy):
    with first_format():
        friday = party("Ann", "Idle")
        friday.start(table_size=2)
        friday.win_dip(friday.players[0])
        friday.start(table_size=2)
        Tally.objects.create(gathering_id=friday.id, round=1, points=[[1, 400], [2, 400]])
    deploy()
    friday.win_dip(friday.players[0])
    friday.start(table_size=2)
    friday.win_dip(friday.players[0])

    # A round that began under the first format still credits everybody at a table.
    assert [row["rounds"] for row in friday.view()["standings"]] == [[400, 1000, 1000], [400, 1000, None]]
    assert kinds(friday).count("upgrade") == 1
    assert audited_points(friday) == [2400, 1400]
    assert store.replay(friday.id).head == Gathering.objects.get().head
