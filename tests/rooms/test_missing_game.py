"""A room outlives its game's package. Pages, sockets and backups are in tests/browser."""

import pytest
from django.core.management import call_command

from tests.support.bot import ok, refusal
from toadstool_games.rooms import registry
from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.models import Listing


@pytest.fixture(params=["the game", "its version"])
def orphan(request, guest, monkeypatch):
    """Ann, and her room whose rules have gone."""
    ann = guest("Ann")
    ann.create("festival")
    room = ann.create("dip")
    if request.param == "the game":
        monkeypatch.delitem(registry._games, "dip")
    else:
        monkeypatch.setattr(registry.game_named("dip").versions[0], "version", "dip/2")
    tables.forget()
    return ann, room


def test_every_route_that_needs_the_rules_says_so(orphan, guest):
    ann, room = orphan
    at = f"rooms/{room['id']}"
    replies = [
        *(ann.get(at + route) for route in ("", "?at=0", "/reel", "/replay.html")),
        ann.post(f"{at}/rematch"),
        ann.post(f"{at}/forks", {"at": 0}),
        ann.act(room, {"type": "dip"}),
        guest().post(f"{at}/join", {"invite": room["invite"]}),
    ]
    assert [refusal(reply) for reply in replies] == [(409, "not_installed")] * len(replies)
    assert len(ann.log(room)) == 1
    assert ok(ann.get(f"{at}/audit"))["missing_rules"] == "dip/1"


def test_lists_still_work_and_mark_it(orphan):
    ann, _ = orphan
    mine = ok(ann.get("me/rooms"))["results"]
    assert {each["game"]: (each["installed"], "state" in each) for each in mine} == {
        "dip": (False, False),
        "festival": (True, True),
    }
    assert "festival" in {each["game"] for each in ok(ann.get("rooms"))["results"]}
    assert ann.delete("account").is_success


def test_staff_can_audit_and_hide_it(orphan, staff):
    _, room = orphan
    for action, report in [("audit", "was not audited"), ("hide", "Rooms hidden: 1")]:
        chosen = {"action": action, "_selected_action": room["id"]}
        assert report in staff.post("/admin/rooms/room/", chosen, follow=True).text
    assert Listing.objects.get(room=room["id"]).listed_from is None


def test_rebuild_leaves_it_alone_and_does_the_rest(orphan, capsys):
    call_command("rebuild")
    report = capsys.readouterr().out
    assert "is not installed on this server" in report
    assert "Rebuilt 1 of 2 rooms." in report
