import msgspec
import pytest

from tests.support.logs import Game
from toadstool.kernel.refusal import Refusal
from toadstool.kernel.table import MAX_EVENTS

JOIN, LEAVE, DIP, CLOSE = ({"type": kind} for kind in ("join", "leave", "dip", "close"))


def refusal(game, seat, action):
    before = game.table
    with pytest.raises(Refusal) as refused:
        game.act(seat, action)
    assert game.table is before
    return refused.value.code


def seated(count):
    game = Game()
    for seat in range(1, count):
        game.act(seat, JOIN)
    return game


def test_a_room_seats_eight_and_a_freed_place_gets_a_new_number():
    game = seated(8)
    assert refusal(game, 8, JOIN) == "room_full"
    game.act(3, LEAVE)
    game.act(8, JOIN)
    assert game.table.view()["seats"] == [0, 1, 2, 4, 5, 6, 7, 8]


def test_hosting_passes_on_and_does_not_come_back():
    game = seated(3)
    game.act(0, LEAVE)
    assert refusal(game, 0, DIP) == "no_seat"
    game.act(0, JOIN)
    assert game.table.view()["host"] == 1


def test_only_the_host_removes_and_closes():
    game = seated(3)
    assert refusal(game, 1, {"type": "remove", "seat": 2}) == "host_only"
    assert refusal(game, 1, CLOSE) == "host_only"
    assert refusal(game, 0, {"type": "remove", "seat": 0}) == "bad_seat"
    assert refusal(game, 0, {"type": "remove", "seat": 5}) == "bad_seat"
    game.act(0, {"type": "remove", "seat": 2})
    assert game.table.seats.occupied == (0, 1)


def test_only_departures_follow_a_close():
    game = seated(3)
    game.act(0, CLOSE)
    game.act(1, LEAVE)
    game.act(0, {"type": "remove", "seat": 2})
    assert game.table.seats.occupied == (0,)
    assert [refusal(game, 0, DIP), refusal(game, 0, CLOSE), refusal(game, 1, JOIN)] == ["closed"] * 3


def test_a_full_log_takes_only_a_close():
    game = seated(1)
    game.table = msgspec.structs.replace(game.table, seq=MAX_EVENTS - 2)
    game.act(0, DIP)
    assert [refusal(game, 0, DIP), refusal(game, 1, JOIN)] == ["log_full"] * 2
    assert game.act(0, CLOSE).seq == 20_000


def test_a_client_cannot_send_the_platforms_own_events():
    assert refusal(seated(1), 0, {"type": "create"}) == "unknown_action"
