"""Playing on without someone, their coming back, and arrivals in the middle of a move."""

import random
from contextlib import suppress

import pytest

from tests.spilled.engine.support import CLASSIC_DEAL, CLASSIC_WIN, Room, refused
from toadstool.kernel.audit import verify
from toadstool.kernel.log import to_line
from toadstool.kernel.refusal import Refusal
from toadstool_games.spilled.engine.rules import RULES
from toadstool_games.spilled.engine.setup import Setup


def table(mode, players):
    return Room(players=players, setup=Setup(CLASSIC_DEAL, mode, plays_on=True))


def awaited(room):
    return room.view["awaiting"]["task"], room.view["awaiting"]["seats"]


def without_seat_0(mode, players):
    """Day 1 has been played, by taking over from seat 0."""
    room = table(mode, players)
    room.sleep(60)
    room.play(1, *CLASSIC_WIN[0])
    if mode == "split":
        room.play(1, *CLASSIC_WIN[0])
    for seat in range(2, players) if mode == "vote" else ():
        room.play(seat, 0, 0)
    if mode == "vote":
        room.act(1, "close_vote")
    assert (room.view["turn"], room.view["away"]) == (1, [0])
    return room


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("mode", ["turns", "split", "vote"])
def test_after_one_take_over_nobody_waits_for_that_player_again(mode, players):
    room = without_seat_0(mode, players)
    while room.view["status"] == "playing":
        _, seats = awaited(room)
        assert 0 not in seats
        room.play(seats[0], *CLASSIC_WIN[room.view["turn"]])
    assert (room.view["status"], room.view["away"], room.view["seats"][0]) == ("won", [0], 0)


@pytest.mark.parametrize("action", [{"type": "back"}, {"type": "suggest", "area": 0}])
@pytest.mark.parametrize(
    ("mode", "expected"), [("turns", ("move", [0])), ("split", ("pick", [0])), ("vote", ("vote", [0, 1]))]
)
def test_whoever_is_back_is_waited_for_with_a_full_minute(mode, expected, action):
    room = without_seat_0(mode, 2)
    room.play(1, *CLASSIC_WIN[1])
    room.sleep(100)
    room.act(0, **action)
    assert (room.view["away"], awaited(room)) == ([], expected)
    assert room.view["awaiting"]["takeover_at"] == room.now + 60_000
    with refused("not_away"):
        room.act(0, "back")


def test_a_move_is_a_way_back_and_so_is_a_new_seat():
    room = without_seat_0("turns", 2)
    room.play(1, *CLASSIC_WIN[1])
    room.play(0, *CLASSIC_WIN[2])
    assert (room.view["away"], awaited(room)) == ([], ("move", [1]))

    room = without_seat_0("turns", 2)
    room.act(0, "leave")
    room.join(0)
    assert room.view["away"] == []


def test_closing_a_vote_without_voting_is_not_being_away():
    room = table("vote", 3)
    assert room.view["closable_at"] is None
    room.play(0, 0, 0)
    assert room.view["closable_at"] == room.now + 60_000
    room.sleep(60)
    room.act(1, "close_vote")
    assert room.view["away"] == [2]


def test_the_oldest_rooms_wait_for_every_turn_as_they_did():
    room = Room("turns", 2)
    room.sleep(60)
    room.play(1, 0, 0)
    room.play(1, 0, 1)
    with refused("not_your_turn", "60 s"):
        room.play(1, 0, 2)


@pytest.mark.parametrize(("mode", "task"), [("turns", "move"), ("split", "pick")])
def test_a_player_can_keep_the_move_that_an_arrival_took(mode, task):
    room = table(mode, 1)
    room.play(0, 0, 0)
    room.join(1)
    assert (awaited(room), room.view["displaced"]) == ((task, [1]), 0)
    with refused("not_displaced"):
        room.act(1, "keep_turn")
    room.act(0, "keep_turn")
    room.join(2)
    assert (awaited(room), room.view["displaced"]) == ((task, [0]), None)
    room.play(0, 0, 1)
    assert awaited(room)[1] == [1]


def test_a_move_cannot_be_taken_back_from_a_newcomer_who_has_had_it_a_while():
    room = table("turns", 1)
    room.play(0, 0, 0)
    room.join(1)
    room.sleep(10.001)
    with refused("not_displaced"):
        room.act(0, "keep_turn")


def test_an_arrival_does_not_take_over_a_picked_critter():
    room = table("split", 2)
    for seat in (0, 1, 1):
        room.play(seat, 0, 0)
    room.sleep(30)
    before = room.view["awaiting"]
    room.join(2)
    assert room.view["awaiting"] == before
    room.play(0, 0, 1)
    assert awaited(room) == ("pick", [2])


@pytest.mark.parametrize("mode", ["turns", "split", "vote"])
def test_whatever_people_do_someone_present_can_move_and_the_log_is_sound(mode):
    chance = random.Random(mode)
    for _ in range(20):
        room = table(mode, 3)
        for _ in range(60):
            room.sleep(chance.choice([0, 0, 61]))
            seat, view = chance.randrange(4), room.view
            kind = chance.choice(["join", "leave", "back", "keep_turn", "close_vote", "move", "move"])
            with suppress(Refusal):
                if kind == "join":
                    room.join(seat)
                elif kind == "move":
                    room.play_line(view["moves"][-1:], seat)
                else:
                    room.act(seat, kind)
            view = room.view
            assert set(view["away"]) <= set(view["seats"])
            if view["awaiting"]:
                present = set(view["seats"]) - set(view["away"]) or set(view["seats"])
                assert set() < set(view["awaiting"]["seats"]) <= present
        assert verify([to_line(event).encode() for event in room.events], {RULES.version: RULES}).sound


def test_a_host_who_is_replaced_is_not_waited_for_and_the_new_one_can_rewind():
    room = table("turns", 2)
    room.play(0, 0, 0)
    room.play(1, 0, 1)
    room.sleep(60)
    room.act(1, "take_host")
    assert (room.view["away"], awaited(room)) == ([0], ("move", [1]))
    room.act(1, "rewind", day=1)
    assert (room.view["day"], room.view["away"]) == (1, [0])
