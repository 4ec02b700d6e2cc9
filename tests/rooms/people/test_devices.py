"""Several people at one device, one guest on several devices, and pages that are out of date."""

from importlib import import_module

import httpx
import pytest
from django.apps import apps

from tests.support.bot import ok, refusal
from tests.support.releases import V0_2
from tests.support.sockets import Socket
from toadstool_games.rooms.models import Player
from toadstool_games.rooms.people import devices, identity, switching
from toadstool_games.rooms.system import clock

LOGIN = {"username": "hazel", "password": "a long and damp autumn"}


def who(bot):
    """The player's name, and those of the others whom the device remembers."""
    session = ok(bot.get("session"))
    return session["player"] and session["player"]["name"], [
        each["name"] for each in session.get("others", [])
    ]


def id_of(bot):
    return ok(bot.get("session"))["id"]


def hand_to(tablet, name):
    ok(tablet.post("session/switch", {"guest": None}))
    return ok(tablet.post("session", {"name": name}))["id"]


def my_rooms(bot):
    return [room["id"] for room in ok(bot.get("me/rooms"))["results"]]


def test_guests_take_turns_and_each_gets_their_own_games_back(browser):
    tablet = browser("Ann")
    ann, hers, her_cookie = id_of(tablet), tablet.create("dip"), tablet.http.cookies["toadstool_session"]
    ben = hand_to(tablet, "Ben")
    his = tablet.create("dip")
    assert (who(tablet), my_rooms(tablet)) == (("Ben", ["Ann"]), [his["id"]])
    assert identity.credential_for(her_cookie) is None  # so her open sockets lose their seats

    ok(tablet.post("session/switch", {"guest": ann}))
    assert (who(tablet), my_rooms(tablet)) == (("Ann", ["Ben"]), [hers["id"]])
    assert refusal(browser("Cy").post("session/switch", {"guest": ben})) == (404, "no_guest")


def test_an_account_takes_its_password_to_come_back(browser):
    tablet = browser("Ann")
    ann = ok(tablet.post("account", LOGIN))["id"]
    only_the_device = browser()
    only_the_device.http.cookies = httpx.Cookies(tablet.http.cookies)
    del only_the_device.http.cookies["toadstool_session"]
    assert who(only_the_device) == (None, [])

    hand_to(tablet, "Ben")
    assert who(tablet) == ("Ben", [])
    assert refusal(tablet.post("session/switch", {"guest": ann})) == (404, "no_guest")


def test_a_remembered_guest_who_takes_a_username_elsewhere_is_no_longer_offered(browser):
    tablet, phone = browser("Ann"), browser()
    ann = ok(phone.post("session/device/claim", ok(tablet.post("session/device"))))["id"]
    hand_to(tablet, "Ben")
    ok(phone.post("account", LOGIN))
    assert refusal(tablet.post("session/switch", {"guest": ann})) == (404, "no_guest")


def test_logging_in_can_leave_somebody_elses_games_alone(browser):
    ok(browser("Hazel").post("account", LOGIN))
    tablet = browser("Ann")
    ann, hers = id_of(tablet), tablet.create("dip")
    assert refusal(tablet.post("session/login", LOGIN | {"password": "no", "keep_guest": True}))[0] == 401
    assert who(tablet) == ("Ann", [])
    ok(tablet.post("session/login", LOGIN | {"keep_guest": True}))
    assert (who(tablet), my_rooms(tablet)) == (("Hazel", ["Ann"]), [])
    ok(tablet.post("session/switch", {"guest": ann}))
    assert (who(tablet), my_rooms(tablet)) == (("Ann", []), [hers["id"]])


def test_a_device_forgets_a_guest_when_asked_or_when_they_log_out(browser):
    tablet = browser("Ann")
    ann, ben = id_of(tablet), hand_to(tablet, "Ben")
    assert refusal(tablet.post("session/forget", {"guest": ben})) == (409, "signed_in")
    ok(tablet.post("session/forget", {"guest": ann}))
    ok(tablet.delete("session"))
    assert (who(tablet), Player.objects.count()) == ((None, []), 2)
    assert refusal(tablet.post("session/switch", {"guest": ann})) == (404, "no_guest")


def test_a_full_device_forgets_whoever_has_been_away_longest(browser, monkeypatch):
    monkeypatch.setattr(devices, "MAX_GUESTS", 3)
    tablet = browser("Ann")
    ann = id_of(tablet)
    hand_to(tablet, "Ben")
    ok(tablet.post("session/switch", {"guest": ann}))
    for name in ("Cy", "Di"):
        hand_to(tablet, name)
    assert who(tablet) == ("Di", ["Cy", "Ann"])


def test_a_ban_does_not_lock_the_next_person_out_of_the_device(browser):
    tablet = browser("Rex")
    Player.objects.update(banned_until=clock.now() + 60_000)
    hand_to(tablet, "Ben")
    tablet.create("dip")


def test_a_device_link_carries_a_seat_once_and_loses_nobody(browser, monkeypatch):
    chat_app, real = browser("Ann"), browser("Ben")
    room = chat_app.create("dip", visibility="private")
    link = ok(chat_app.post("session/device", {"to": f"/rooms/{room['id']}"}))
    assert link["link"] == f"http://localhost/device#key={link['key']}&to=/rooms/{room['id']}"
    assert ok(real.post("session/device/knock", link))["name"] == "Ann"
    ok(real.post("session/device/claim", link))
    assert (who(real), real.room(room)["seat"], chat_app.room(room)["seat"]) == (("Ann", ["Ben"]), 0, 0)
    assert refusal(browser().post("session/device/claim", link)) == (403, "bad_key")

    link, later = ok(chat_app.post("session/device")), clock.now() + switching.LINK_LIFETIME + 1
    monkeypatch.setattr(clock, "now", lambda: later)
    assert refusal(browser().post("session/device/claim", link)) == (403, "bad_key")


def test_a_device_link_never_opens_an_account(browser):
    ann = browser("Ann")
    link = ok(ann.post("session/device"))
    ok(ann.post("account", LOGIN))
    assert refusal(browser().post("session/device/claim", link)) == (403, "bad_key")
    assert refusal(ann.post("session/device")) == (409, "has_account")


@pytest.mark.parametrize("to", ["//evil.example", "https://evil.example", "/a?b", "/" + "a" * 100])
def test_a_device_link_leads_only_to_this_site(browser, to):
    assert refusal(browser("Ann").post("session/device", {"to": to})) == (400, "bad_request")


@pytest.mark.parametrize("path", ["session/switch", "session/forget", "session/device/claim"])
def test_another_site_cannot_change_who_is_at_a_device(browser, path):
    assert refusal(browser().post(path, {"guest": 1, "key": ""}, headers={"X-CSRFToken": ""})) == (
        403,
        "csrf",
    )


def test_another_sites_form_cannot_replace_the_device_cookie(stranger):
    assert "toadstool_device" in stranger.get(f"{stranger.url}/nowhere").cookies
    assert "toadstool_device" not in stranger.post(f"{stranger.url}/nowhere").cookies


def test_a_page_that_shows_somebody_else_can_read_but_not_write(browser):
    ok(browser("Hazel").post("account", LOGIN))
    tabs = browser("Ann")
    stale = {"X-Player": str(id_of(tabs))}
    hazel = tabs.post("session/login", LOGIN, headers=stale).headers["X-Player"]

    assert tabs.get("me/rooms", headers=stale).headers["X-Player"] == hazel == str(id_of(tabs))
    for believed in (stale, {"X-Player": "none"}):
        assert refusal(tabs.delete("account", LOGIN, headers=believed)) == (409, "wrong_player")
        assert refusal(tabs.post("session", {"name": "Ann"}, headers=believed)) == (409, "wrong_player")
    assert who(tabs) == ("Hazel", [])
    assert tabs.delete("session", headers={"X-Player": hazel}).headers["X-Player"] == "none"


def test_a_route_that_is_the_same_for_everybody_does_not_ask_who_the_page_shows(browser):
    ann = browser("Ann")
    log, believed = ann.export(ann.create("dip")), {"X-Player": str(id_of(ann))}
    reply = ann.post("audits", content=log, headers=believed)
    assert ok(reply)["verdict"]["sound"]
    assert "X-Player" not in reply.headers


def test_a_socket_from_a_page_that_shows_somebody_else_is_refused(server):
    ann = server.guest("Ann")
    url = f"{server.url}/ws/v1/rooms/{ann.create('festival')['id']}"
    with Socket(f"{url}?player={id_of(ann)}", ann.token) as socket:
        assert socket.act({"type": "forage"})["seq"] == 1
    with Socket(f"{url}?player={id_of(server.guest('Ben'))}", ann.token) as socket:
        assert socket.next("refused")["code"] == "wrong_player"


def test_erasing_an_account_takes_its_password(browser):
    ann = browser("Ann")
    ok(ann.post("account", LOGIN))
    for body in (None, {"password": "guess"}):
        assert refusal(ann.delete("account", body)) == (403, "bad_password")
    ok(ann.delete("account", LOGIN))
    assert not Player.objects.exists()


def test_a_session_says_whether_the_player_has_had_a_say_in_their_name(browser):
    assert ok(browser("Ann").get("session"))["named"]
    host = browser(" ")
    assert not ok(host.get("session"))["named"]
    assert ok(host.post("session", {"name": ""}))["named"]


def test_a_released_guest_keeps_their_games_through_a_switch(start_upgraded):
    server = start_upgraded(V0_2)
    lee = V0_2.player("Lee", server)
    before, games = ok(lee.get("session")), my_rooms(lee)
    assert before["named"]
    assert games
    hand_to(lee, "Ben")
    ok(lee.post("session/switch", {"guest": before["id"]}))
    assert my_rooms(lee) == games


def test_an_upgrade_takes_only_a_random_name_for_one_that_was_never_chosen(guest):
    random, chosen = guest(identity.clean_name("")), guest("Lucky Luke")
    import_module("toadstool_games.rooms.migrations.0013_devices_and_stored_replies").mark_random_names(
        apps, None
    )
    assert [ok(each.get("session"))["named"] for each in (random, chosen)] == [False, True]
