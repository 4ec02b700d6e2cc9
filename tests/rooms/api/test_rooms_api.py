import json
import zlib

import pytest

from tests.support.bot import ok, refusal
from toadstool_games.rooms.api import replays
from toadstool_games.rooms.models import Event, Room
from toadstool_games.rooms.reading import lobby
from toadstool_games.rooms.system import clock

DIP = {"type": "dip"}


def listed(bot, path="rooms"):
    return [room["id"] for room in ok(bot.get(path))["results"]]


def test_a_third_game_gets_the_whole_platform(guest, stranger):
    ann, bob = guest("Ann"), guest("Bob")
    room = ann.create("dip", {"goal": 2})
    assert bob.join(room) == 1
    while ann.state(room)["status"] == "playing":
        bob.play(room, DIP)
    ann.play(room, {"type": "close"})

    [listing] = ok(stranger.get("rooms?game=dip"))["results"]
    assert (listing["status"], [player["name"] for player in listing["players"]]) == (
        "closed",
        ["Ann", "Bob"],
    )
    assert stranger.room(room, at=0)["state"]["acorns"] == 0
    assert ok(stranger.get(f"rooms/{room['id']}/audit"))["draws"] == "checked"
    assert ok(stranger.post("audits", content=stranger.export(room)))["game"] == "dip"
    assert refusal(ann.post(f"rooms/{room['id']}/forks", {"at": 0})) == (409, "no_forks")


def test_only_seated_players_see_the_invite_or_act(guest, stranger):
    ann, eve = guest(), guest()
    room = ann.create("dip")

    assert ann.room(room)["invite"] == room["invite"]
    assert "invite" not in eve.room(room)
    assert room["invite"] not in stranger.get("rooms").text + stranger.export(room).decode()
    assert refusal(eve.act(room, DIP)) == (403, "no_seat")
    assert refusal(stranger.act(room, DIP)) == (401, "not_signed_in")
    assert refusal(eve.get(f"rooms/{room['id']}/invite.svg")) == (403, "no_seat")
    assert refusal(eve.post(f"rooms/{room['id']}/join", {"invite": "é"})) == (403, "bad_invite")
    assert ann.get(f"rooms/{room['id']}/invite.svg").headers["content-type"] == "image/svg+xml"


def test_joining_twice_is_one_event(guest):
    ann, bob = guest(), guest()
    room = ann.create("dip")
    assert [bob.join(room), bob.join(room), ann.join(room)] == [1, 1, 0]
    assert [event["action"]["type"] for event in ann.log(room)] == ["create", "join"]


@pytest.mark.parametrize("route", ["", "?at=0", "/log", "/reel", "/audit", "/replay.html", "/chat"])
def test_a_private_room_is_for_its_players(guest, stranger, route):
    ann, bob = guest(), guest()
    room = ann.create("dip", visibility="private")
    path = f"rooms/{room['id']}{route}"

    assert [refusal(bot.get(path)) for bot in (stranger, bob)] == [(404, "no_room")] * 2
    bob.join(room)
    assert bob.get(path).status_code == 200
    bob.play(room, {"type": "leave"})
    assert bob.get(path).status_code == 404


def test_removing_a_player_renews_the_invite(guest):
    ann, bob = guest(), guest()
    room = ann.create("dip")
    bob.join(room)
    assert refusal(bob.post(f"rooms/{room['id']}/invite")) == (409, "host_only")
    ann.play(room, {"type": "remove", "seat": 1})

    assert refusal(bob.act(room, DIP)) == (403, "no_seat")
    assert refusal(bob.post(f"rooms/{room['id']}/join", {"invite": room["invite"]})) == (403, "bad_invite")
    assert bob.join(room | ok(ann.post(f"rooms/{room['id']}/invite"))) == 1


def test_the_lobby_lists_public_rooms_by_activity_with_filters(guest, stranger, monkeypatch):
    ticks = iter(range(10**12, 10**13))
    monkeypatch.setattr(clock, "now", lambda: next(ticks))
    ann = guest()
    old, festival, new = ann.create("dip", {"goal": 1}), ann.create("festival"), ann.create("dip")
    unlisted = ann.create("dip", visibility="unlisted")
    ann.create("dip", visibility="private")
    ann.play(old, DIP)

    assert listed(stranger) == [old["id"], new["id"], festival["id"]]
    assert listed(stranger, "rooms?status=ended") == [old["id"]]
    assert listed(stranger, "rooms?game=dip&status=playing") == [new["id"]]
    assert ok(stranger.get("rooms"))["results"][0]["state"] == stranger.state(old)
    assert "state" not in ok(stranger.get("rooms?brief=true"))["results"][0]
    assert stranger.room(unlisted)["id"] == unlisted["id"]
    assert len(listed(ann, "me/rooms")) == 5
    assert listed(guest(), "me/rooms") == []


@pytest.mark.parametrize("path", ["rooms", "me/rooms"])
def test_paging_visits_each_room_once_even_in_a_tie(guest, monkeypatch, path):
    monkeypatch.setattr(clock, "now", lambda: 10**12)
    monkeypatch.setattr(lobby, "PAGE_SIZE", 3)
    ann = guest()
    made = [ann.create(game)["id"] for game in ["dip", "festival"] * 4]
    seen = []
    while path:
        page = ok(ann.get(path))
        seen, path = seen + [room["id"] for room in page["results"]], page["next"]
    assert seen == sorted(made, reverse=True)


def test_tv_follows_the_liveliest_game_until_it_ends(guest, stranger):
    def featured(current=""):
        return ok(stranger.get(f"featured?current={current}"))["room"]

    assert featured() is None
    ann = guest()
    busy, quiet = ann.create("dip"), ann.create("dip")
    guest().join(busy)
    ann.play(quiet, DIP)

    assert (featured(), featured(quiet["id"])) == (busy["id"], quiet["id"])
    ann.play(busy, {"type": "close"})
    assert featured(busy["id"]) == quiet["id"]


def test_play_again_takes_the_whole_team_to_one_room(guest):
    ann, bob, cat = guest("Ann"), guest("Bob"), guest("Cat")
    room = ann.create("dip", {"goal": 1}, "private")
    bob.join(room), cat.join(room), ann.play(room, {"type": "leave"})
    rematch = f"rooms/{room['id']}/rematch"
    assert refusal(bob.post(rematch)) == (409, "still_playing")
    bob.play(room, DIP)

    after = ok(cat.post(rematch))
    assert ok(bob.post(rematch))["id"] == bob.room(room)["next_room"] == after["id"]
    assert after["players"] == [
        {"seat": 0, "name": "Bob", "bot": False},
        {"seat": 1, "name": "Cat", "bot": False},
    ]
    assert (after["visibility"], after["seat"], after["state"]["status"]) == ("private", 1, "playing")

    latecomer = guest()
    latecomer.join(room)
    assert ok(latecomer.post(rematch))["seat"] == 2


def test_a_fork_starts_from_its_parents_board_and_verifies_alone(guest):
    ann, bob = guest(), guest()
    room = ann.create("spilled", {"puzzle": {"critters": ["frog"] * 8}}, "unlisted")
    moved = ann.play(room, {"type": "play", "turn": room["state"]["turn"], "critter": 0, "area": 1})
    fork = ok(bob.post(f"rooms/{room['id']}/forks", {"at": 1}))

    assert (fork["visibility"], fork["seat"], fork["state"]["day"]) == ("unlisted", 0, 2)
    assert fork["state"]["areas"] == moved["state"]["areas"]
    assert bob.log(fork)[0]["action"]["parent"] == {
        "room": room["id"],
        "seq": 1,
        "hash": moved["event"]["hash"],
    }
    assert ok(bob.post("audits", content=bob.export(fork)))["verdict"]["sound"]


def test_the_log_can_start_after_an_event(guest):
    ann = guest()
    room = ann.create("dip")
    events = [ann.play(room, DIP)["event"] for _ in range(3)]
    tail = ann.get(f"rooms/{room['id']}/log?after=1").text
    assert [json.loads(line) for line in tail.splitlines()] == events[1:]
    assert ann.get(f"rooms/{room['id']}/log?after=99").text == ""


@pytest.mark.parametrize("route", ["log", "reel"])
def test_a_compressed_stream_is_one_gzip_member(guest, monkeypatch, route):
    monkeypatch.setattr(replays, "LINES_PER_CHUNK", 1)
    ann = guest()
    room = ann.create("dip")
    ann.play(room, DIP), ann.play(room, DIP)
    with ann.http.stream("GET", f"rooms/{room['id']}/{route}") as reply:
        first_member = zlib.decompressobj(wbits=31).decompress(b"".join(reply.iter_raw()))
    assert first_member.count(b"\n") == 3


def test_an_uploaded_log_replays_up_to_its_first_bad_line(guest, stranger):
    ann = guest()
    room = ann.create("dip")
    ann.play(room, DIP)
    checked = ok(stranger.post("audits", content=ann.export(room) + b"oops\n"))
    assert (checked["verdict"]["line"], len(checked["reel"])) == (3, 2)
    assert (Room.objects.count(), Event.objects.count()) == (1, 2)


def test_chat_is_for_players_and_stays_out_of_the_log(guest):
    ann, eve = guest(), guest()
    room = ann.create("dip")
    chat = f"rooms/{room['id']}/chat"
    ok(ann.post(chat, {"text": " <b>hi</b> "}))
    ok(ann.post(chat, {"reaction": "cheer"}))

    said = [(message["text"], message["reaction"]) for message in ok(ann.get(chat))["results"]]
    assert said == [("<b>hi</b>", None), ("", "cheer")]
    assert [refusal(eve.get(chat)), refusal(eve.post(chat, {"text": "x"}))] == [(403, "no_seat")] * 2
    assert refusal(ann.post(chat, {"text": " "})) == (400, "bad_message")
    assert refusal(ann.post(chat, {"text": "x" * 301})) == (400, "text_too_long")
    assert len(ann.log(room)) == 1
