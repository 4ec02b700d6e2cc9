"""Lean frames say the same as whole ones, in fewer bytes."""

import json

import pytest

from tests.support.bot import ok
from tests.support.sockets import Socket
from toadstool_games.rooms.live import lean


def lean_socket(reader, room, query=""):
    return Socket(f"{reader.url}/ws/v1/rooms/{room['id']}?lean=true{query}", reader.token)


def rebuilt(socket, until):
    """The socket's events as whole frames, once it has had event `until`."""
    frames = []
    while not frames or frames[-1]["event"]["seq"] < until:
        frame = dict(socket.next("event", "lean_event"))
        if "changed" in frame:
            frame["state"] = frames[-1]["state"] | frame.pop("changed")
        frames.append(frame | {"type": "event"})
    return frames


def play_a_day(players, room):
    mover = players[players[0].state(room)["awaiting"]["seats"][0]]
    state = mover.state(room)
    move = state["moves"][0]
    action = {"type": "wait"} if move == "wait" else {"type": "play", "critter": move[0], "area": move[1]}
    mover.play(room, action | {"turn": state["turn"]})


@pytest.mark.parametrize("options", [{"difficulty": "easy"}, {"mode": "hands", "seats": 2}])
def test_each_reader_rebuilds_just_what_whole_frames_would_have_said(server, options):
    players = ann, bo = server.guest(), server.guest()
    room = ann.create("spilled", options)
    bo.join(room)
    play_a_day(players, room)
    readers = [ann, bo, server.stranger()]
    sockets = [(lean_socket(reader, room, "&since=0"), reader.socket(room, 0)) for reader in readers]
    for pair in sockets:
        for socket in pair:
            socket.next("details")
    while ann.state(room)["status"] == "playing":
        play_a_day(players, room)

    last = ok(ann.get(f"rooms/{room['id']}"))["seq"]
    for asked, plain in sockets:
        with asked, plain:
            assert rebuilt(asked, last) == rebuilt(plain, last)
        changes = [frame["changed"] for frame in asked.seen if frame["type"] == "lean_event"]
        assert len(changes) == last - 3, "all but the two that were missed, and the first live one"
        assert not any("cards" in changed for changed in changes)
        assert "lean_event" not in {frame["type"] for frame in plain.seen}


def frame_of(**state):
    return json.dumps({"type": "event", "event": {}, "state": state})


def test_a_field_that_appears_or_becomes_null_is_a_change():
    frame = lean.after(frame_of(same=[1], gone=1), frame_of(same=[1], gone=None, new=None))
    assert json.loads(frame) == {"type": "lean_event", "event": {}, "changed": {"gone": None, "new": None}}


def test_a_state_that_loses_a_field_is_sent_whole():
    assert lean.after(frame_of(kept=1, lost=2), frame_of(kept=1)) == frame_of(kept=1)
