"""The server's `time_up`: once, on time, after an outage, and in a game that is broken."""

from concurrent.futures import ThreadPoolExecutor, wait
from itertools import pairwise

import pytest

from tests.support.bot import ok, refusal
from tests.support.server import eventually, patched
from tests.third_game.matches import INSTALL
from tests.third_game.race import Race
from toadstool.kernel import log
from toadstool.kernel.refusal import Refusal
from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.models import Listing
from toadstool_games.rooms.system import clock, database, outages, scheduler
from toadstool_games.rooms.writing import projections, timers

BEGIN, ROLL = {"type": "begin"}, {"type": "roll"}

pytestmark = pytest.mark.usefixtures("matches")


class Time:
    def __init__(self):
        self.now = clock.now()

    def passes(self, seconds):
        """With the server up."""
        for _ in range(seconds):
            outages.beat(self.now, has_timers=True)
            self.now += 1000

    def is_lost(self, seconds):
        outages.beat(self.now, has_timers=True)
        self.now += 1000 * seconds


@pytest.fixture
def time(monkeypatch):
    time = Time()
    monkeypatch.setattr(clock, "now", lambda: time.now)
    return time


@pytest.fixture
def race(ann, guest, time):
    room = ann.create("race", {"seconds": 10, "goal": 1000})
    guest("Bo").join(room)
    ann.play(room, BEGIN)
    return room


def run(room):
    if pending := database.guarded(timers.run, room["id"]):
        wait([pending])


def due(room):
    return Listing.objects.get(room=room["id"]).due


def types(reader, room):
    return [event["action"]["type"] for event in reader.log(room)[3:]]


def test_a_deadline_gets_one_event_however_many_workers_ask(ann, race, time):
    deadline = ann.state(race)["deadline"]
    time.passes(9)
    assert timers.due(time.now) == []
    run(race)
    time.passes(1)
    assert timers.due(time.now) == [(deadline, race["id"])]
    assert refusal(ann.act(race, ROLL)) == (409, "too_late")
    assert refusal(ann.act(race, {"type": "time_up"})) == (400, "unknown_action")
    with ThreadPoolExecutor(4) as workers:
        list(workers.map(run, [race] * 8))
    assert types(ann, race) == ["time_up"]
    projections.rebuild(race["id"])
    assert due(race) == ann.state(race)["deadline"] == deadline + 10_000


@pytest.mark.parametrize("first", ["timer", "move"])
@pytest.mark.parametrize("seconds", [5, 500])
def test_an_outage_is_given_back_once(ann, race, time, first, seconds):
    time.passes(4)
    time.is_lost(seconds)
    if first == "move":
        assert ann.play(race, ROLL, id="once")["event"]["action"] == ROLL
        ann.play(race, ROLL, id="once")
    assert outages.beat(time.now, has_timers=True)
    run(race)
    run(race)
    assert types(ann, race) == ["time_back", "roll"][: 1 + (first == "move")]
    assert ann.state(race)["deadline"] == due(race) == time.now + 6000
    time.passes(6)
    run(race)
    assert types(ann, race)[-1] == "time_up"
    assert ok(ann.get(f"rooms/{race['id']}/audit"))["sound"]


def test_a_full_log_can_be_closed_after_an_outage(ann, race, time, monkeypatch):
    monkeypatch.setattr("toadstool.kernel.table.MAX_EVENTS", 3)
    time.is_lost(5)
    assert refusal(ann.act(race, ROLL)) == (409, "log_full")
    assert ann.play(race, {"type": "close"})["state"]["status"] == "closed"


def test_a_server_with_no_timers_records_no_outage(database, time):
    outages.beat(time.now, has_timers=True)
    outages.beat(time.now, has_timers=False)
    time.now += 100_000
    assert not outages.beat(time.now, has_timers=True)
    assert outages.latest(time.now).lost_after(0) == 0


def crash(*_):
    raise KeyError


def refuse(*_):
    raise Refusal("too_early", "Not today.")


@pytest.mark.parametrize("time_up", [crash, refuse, lambda self, track, context: (track, [])])
def test_a_broken_time_up_is_logged_and_tried_only_now_and_then(
    ann, race, time, monkeypatch, caplog, time_up
):
    with monkeypatch.context() as patch:
        patch.setattr(Race, "time_up", time_up)
        time.passes(10)
        run(race)
        eventually(lambda: run(race) or due(race) == time.now + timers.REST)
    assert "race/1" in caplog.text
    time.passes(60)
    run(race)
    assert types(ann, race) == ["time_up"]


def test_a_game_whose_rules_have_changed_rests(race, time, monkeypatch):
    monkeypatch.setattr(Race, "deadline", lambda self, track: track.since + 1)
    tables.forget()
    time.passes(10)
    run(race)
    assert due(race) == time.now + timers.REST


def test_work_that_stays_due_is_retried_less_and_less_often(monkeypatch):
    schedule, started, now = scheduler.Schedule("test", lambda until: [(500, "key")], print), [], 0
    monkeypatch.setattr(schedule, "start", lambda key: not started.append(now))
    while now < 30_000:
        now = schedule.start_due(now)
    assert started == [500, 750, 1250, 2250, 4250, 8250, 16250, 24250]


def test_the_server_calls_time_in_a_feast_until_it_is_deserted(ann, guest, time):
    room = ann.create("festival", {"preset": "feast", "seats": 2, "clock": 15})
    ok(ann.post(f"rooms/{room['id']}/bots"))
    assert due(room) == ann.state(room)["due_at"]
    while due(room):
        time.now = due(room)
        run(room)
    calls = [event["seat"] for event in ann.log(room) if event["action"]["type"] == "call_time"]
    assert calls == [0, 0]
    assert (ann.state(room)["status"], ann.state(room)["round"]) == ("playing", 3)


def test_a_served_game_runs_with_no_socket_and_outlasts_a_kill(start_server):
    server = start_server(command=patched(INSTALL))
    ann = server.guest("Ann")
    room = ann.create("highest", {"seconds": 1})
    server.guest("Bo").join(room)
    ann.play(room, BEGIN)
    eventually(lambda: "time_up" in types(ann, room))
    server.kill()
    back_at = clock.now() + 4000
    eventually(lambda: clock.now() > back_at)
    server.start()
    eventually(lambda: ann.room(room)["results"])

    assert types(ann, room).count("time_up") == 6
    assert "time_back" in types(ann, room)
    times = [log.to_milliseconds(each["at"]) for each in ann.log(room) if each["action"]["type"] == "time_up"]
    assert all(later - earlier >= 1000 for earlier, later in pairwise(times))
    assert ok(ann.get(f"rooms/{room['id']}/audit"))["sound"]
