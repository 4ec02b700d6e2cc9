"""A reply is lost, and the request is sent again."""

import uuid
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.support.bot import ok, refusal
from toadstool_games.rooms.api import idempotency
from toadstool_games.rooms.models import Player, Room
from toadstool_games.rooms.models.people import StoredReply
from toadstool_games.rooms.system import clock

LOGIN = {"username": "hazel", "password": "a long and damp autumn"}


def new_key():
    return {"Idempotency-Key": str(uuid.uuid4())}


def lost(bot, path, body, headers=None):
    """The server does the work, but neither its answer nor its cookies arrive."""
    before = httpx.Cookies(bot.http.cookies)
    reply = ok(bot.post(path, body, headers=headers))
    bot.http.cookies = before
    return reply


def repeated(bot, path, body, **headers):
    headers |= new_key()
    first = lost(bot, path, body, headers)
    assert ok(bot.post(path, body, headers=headers)) == first
    return first


def skip(monkeypatch, milliseconds):
    later = clock.now() + milliseconds
    monkeypatch.setattr(clock, "now", lambda: later)


@pytest.mark.parametrize("headers", [{}, new_key()], ids=["no key", "key"])
def test_a_first_join_seats_one_person(browser, guest, headers):
    host, ann = guest("Host"), browser()
    room = host.create("dip")
    join = f"rooms/{room['id']}/join", {"invite": room["invite"], "name": "Ann"}
    lost(ann, *join, headers)
    assert ok(ann.post(*join, headers=headers))["seat"] == 1
    assert [player["name"] for player in host.room(room)["players"]] == ["Host", "Ann"]
    ann.play(room, {"type": "leave"})


@pytest.mark.parametrize("headers", [{}, new_key()], ids=["no key", "key"])
def test_a_first_join_of_a_gathering_makes_one_member(browser, guest, headers):
    host, ann = guest("Host"), browser()
    made = ok(host.post("gatherings"))
    join = "gatherings/join", {"code": made["code"], "name": "Ann"}
    lost(ann, *join, headers)
    ok(ann.post(*join, headers=headers))
    assert Player.objects.filter(name="Ann").count() == 1
    ok(ann.get(f"gatherings/{made['id']}"))


def test_a_reload_after_a_lost_reply_finds_the_guest_and_their_cookie(browser):
    ann = browser()
    first = lost(ann, "session", {"name": "Ann"})
    ann.get(f"{ann.url}/")
    assert ok(ann.get("session")) == first
    del ann.http.cookies["toadstool_device"]
    assert ok(ann.get("session")) == first


def test_a_program_gets_one_token_and_opens_one_room(stranger, guest):
    repeated(stranger, "guests", {"name": "Bot"})
    assert Player.objects.count() == 1
    repeated(guest(), "rooms", {"game": "dip"})
    assert Room.objects.count() == 1


def test_a_stranger_opens_one_gathering(browser):
    host = browser()
    made = repeated(host, "gatherings", {"title": "Friday"}, **{"X-Player": "none"})
    assert [each["id"] for each in ok(host.get("gatherings"))["results"]] == [made["id"]]


def test_signing_up_logging_in_and_recovering_each_happen_once(browser):
    laptop, phone, tablet = browser("Ann"), browser("Phone"), browser()
    code = repeated(laptop, "account", LOGIN)["recovery_code"]

    room, believed = phone.create("dip"), {"X-Player": str(ok(phone.get("session"))["id"])}
    repeated(phone, "session/login", LOGIN, **believed)
    assert phone.room(room)["seat"] == 0

    next_code = repeated(tablet, "session/recover", LOGIN | {"code": code})["recovery_code"]
    assert tablet.room(room)["seat"] == 0
    ok(browser().post("session/recover", LOGIN | {"code": next_code}))


def test_a_stored_reply_gives_away_no_secret_and_is_dropped_after_an_hour(stranger, monkeypatch):
    key = new_key()
    token = ok(stranger.post("guests", {"name": "Bot"}, headers=key))["token"]
    [row] = StoredReply.objects.values()
    assert token not in str(row)
    assert key["Idempotency-Key"] not in str(row)

    skip(monkeypatch, idempotency.KEPT_FOR + 1)
    ok(stranger.post("guests", {"name": "Bot"}, headers=new_key()))
    assert not StoredReply.objects.filter(digest=row["digest"]).exists()


def test_a_key_belongs_to_one_request_of_one_caller(guest):
    ann, bob, key = guest(), guest(), new_key()
    assert refusal(ann.post("rooms", {"game": "chess"}, headers=key)) == (400, "unknown_game")
    hers = ok(ann.post("rooms", {"game": "dip"}, headers=key))
    assert refusal(ann.post("rooms", {"game": "festival"}, headers=key)) == (409, "key_reused")
    assert ok(bob.post("rooms", {"game": "dip"}, headers=key))["id"] != hers["id"]


@pytest.mark.parametrize("key", ["", "1", "x" * 129, "has spaces in the middle"])
def test_a_key_that_could_be_guessed_or_not_stored_is_refused(stranger, key):
    assert refusal(stranger.post("guests", headers={"Idempotency-Key": key})) == (400, "bad_request")


def test_a_key_outlives_a_worker_that_died_with_it(guest, monkeypatch):
    ann, key = guest(), new_key()
    ok(ann.post("rooms", {"game": "dip"}, headers=key))
    StoredReply.objects.update(sealed="", expires=clock.now() + idempotency.CLAIMED_FOR)
    monkeypatch.setattr(idempotency, "PATIENCE_SECONDS", 0.1)
    assert refusal(ann.post("rooms", {"game": "dip"}, headers=key)) == (503, "unavailable")
    skip(monkeypatch, idempotency.CLAIMED_FOR + 1)
    ok(ann.post("rooms", {"game": "dip"}, headers=key))


def race(servers, path, body, **options):
    def send(number):
        url = f"{servers[number % len(servers)].url}/api/v1/{path}"
        return httpx.post(url, json=body, timeout=60, verify=False, **options)

    with ThreadPoolExecutor(6) as threads:
        return list(threads.map(send, range(6)))


def test_repeats_that_race_each_other_at_two_workers(server, start_server):
    both, host = [server, start_server(beside=server)], server.guest("Host")
    assert len({ok(reply)["token"] for reply in race(both, "guests", {}, headers=new_key())}) == 1
    headers = new_key() | {"Authorization": f"Bearer {host.token}"}
    [room_id] = {ok(reply)["id"] for reply in race(both, "rooms", {"game": "festival"}, headers=headers)}

    def join(servers, name, headers):
        cookies = dict(httpx.get(server.url, verify=False).cookies)
        body = {"invite": host.room(room_id)["invite"], "name": name}
        headers |= {"X-CSRFToken": cookies["csrftoken"]}
        replies = race(servers, f"rooms/{room_id}/join", body, headers=headers, cookies=cookies)
        return {reply.json().get("seat") or reply.json()["code"] for reply in replies}

    assert join(both, "Ann", new_key()) == {1}
    assert join([server], "Bo", {}) == {2}
    assert join(both, "Cy", {}) - {"wrong_player"} == {3}
    assert [player["name"] for player in host.room(room_id)["players"]] == ["Host", "Ann", "Bo", "Cy"]
