"""Lists credit those who played, in any game."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.spilled.support import CLASSIC_WIN, play, play_first_moves
from tests.support.bot import ok, refusal
from tests.third_game.rules import Dip
from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.people import identity
from toadstool_games.rooms.writing import batch

DIP = {"type": "dip"}
LEAVE = {"type": "leave"}


def listed(bot, path):
    rooms = ok(bot.get(path))["results"]
    return [(room["status"], *(player["name"] for player in room["players"])) for room in rooms]


def test_a_finished_game_is_credited_to_those_who_finished_it(guest):
    ann, bob, cat = guest("Ann"), guest("Bob"), guest("Cat")
    room = ann.create("dip", {"goal": 1})
    bob.join(room), ann.play(room, DIP), cat.join(room)
    ann.play(room, {"type": "remove", "seat": 1}), ann.play(room, LEAVE)

    credit = [("won", "Ann", "Bob")]
    assert listed(cat, "rooms") == listed(ann, "me/rooms") == listed(bob, "me/rooms?status=ended") == credit
    assert listed(cat, "me/rooms") == []


def test_a_private_game_that_you_left_stays_as_you_left_it(guest):
    ann, bob = guest("Ann"), guest("Bob")
    room = ann.create("dip", {"goal": 1}, "private")
    bob.join(room)
    left = bob.play(room, LEAVE)
    ann.play(room, DIP)

    (kept,) = ok(bob.get("me/rooms?status=ended"))["results"]
    assert (kept["status"], kept["state"], kept["opens"]) == ("left", left["state"], None)
    assert listed(bob, "me/rooms?status=playing") == []
    assert refusal(bob.get(f"rooms/{room['id']}")) == (404, "no_room")


def test_a_private_game_that_you_finished_can_be_read_until_it_goes_on_without_you(guest):
    ann, bob = guest("Ann"), guest("Bob")
    room = ann.create("spilled", {"authored": "classic", "mode": "free"}, "private")
    bob.join(room)
    lost = play_first_moves(ann, room)
    ann.play(room, {"type": "remove", "seat": 1})
    assert ok(bob.get("me/rooms"))["results"][0]["opens"] == "replay"
    assert bob.log(room) == ann.log(room)
    assert "invite" not in bob.room(room)
    assert refusal(bob.get(f"rooms/{room['id']}/chat")) == (403, "no_seat")

    ann.play(room, {"type": "rewind", "turn": lost["turn"], "day": 1})
    assert listed(ann, "me/rooms") == listed(ann, "me/rooms?status=playing") == [("playing", "Ann")]
    assert listed(ann, "me/rooms?status=ended") == [("lost", "Ann", "Bob")]
    play(ann, room, CLASSIC_WIN)
    assert (listed(ann, "me/rooms"), listed(bob, "me/rooms")) == ([("won", "Ann")], [("lost", "Ann", "Bob")])
    assert refusal(bob.get(f"rooms/{room['id']}/log")) == (404, "no_room")


def test_pages_of_history_hold_each_room_once(guest):
    ann, made = guest(), []
    for number in range(30):
        made.append(ann.create("dip", {"goal": 1})["id"])
        for action in [[], [DIP], [LEAVE]][number % 3]:
            ann.play(made[-1], action)
    seen, path = [], "me/rooms"
    while path:
        page = ok(ann.get(path))
        seen, path = seen + [room["id"] for room in page["results"]], page["next"]
    assert sorted(seen) == sorted(made)


def test_records_and_history_read_no_log(guest):
    ann = guest()
    play(ann, ann.create("spilled", {"authored": "classic"}), CLASSIC_WIN)
    ann.play(festival := ann.create("festival"), {"type": "close"})
    tables.forget()
    for path in ("spilled/record", "spilled/daily", "festival/record", "me/rooms?brief=true"):
        ok(ann.get(path))
    assert [tables.cached(room["id"]) for room in ok(ann.get("me/rooms?brief=true"))["results"]] == [None] * 2
    ann.play(festival, LEAVE)
    assert ok(ann.get("festival/record"))["festivals"] == 1


def test_a_move_that_ends_nothing_touches_no_result(guest):
    ann = guest()
    room = ann.create("dip")
    with CaptureQueriesContext(connection) as captured:
        (receipt,) = batch.commit([batch.Submission(room["id"], identity.digest(ann.token), Dip(), "one")])
    assert receipt.event.seq == 1
    assert not [
        query for query in captured if "rooms_result" in query["sql"] or "rooms_sight" in query["sql"]
    ]
