from itertools import count

from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.models import Result, Seat
from toadstool_games.rooms.system import clock
from toadstool_games.rooms.writing import results

CRITTERS = ["grizzly", "gopher", "penguin", "goose", "frog", "crocodile", "rhino", "sheep"]
HOPELESS = [{"type": kind, "mushrooms": 999} for kind in ("beach", "canyon", "jungle")]


def lose(player, room):
    while (state := player.state(room))["status"] == "playing":
        move = state["moves"][0]
        action = {"type": "wait"} if move == "wait" else {"type": "play", "critter": move[0], "area": move[1]}
        player.play(room, action | {"turn": state["turn"]})


def derived():
    columns = ("seat__number", "person", "seq", "head", "status", "summary", "helped", "at", "updated")
    return list(Result.objects.order_by("seq", "seat__number").values(*columns))


def test_a_whole_log_in_one_batch_derives_what_its_steps_did_one_by_one(guest, monkeypatch):
    monkeypatch.setattr(clock, "now", count(clock.now()).__next__)
    ann, bo = guest(), guest()
    room = ann.create("spilled", {"puzzle": {"critters": CRITTERS, "locations": HOPELESS}, "mode": "free"})
    lose(ann, room)
    bo.join(room)
    ann.play(room, {"type": "rewind", "day": 7, "turn": ann.state(room)["turn"]})
    lose(ann, room)
    bo.play(room, {"type": "leave"})

    live, last = derived(), tables.current(room["id"])
    assert [(row["seat__number"], row["seq"]) for row in live] == [(0, 7), (0, 10), (1, 10)]
    assert [row["updated"] for row in live] == [live[0]["at"], last.at, last.at]
    assert all(row["person"] for row in live)

    results.forget(room["id"])
    results.derive(results.from_the_start(table for _, table in tables.history(room["id"])))
    assert derived() == live
    assert not Seat.objects.filter(playing=True).exists()
