import contextlib
import socket

import pytest
from django.test import Client
from websockets.exceptions import ConnectionClosed

from games.rooms.errors import Throttled
from games.rooms.system import limits
from tests.support.bot import refusal
from tests.support.sockets import connect_without_reading

FORAGE = {"type": "forage"}


def test_a_classroom_fits_behind_one_address_and_a_flood_does_not(start_server):
    server = start_server(TOADSTOOL_RATE_LIMITS="on", REDIS_URL="")
    pupils = [server.guest() for _ in range(40)]
    rooms = [pupil.create("festival") for pupil in pupils]
    with contextlib.ExitStack() as stack:
        tabs = [stack.enter_context(pupil.socket(room)) for pupil, room in zip(pupils, rooms, strict=True)]
        assert {tab.act(FORAGE)["type"] for tab in tabs} == {"ack"}
        for number in range(len(tabs), limits.MAX_SOCKETS):  # bare, as a whole client costs two threads
            connect_without_reading(idle := stack.enter_context(socket.socket()), server, "lobby")
            assert idle.recv(12) == b"HTTP/1.1 101", number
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
