import asyncio
import contextlib
import json
import uuid

import pytest
from django.test import Client
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.support.bot import refusal
from toadstool_games.rooms.errors import Throttled
from toadstool_games.rooms.system import limits

FORAGE = {"type": "forage"}


def light_socket(player, room):
    """The usual test client costs two threads, which is too much for a thousand."""
    url = f"{player.url.replace('http', 'ws', 1)}/ws/v1/rooms/{room['id']}?lean=true"
    headers = {"Authorization": f"Bearer {player.token}"}
    return connect(
        url, additional_headers=headers, proxy=None, max_queue=None, ping_interval=None, open_timeout=60
    )


async def forage(socket):
    await socket.send(json.dumps({"type": "act", "id": uuid.uuid4().hex, "action": FORAGE}))
    while (frame := json.loads(await socket.recv()))["type"] not in ("ack", "refused"):
        pass
    return frame


def test_a_classroom_fits_behind_one_address_and_a_flood_does_not(start_server):
    server = start_server(TOADSTOOL_RATE_LIMITS="on", REDIS_URL="")
    pupils = [server.guest() for _ in range(40)]
    rooms = [pupil.create("festival") for pupil in pupils]
    places = list(zip(pupils, rooms, strict=True)) * 25
    places += places[:1] * (limits.MAX_PLAYER_SOCKETS - 25)

    async def fill_the_address(flooder):
        async with contextlib.AsyncExitStack() as stack, asyncio.timeout(200):
            tabs = [await stack.enter_async_context(light_socket(*place)) for place in places[1:]]
            answers = [flooder.act(FORAGE), *[await forage(tab) for tab in tabs]]
            assert [answer["type"] for answer in answers] == ["ack"] * len(places)
            with pupils[0].socket(rooms[0]) as one_more:
                assert one_more.close_code() == 4429
                assert "One player can have 100 sockets" in one_more.seen[0]["detail"]

            for _ in range(1500):
                with contextlib.suppress(ConnectionClosed):
                    flooder.send(FORAGE)
            assert flooder.close_code() == 4429
            assert "200 per 10 seconds." in flooder.next("refused")["detail"]
            assert (await forage(tabs[0]))["type"] == "ack"

    with pupils[0].socket(rooms[0]) as flooder:
        asyncio.run(fill_the_address(flooder))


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
