import contextlib
import os
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice

import psutil
import pytest
from django.test import Client
from websockets.exceptions import ConnectionClosed

from games.rooms.errors import Throttled, Unavailable
from games.rooms.system import limits, pool
from tests.support.bot import ok, refusal
from tests.support.server import eventually

FORAGE = {"type": "forage"}


def test_a_classroom_fits_behind_one_address_and_a_flood_does_not(start_server):
    server = start_server(TOADSTOOL_RATE_LIMITS="on", REDIS_URL="")
    pupils = [server.guest() for _ in range(40)]
    rooms = [pupil.create("festival") for pupil in pupils]
    with contextlib.ExitStack() as stack:
        tabs = [stack.enter_context(pupils[n % 40].socket(rooms[n % 40])) for n in range(limits.MAX_SOCKETS)]
        assert {tab.act(FORAGE)["type"] for tab in tabs} == {"ack"}
        with pupils[0].socket(rooms[0]) as one_more:
            assert one_more.close_code() == 4429
            assert "1000 sockets" in one_more.seen[0]["detail"]

        for _ in range(1500):
            with contextlib.suppress(ConnectionClosed):
                tabs[0].send(FORAGE)
        assert tabs[0].close_code() == 4429
        assert "200 per 10 seconds." in tabs[0].next("refused")["detail"]
        assert tabs[1].act(FORAGE)["type"] == "ack"


@pytest.mark.parametrize(
    ("rate", "path", "body"),
    [
        ("guest", "guests", {}),
        ("room", "rooms", {"game": "dip"}),
        ("room_by_address", "rooms", {"game": "dip"}),
        ("chat", "{room}/chat", {"text": "hi"}),
        ("action", "{room}/actions", {"id": "1", "action": {"type": "dip"}}),
        ("analysis", "audits", {}),
    ],
)
def test_each_rate_is_enforced_and_named(guest, settings, monkeypatch, rate, path, body):
    ann = guest()
    path = path.format(room=f"rooms/{ann.create('dip')['id']}")
    settings.RATE_LIMITS, settings.REDIS_URL = True, ""
    monkeypatch.setitem(limits.RATES, rate, (limits.parse("2 per day"), "things"))
    *allowed, refused = [ann.post(path, body) for _ in range(3)]

    assert [reply.is_success for reply in allowed] == [True, True]
    assert refusal(refused) == (429, "rate_limited")
    assert "2 per day." in refused.json()["detail"]
    assert int(refused.headers["Retry-After"]) > 0


def test_admin_logins_are_throttled(database, settings):
    settings.RATE_LIMITS = True
    guesses = [{"username": "root" + " " * spaces, "password": "guess"} for spaces in range(11)]
    assert [Client().post("/admin/login/", guess).status_code for guess in guesses] == [200] * 10 + [429]


def test_one_ipv6_customer_is_one_client(settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setitem(limits.RATES, "guest", (limits.parse("1 per day"), "guests"))
    limits.spend("guest", limits.client_of("2001:db8::1"))
    limits.spend("guest", limits.client_of("2001:db8:0:1::1"))
    with pytest.raises(Throttled):
        limits.spend("guest", limits.client_of("2001:db8::2"))


def test_the_pool_stops_slow_work_and_lives_on():
    with pytest.raises(Unavailable) as refused:
        pool.run(time.sleep, 60, seconds=0.1)
    assert refused.value.code == "too_slow"
    assert pool.run(abs, -1) == 1


def test_the_pool_survives_the_death_of_a_process():
    with pytest.raises(Unavailable):
        pool.run(os._exit, 1)
    assert pool.run(abs, -1) == 1


def test_a_full_pool_says_busy_while_games_go_on(guest, tmp_path):
    ann = guest()
    room = ann.create("dip")
    places = pool.PLACES
    done = tmp_path / "done"
    with ThreadPoolExecutor(places + 1) as threads:
        jobs = [threads.submit(pool.run, eventually, done.exists, seconds=60) for _ in range(places + 1)]
        try:
            assert next(as_completed(jobs)).exception().code == "busy"
            assert refusal(ann.get(f"rooms/{room['id']}/audit")) == (503, "busy")
            assert ann.play(room, {"type": "dip"})["event"]["seq"] == 1
        finally:
            done.touch()


def test_a_crowd_of_hints_on_sockets_is_told_busy_and_delays_nobody(start_server):
    server = start_server(TOADSTOOL_SOLVER_PROCESSES="1")
    ann = server.guest()
    rooms = [ann.create("spilled", {"puzzle": {"critters": ["frog"] * 8}}) for _ in range(20)]
    ok(ann.get(f"rooms/{rooms[0]['id']}/audit"))  # starts the pool's one process, to be frozen
    for process in psutil.Process(server.process.pid).children():
        process.suspend()

    with contextlib.ExitStack() as stack, ThreadPoolExecutor(len(rooms)) as threads:
        sockets = [stack.enter_context(ann.socket(room)) for room in rooms]
        hints = [threads.submit(socket.act, {"type": "hint", "turn": 0, "level": 1}) for socket in sockets]
        turned_away = islice(as_completed(hints), len(rooms) - pool.JOBS_PER_PROCESS)
        assert {hint.result()["code"] for hint in turned_away} == {"busy"}
        assert ann.get(f"{server.url}/static/toadstool/app.js").status_code == 200

        for process in psutil.Process(server.process.pid).children():
            process.resume()
        assert [hint.result()["type"] for hint in hints].count("ack") == pool.JOBS_PER_PROCESS
