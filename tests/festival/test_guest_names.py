"""New guests' names are checked more strictly than festival/1 checks them."""

import pytest

from tests.support.bot import ok, refusal
from toadstool_festival.variants.sandbox import Sandbox
from toadstool_games.rooms.logs import tables


@pytest.mark.parametrize("name", ["\u200b", "\u202eMoth", "Z\u0310\u0311\u0312o"])
def test_a_bad_name_is_refused_now_and_still_replays_from_an_old_log(guest, monkeypatch, name):
    ann, invite = guest(), {"type": "invite", "name": name}
    room = ann.create("festival")
    with monkeypatch.context() as released:
        released.delattr(Sandbox, "screen")
        old = ann.play(room, invite, id="old")
    tables.forget()

    assert refusal(ann.act(room, invite)) == (400, "bad_name")
    assert ann.play(room, invite, id="old") == old
    assert ann.state(room)["guests"][-1]["name"] == name
    assert ok(ann.get(f"rooms/{room['id']}/audit"))["sound"]
