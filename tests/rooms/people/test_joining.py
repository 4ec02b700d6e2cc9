import re

import pytest

from tests.support.bot import ok, refusal
from toadstool_games.rooms.models import Player
from toadstool_games.rooms.people import joining


def knock(bot, room, invite=None):
    door = ok(bot.post(f"rooms/{room['id']}/knock", {"invite": invite or room["invite"]}))
    return door["seat"], door["removed"], door["refusal"] and door["refusal"]["code"]


def join(bot, room, name):
    return bot.post(f"rooms/{room['id']}/join", {"invite": room["invite"], "name": name})


def names(bot, room):
    return [player.get("label", player["name"]) for player in bot.room(room)["players"]]


def test_one_request_names_and_seats_a_stranger_or_a_guest(browser, guest):
    room = guest("Bo").create("dip", visibility="private")
    ann, cy = browser(), browser("Old")
    assert knock(ann, room) == (None, False, None)
    assert refusal(join(ann, room, "\u3164")) == (400, "bad_name")
    assert [ok(join(bot, room, name))["seat"] for bot, name in [(ann, "Ann"), (cy, "Cy")]] == [1, 2]
    assert ok(join(ann, room, "")) == {"room": room["id"], "seat": 1}  # from her other tab
    assert (names(ann, room), knock(ann, room, "old")) == (["Bo", "Ann", "Cy"], (1, False, None))


@pytest.mark.parametrize("raced", [False, True])
@pytest.mark.parametrize("code", ["bad_invite", "room_full", "closed"])
def test_a_refusal_is_known_beforehand_and_changes_nothing(browser, guest, monkeypatch, code, raced):
    host, stranger, ann = guest(), browser(), browser("Ann")
    room = host.create("dip")
    if code == "bad_invite":
        ok(host.post(f"rooms/{room['id']}/invite"))
    elif code == "closed":
        host.play(room, {"type": "close"})
    else:
        for _ in range(7):
            guest().join(room)
    before = list(Player.objects.order_by("id").values()), host.export(room)

    assert knock(stranger, room) == knock(ann, room) == (None, False, code)
    if raced:  # the door was still open when it was tried
        monkeypatch.setattr(joining, "_rehearse", lambda *_: None)
    assert [refusal(join(bot, room, "New"))[1] for bot in (stranger, ann)] == [code, code]
    assert (list(Player.objects.order_by("id").values()), host.export(room)) == before
    assert "toadstool_session" not in stranger.http.cookies


def test_a_good_invite_to_a_closed_room_leads_on_to_the_teams_latest(guest, stranger):
    host = guest()
    first = latest = host.create("dip", visibility="private")
    for _ in range(2):
        host.play(latest, {"type": "close"})
        latest = ok(host.post(f"rooms/{latest['id']}/rematch"))
    doors = [stranger.post(f"rooms/{first['id']}/knock", {"invite": code}) for code in (first["invite"], "x")]
    assert [ok(door)["next_room"] for door in doors] == [latest["id"], None]
    assert [ok(door)["game"] for door in doors] == ["dip", None]
    assert knock(stranger, latest, first["invite"]) == (None, False, None)


def test_only_one_who_was_removed_is_told_so(guest):
    ann, bo, cy = guest(), guest(), guest()
    room = ann.create("dip", visibility="private")
    for bot in (bo, cy):
        bot.join(room)
        bot.play(room, {"type": "leave"})
    bo.join(room)
    ann.play(room, {"type": "remove", "seat": 1})
    assert [knock(bot, room)[1] for bot in (bo, cy, guest())] == [True, False, False]


def test_namesakes_and_stored_names_are_shown_alike_everywhere(guest, staff):
    ann, other, blank = guest("Ann"), guest("\N{CYRILLIC CAPITAL LETTER A}nn"), guest("Blank")
    Player.objects.filter(name="Ann").update(name="\u202eAnn")
    Player.objects.filter(name="Blank").update(name="\u200b")
    room = ann.create("dip")
    other.join(room)
    blank.join(room)
    shown = ["Ann (1)", "\N{CYRILLIC CAPITAL LETTER A}nn (2)", "Unnamed player"]

    assert names(ann, room) == shown
    assert ok(blank.get("session"))["player"]["name"] == "Unnamed player"
    for path in ("rooms", "me/rooms"):
        assert ok(ann.get(path))["results"][0]["players"] == ann.room(room)["players"]
    ok(other.post(f"rooms/{room['id']}/chat", {"text": "hello"}))
    assert re.findall("<bdi>(.*?)</bdi>", staff.get("/admin/rooms/room/").text) == shown
    assert f"<bdi>{shown[1]}</bdi>" in staff.get("/admin/rooms/message/").text
