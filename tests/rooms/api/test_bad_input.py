"""Whatever is sent, the answer is a 4xx with a code and a sentence, and no event."""

import json

import pytest

from tests.support.bot import refusal
from toadstool_games.rooms.models import Event

BAD_BODIES = {
    "cut short": b'{"id": "a", ',
    "not utf-8": b'{"name": "\xff"}',
    "not an object": b"[1]",
    "null": b"null",
    "deep": b'{"a":' * 5000 + b"1" + b"}" * 5000,
    "nul": b'{"name": "a\\u0000b", "text": "\\u0000", "invite": "\\u0000"}',
    "half an emoji": b'{"name": "\\ud83c", "text": "\\ud83c", "invite": "\\ud83c"}',
    "wrong types": json.dumps(
        dict.fromkeys(["name", "game", "invite", "id", "at", "text", "username"], (1,))
    ).encode(),
    "oversized": json.dumps({"name": "x" * 70_000}).encode(),
}
ROUTES = ["guests", "rooms", "session", "account", "{}/join", "{}/actions", "{}/forks", "{}/chat"]


@pytest.mark.parametrize("body", BAD_BODIES.values(), ids=BAD_BODIES)
def test_bad_bodies(guest, body):
    ann = guest()
    room = ann.create("festival")
    for route in ROUTES:
        status, _ = refusal(ann.post(route.format(f"rooms/{room['id']}"), content=body))
        assert status == (413 if len(body) > 2**16 else 400), route
    assert Event.objects.count() == 1


def test_bad_actions(guest):
    ann = guest()
    room = ann.create("spilled", {"puzzle": {"critters": ["frog"] * 8}})
    move = {"type": "play", "turn": 0, "critter": 0, "area": 0}
    actions = [{}, {"type": 1}, {"type": ["play"]}, {"type": "join"}, {"type": "play"}, "play", None]
    actions += [move | {field: bad} for field in move for bad in (True, "0", 0.5, -1, 2**53, None, [0])]

    assert {refusal(ann.act(room, action))[0] for action in actions} == {400}
    for action_id in ["has space", "x" * 65, "line\n", "é", 7]:
        assert refusal(ann.act(room, move, id=action_id)) == (400, "bad_request")
    assert Event.objects.count() == 1


@pytest.mark.parametrize(
    ("request_body", "cause"),
    [
        ({"game": "chess"}, "spilled"),
        ({"game": "dip", "visibility": "secret"}, "visibility"),
        ({"game": "dip", "visiblity": "private"}, "visiblity"),
        ({"game": "dip", "options": []}, "options"),
        ({"game": "spilled", "options": {"puzzle": {"critters": ["dragon"] * 8}}}, "dragon"),
    ],
)
def test_bad_rooms_name_the_cause(guest, request_body, cause):
    reply = guest().post("rooms", request_body)
    assert refusal(reply)[0] == 400
    assert cause in reply.json()["detail"]
    assert Event.objects.count() == 0


def test_bad_addresses(guest):
    ann = guest()
    room = f"rooms/{ann.create('dip')['id']}"
    tails = ["?at=x", "?at=-1", "?at=٣", "?at=" + "9" * 40, "/log?after=1.5", "/reel?after=7"]
    for path in [room + tail for tail in tails] + ["rooms?cursor=x", "rooms?status=x", "rooms?game=x"]:
        assert refusal(ann.get(path))[0] == 400, path
    assert refusal(ann.get("rooms?" + "a=1&" * 2000)) == (400, "bad_request")
    assert refusal(ann.get("rooms/nowhere")) == (404, "no_room")
    assert refusal(ann.act("nowhere", {"type": "dip"})) == (404, "no_room")
    assert refusal(ann.get("nothing")) == (404, "not_found")
    assert refusal(ann.delete(room)) == (405, "method_not_allowed")
    assert refusal(ann.get(room, headers={"Authorization": "Bearer stale"})) == (401, "bad_token")
