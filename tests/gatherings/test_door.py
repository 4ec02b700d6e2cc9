"""Codes, names, and who is in."""

import uuid

import pytest

from tests.gatherings.support import DIP
from tests.support.bot import Bot, ok, refusal
from toadstool_games.gatherings import aliases, codes
from toadstool_games.gatherings.writing import members
from toadstool_games.rooms.api import qr
from toadstool_games.rooms.models import Player
from toadstool_games.rooms.people import recovery
from toadstool_games.rooms.system import limits

CSRF = "a" * 32
LOGIN = {"username": "ada", "password": "correct horse"}


def browser():
    bot = Bot()
    bot.http.cookies["csrftoken"] = bot.http.headers["X-CSRFToken"] = CSRF
    return bot


@pytest.fixture
def limited(settings, monkeypatch):
    """Limits are on, and this test has an address of its own."""
    settings.RATE_LIMITS, settings.REDIS_URL = True, ""
    monkeypatch.setattr(limits, "_local", limits.FixedWindowRateLimiter(limits.MemoryStorage()))


def test_a_host_and_a_phone_need_no_account_and_no_earlier_request(database):
    host, phone = browser(), browser()
    made = ok(host.post("gatherings", {"title": " Year  8 "}))
    typed = f" {made['code'][:4]}-\N{NO-BREAK SPACE}{made['code'][4:]}.".lower()

    assert ok(phone.post("gatherings/knock", {"code": typed}))["title"] == "Year 8"
    assert ok(phone.post("gatherings/join", {"code": typed, "name": "Ann"})) == {"id": made["id"]}
    ok(phone.post("gatherings/join", {"code": typed, "name": "Ann"}))

    seen = ok(host.get(f"gatherings/{made['id']}"))
    assert (seen["round"], seen["room"], seen["tables"]) == (0, None, [])
    assert [(row["name"], row["points"]) for row in seen["standings"]] == [("Ann", 0)]
    assert seen["link"] == f"http://localhost/join/{made['code']}"
    assert [each["hosts"] for each in ok(host.get("gatherings"))["results"]] == [True]


@pytest.mark.parametrize(
    "typed",
    ["FP٦٣JMRJ", "fp۶۳ jmrj", "FP६३JMRJ", "ｆｐ６３ーｊｍｒｊ", "FР63JМRJ", "\u200fFP⑥③JMRJ"],  # noqa: RUF001
    ids=["Arabic", "Persian", "Devanagari", "full width", "Cyrillic look-alikes", "marks"],
)
def test_whatever_plainly_means_a_code_is_that_code(typed):
    assert codes.read(typed) == "FP63JMRJ"
    assert recovery.digest(typed) == recovery.digest("FP63-JMRJ")


@pytest.mark.parametrize("typed", ["FP63JMRЖ", "Ж", "FP63JMRJж"])
def test_a_letter_from_another_keyboard_is_named(stranger, typed):
    assert (
        "No code has Ж in it. Switch" in stranger.post("gatherings/knock", {"code": typed}).json()["detail"]
    )


def test_a_gathering_is_for_its_members_and_its_controls_for_its_host(party, guest, stranger):
    friday = party("Ann")
    [ann] = friday.players

    assert refusal(guest().get(friday.path)) == (404, "no_gathering")
    assert refusal(stranger.get(friday.path)) == (401, "not_signed_in")
    for route in ("rounds", "lock", "close", "code", "playlist", "members/1/remove", "members/1/host"):
        assert refusal(friday.post(route, by=ann)) == (403, "host_only")
    for route in ("results.csv", "archive.zip", "desk", "rounds/1/pitfall"):
        assert refusal(friday.get(route, by=ann)) == (403, "host_only")


def test_a_code_expires_and_can_be_replaced(party, guest, skip):
    friday = party("Ann")
    skip(codes.LIFETIME // 1000 + 1)
    assert refusal(friday.knock(guest(), "join")) == (404, "no_gathering")
    assert friday.view(friday.players[0])["code"] is None

    friday.code = ok(friday.post("code"))["code"]
    friday.admit("Bo")
    assert friday.get("code.svg").headers["Content-Type"] == "image/svg+xml"


@pytest.mark.parametrize("signed_in", [True, False])
def test_one_who_keeps_mistyping_shuts_out_only_themselves(party, guest, limited, signed_in):
    friday, clumsy = party(), guest() if signed_in else browser()
    tries = [clumsy.post("gatherings/join", {"code": codes.new()}).status_code for _ in range(25)]

    assert tries == [404] * 20 + [429] * 5
    assert refusal(friday.knock(clumsy, "join")) == (429, "rate_limited")
    ok(friday.knock(Bot()))
    friday.admit("Ann")


def test_past_its_limit_an_address_gets_in_only_by_the_qr_code(party, limited, monkeypatch):
    monkeypatch.setitem(limits.RATES, "wrong_code_by_address", (limits.parse("3 per hour"), "wrong codes"))
    friday = party()
    for _ in range(10):  # neither a right code nor an impossible one is counted
        ok(friday.knock(Bot()))
        assert "No code has O" in Bot().post("gatherings/knock", {"code": "CFHJKLMO"}).json()["detail"]
    for _ in range(3):
        assert Bot().post("gatherings/knock", {"code": codes.new()}).status_code == 404

    assert refusal(friday.knock(Bot())) == (429, "rate_limited")
    assert "scan the QR code" in friday.knock(Bot()).json()["detail"]

    ticket = codes.ticket(friday.code)
    assert friday.get("code.svg").content == qr.image_of(f"{friday.view()['link']}?ticket={ticket}").content
    ok(browser().post("gatherings/join", {"code": friday.code, "ticket": ticket}))
    other = party().code
    for guess in ticket, "", "é":
        assert Bot().post("gatherings/knock", {"code": other, "ticket": guess}).status_code == 429


def test_guessing_for_a_codes_whole_life_is_hopeless():
    rate = limits.RATES["wrong_code_by_address"][0]
    guesses = rate.amount * codes.LIFETIME / 1000 / rate.get_expiry()
    assert guesses / len(codes.ALPHABET) ** codes.LENGTH < 1e-6


def test_a_locked_or_full_door_leaves_no_guest_behind_and_keeps_nobody_out_who_is_in(party, monkeypatch):
    friday = party("Ann")
    ok(friday.post("lock", {"locked": True}))
    assert refusal(friday.knock(browser(), "join")) == (403, "locked")
    friday.join(friday.players[0])

    ok(friday.post("lock", {"locked": False}))
    monkeypatch.setattr(members, "MAX_PLAYERS", 1)
    assert refusal(friday.knock(browser(), "join")) == (409, "gathering_full")
    assert Player.objects.count() == 2


def test_a_removed_player_loses_their_table_and_cannot_come_back(party):
    friday = party("Ann", "Bo")
    ann, bo = friday.players
    friday.start(table_size=2)
    room = friday.room(bo)
    ok(friday.post("members/2/remove"))

    assert refusal(bo.get(friday.path)) == refusal(friday.knock(bo, "join")) == (403, "removed")
    assert bo.get(f"rooms/{room}").status_code == 404
    assert bo.act(room, DIP).status_code == 403
    friday.win_dip(ann)
    assert friday.points() == {"Ann": 1000}


def test_a_hosts_name_for_someone_holds_at_their_tables_and_nowhere_else(party):
    friday = party("Rude", "Ann", "Ann")
    rude = friday.players[0]
    friday.start()
    ok(friday.post("members/1/name", {"name": "Sam"}))
    ok(rude.post("session", {"name": "Ruder"}))

    assert list(friday.points()) == ["Sam", "Ann (1)", "Ann (2)"]
    assert rude.room(friday.room(rude))["players"][0]["name"] == "Sam"
    assert rude.create("dip")["players"][0]["name"] == "Ruder"


def test_nobody_in_a_class_reads_a_word_that_another_typed(party, stranger):
    lesson = party("Typed One", "Typed Two", class_mode=True)
    one = lesson.players[0]
    ok(lesson.post("members/2/name", {"name": "Typed Three"}))
    lesson.start("festival", 2)
    room = lesson.room(one)

    assert refusal(one.post(f"rooms/{room}/chat", {"text": "Typed"})) == (409, "no_table_talk")
    assert refusal(one.act(room, {"type": "invite", "name": "Typed"})) == (409, "no_table_talk")
    one.play(room, {"type": "invite"})
    ok(one.post(f"rooms/{room}/chat", {"reaction": "cheer"}))
    assert one.room(room)["quiet"]
    assert set(lesson.points()) <= set(aliases.ALL)
    assert {each["name"] for each in one.room(room)["players"]} == set(lesson.points())
    for reply in one.get(lesson.path), one.get("me/rooms"), lesson.get("results.csv"):
        assert "Typed" not in reply.raise_for_status().text
    assert ok(stranger.get("rooms"))["results"] == []
    assert len(set(aliases.ALL)) > members.MAX_EVER


def test_a_host_hands_over_and_an_absent_one_is_replaced(party, skip):
    friday = party("Ann", "Bo")
    ann, bo = friday.players
    assert ok(friday.post("members/1/host"))["host"] == "Ann"
    assert refusal(friday.post("lock", {"locked": True})) == (403, "host_only")
    assert refusal(friday.post("take-host", by=bo)) == (409, "host_is_there")

    skip(125)
    assert friday.view(bo)["you"]["may_take_over"]
    assert ok(friday.post("take-host", by=bo))["host"] == "Bo"
    assert refusal(friday.post("take-host", by=ann)) == (409, "host_is_there")


def test_no_pupil_takes_over_a_class(party, skip):
    lesson = party("Ann", class_mode=True)
    skip(3600)
    assert refusal(lesson.post("take-host", by=lesson.players[0])) == (403, "class_mode")

    ok(lesson.host.delete("account"))
    assert lesson.view(lesson.players[0])["status"] == "closed"


def test_erasing_an_account_frees_its_chair_and_its_part_as_host_and_keeps_no_name(party):
    friday = party("Ann", "Bo")
    ann, bo = friday.players
    ok(friday.post("members/2/name", {"name": "Robert"}))
    friday.start()
    friday.win_dip(bo)
    friday.start(table_size=2)
    ok(bo.delete("account"))
    ok(friday.host.delete("account"))

    friday.host = ann
    assert friday.view()["you"]["hosts"]
    assert friday.points() == {"Former player (2)": 1000, "Ann": 0}
    assert len(ann.state(friday.room(ann))["seats"]) == 1
    assert "Robert" not in ann.get(f"rooms/{friday.room(ann)}").text


def test_logging_in_keeps_a_guests_place_and_a_second_device_shares_it(party, guest):
    ok(guest("Ada").post("account", LOGIN))
    friday, phone, laptop = party(), browser(), browser()
    ok(phone.post("gatherings/join", {"code": friday.code, "name": "Addy"}))
    friday.start()
    room = friday.room(phone)
    ok(phone.post("session/login", LOGIN))
    friday.join(laptop)  # as another guest, by mistake
    ok(laptop.post("session/login", LOGIN))

    assert friday.room(phone) == friday.room(laptop) == room
    assert friday.points() == {"Addy": 0}
    laptop.play(room, DIP)


def test_a_guest_brings_a_second_device_with_a_link_that_works_once(party, skip):
    friday, tablet = party("Ann"), browser()
    [ann] = friday.players
    friday.start()
    key = {"key": ok(friday.post("device", by=ann))["key"]}

    assert refusal(friday.post("device/claim", {"key": uuid.uuid4().hex}, tablet)) == (403, "bad_key")
    ok(friday.post("device/claim", key, tablet))
    assert friday.room(tablet) == friday.room(ann)
    assert refusal(friday.post("device/claim", key, browser())) == (403, "bad_key")

    key = {"key": ok(friday.post("device", by=ann))["key"]}
    skip(301)
    assert refusal(friday.post("device/claim", key, browser())) == (403, "bad_key")


def test_staff_find_and_close_a_gathering_and_never_see_its_code(party, staff):
    friday = party("<b>Ann")
    friday.start()
    listed = staff.get("/admin/gatherings/gathering/?q=Ann").content.decode()
    page = staff.get(f"/admin/gatherings/gathering/{friday.id}/change/").content.decode()

    assert "Friday" in listed
    assert "&lt;b&gt;Ann" in page
    assert friday.code not in listed + page
    assert f"/rooms/{friday.room(friday.players[0])}/replay" in page
    staff.post("/admin/gatherings/gathering/", {"action": "close", "_selected_action": friday.id})
    assert friday.view()["status"] == "closed"
    assert refusal(friday.knock(browser(), "join")) == (409, "closed")
