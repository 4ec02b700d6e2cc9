"""A game is live only while a player is there, and a host is replaced only when they are not."""

import pytest

from tests.support.bot import ok, refusal
from tests.support.sockets import Socket
from toadstool_games.rooms.reading import lobby, presence
from toadstool_games.rooms.system import clock

DIP, TAKE_HOST = {"type": "dip"}, {"type": "take_host"}


@pytest.fixture
def skip(monkeypatch):
    """Moves the clock on by some seconds, for a server that has just started."""
    time = [clock.now()]
    monkeypatch.setattr(clock, "now", lambda: time[0])
    monkeypatch.setattr(presence, "register", presence.Register())
    return lambda seconds: time.__setitem__(0, time[0] + 1000 * seconds)


def connect(room, *seats):
    presence.register.connected(room["id"], frozenset(seats))


def listed(reader, query):
    path, found = f"rooms?{query}", []
    while path:
        page = ok(reader.get(path))
        path, found = page["next"], found + [(room["id"], room["live"]) for room in page["results"]]
    return found


def test_a_game_is_live_while_a_player_has_a_socket_or_keeps_acting(guest, stranger, skip):
    ann = guest()
    thinking = ann.create("dip")
    connect(thinking, 0)
    skip(1)
    by_http = ann.create("dip")
    skip(59)
    assert listed(stranger, "live=true") == [(by_http["id"], True), (thinking["id"], True)]

    before = lobby.fingerprint()
    skip(1)
    assert listed(stranger, "live=true") == [(thinking["id"], True)]
    assert listed(stranger, "status=playing") == [(by_http["id"], False), (thinking["id"], True)]
    assert [room["id"] for room in ok(ann.get("me/rooms?live=true"))["results"]] == [thinking["id"]]
    assert ok(stranger.get(f"featured?current={by_http['id']}"))["room"] == thinking["id"]
    assert lobby.fingerprint() != before

    connect(thinking)
    skip(4)  # a reload
    assert listed(stranger, "live=true") == [(thinking["id"], True)]
    skip(1)
    assert ok(stranger.get("featured"))["room"] is None
    ann.play(by_http, DIP)
    assert listed(stranger, "live=true") == [(by_http["id"], True)]


def test_only_public_games_in_play_with_someone_seated_are_live(guest, stranger, skip):
    ann = guest()
    ann.play(ann.create("dip"), {"type": "leave"})
    ann.play(ann.create("dip"), {"type": "close"})
    ann.create("dip", visibility="unlisted")
    festival = ann.create("festival")

    assert listed(stranger, "live=true") == [(festival["id"], True)]
    assert listed(stranger, "live=true&game=dip") == listed(stranger, "live=true&status=ended") == []
    assert [live for _, live in listed(stranger, "game=dip")] == [False, False]
    assert refusal(stranger.get("rooms?live=maybe")) == (400, "bad_query")


def test_live_games_are_paged_past_the_deserted(guest, stranger, skip, monkeypatch):
    monkeypatch.setattr(lobby, "PAGE_SIZE", 2)
    monkeypatch.setattr(lobby, "ROOMS_AT_ONCE", 2)
    ann, rooms = guest(), []
    for _ in range(10):
        rooms.insert(0, ann.create("dip"))
        skip(1)
    attended = [rooms[index] for index in (0, 1, 2, 6, 9)]
    for room in attended:
        connect(room, 0)
    skip(60)

    assert listed(stranger, "live=true") == [(room["id"], True) for room in attended]


def test_the_register_keeps_only_the_last_minute(skip):
    presence.register.acted("old", [0])
    presence.register.acted("busy", [0])
    skip(59)
    presence.register.acted("busy", [0])
    skip(1)
    presence.register.forget_the_absent()

    assert presence.register.rooms() == {"busy"}
    assert presence.register.absent_among("old", [0]) == [0]


@pytest.fixture
def festival(guest, skip):
    """Ann hosts, with her page open, and Bob has joined."""
    ann, bob = guest("Ann"), guest("Bob")
    room = ann.create("festival")
    bob.join(room)
    connect(room, 0)
    return ann, bob, room


def test_a_host_who_is_thinking_stays_and_one_who_has_gone_is_replaced(festival, skip):
    ann, bob, room = festival
    skip(600)
    assert refusal(bob.act(room, TAKE_HOST)) == (409, "host_is_there")
    connect(room)
    skip(59)
    assert refusal(bob.act(room, TAKE_HOST)) == (409, "host_is_there")
    assert bob.room(room)["seq"] == 1

    skip(1)
    taken = bob.play(room, TAKE_HOST, "once")
    assert (taken["state"]["host"], bob.play(room, TAKE_HOST, "once")) == (1, taken)
    assert refusal(ann.post(f"rooms/{room['id']}/invite")) == (409, "host_only")
    assert ok(bob.post(f"rooms/{room['id']}/invite"))["invite"] != room["invite"]
    bob.play(room, {"type": "remove", "seat": 0})
    assert bob.play(room, {"type": "close"})["event"]["action"]["secret"]


def test_a_restart_makes_nobody_absent(festival, skip, monkeypatch):
    _, bob, room = festival
    skip(600)
    monkeypatch.setattr(presence, "register", presence.Register())
    skip(59)
    assert refusal(bob.act(room, TAKE_HOST)) == (409, "host_is_there")
    skip(1)
    bob.play(room, TAKE_HOST)


def test_a_player_who_only_watches_is_not_there(server):
    ann = server.guest()
    room = ann.create("festival")
    with Socket(f"{server.url}/ws/v1/rooms/{room['id']}?watch=true", ann.token) as socket:
        assert socket.next("room")["room"]["seat"] is None
        assert socket.next("presence", spectators=1)["here"] == []
