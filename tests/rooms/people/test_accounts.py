import pytest

from tests.support.bot import ok, refusal
from toadstool_games.rooms.api.base import ApiView
from toadstool_games.rooms.models import Credential, Message, Player

LOGIN = {"username": "Hazel", "password": "a long and damp autumn"}


def my_rooms(bot):
    return {room["id"] for room in ok(bot.get("me/rooms"))["results"]}


def test_a_browser_becomes_a_guest_with_a_cookie_that_scripts_cannot_read(browser):
    ann = browser()
    assert ok(ann.get("session")) == {"player": None}
    reply = ann.post("session", {"name": " "})
    assert "HttpOnly" in reply.headers["set-cookie"]
    assert ok(ann.get("session"))["player"]["name"].strip()
    assert not Credential.objects.filter(digest=ann.http.cookies["toadstool_session"]).exists()


def test_a_cookie_needs_the_csrf_token_and_our_own_origin(browser):
    ann, stranger = browser("Ann"), browser()
    new_room = {"game": "dip"}
    assert refusal(ann.post("rooms", new_room, headers={"Origin": "http://evil.example"})) == (403, "csrf")
    for bot, path, body in [
        (ann, "rooms", new_room),
        (stranger, "session", {}),
        (stranger, "session/login", LOGIN),
    ]:
        assert refusal(bot.post(path, body, headers={"X-CSRFToken": ""})) == (403, "csrf")
    assert ann.post("rooms", new_room).status_code == 201


def test_an_account_keeps_games_across_devices(browser):
    laptop, phone = browser("Ann"), browser("Ann's phone")
    first, second = laptop.create("dip"), phone.create("dip")
    phone.join(first)
    assert ok(laptop.post("account", LOGIN))["player"] == {"name": "Ann", "username": "hazel"}
    assert refusal(phone.post("session/login", LOGIN | {"password": "wrong"})) == (401, "bad_login")
    ok(phone.post("session/login", LOGIN | {"username": " HAZEL "}))

    assert my_rooms(phone) == my_rooms(laptop) == {first["id"], second["id"]}
    assert phone.state(first)["seats"] == [0]
    assert Player.objects.count() == 1
    ok(phone.delete("session"))
    assert (ok(phone.get("session"))["player"], len(my_rooms(laptop))) == (None, 2)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"username": "HAZEL"}, (409, "username_taken")),
        ({"username": "a b"}, (400, "bad_username")),
        ({"username": "rowan", "password": "short"}, (400, "bad_password")),
        ({"username": "rowan", "password": "password123"}, (400, "bad_password")),
    ],
)
def test_bad_sign_ups(guest, change, expected):
    ok(guest().post("account", LOGIN))
    assert refusal(guest().post("account", LOGIN | change)) == expected


def test_deleting_an_account_erases_the_person_and_leaves_the_log_valid(guest):
    ann, bob = guest("Annabel"), guest("Bob")
    room = ann.create("dip")
    bob.join(room)
    ann.play(room, {"type": "dip"})
    ok(ann.post(f"rooms/{room['id']}/chat", {"text": "my secret"}))
    before = bob.export(room)
    ok(ann.delete("account"))

    after = bob.room(room)
    assert (after["players"][0]["name"], after["state"]["host"]) == ("Former player", 1)
    assert (Message.objects.count(), Player.objects.count()) == (0, 1)
    assert bob.export(room).startswith(before)
    assert b"Annabel" not in before
    assert ok(bob.get(f"rooms/{room['id']}/audit"))["sound"]
    assert refusal(ann.get("session")) == (401, "bad_token")


def test_a_deleted_host_of_a_finished_game_lets_another_close_it(guest):
    ann, bob = guest(), guest()
    room = ann.create("dip", {"goal": 1})
    bob.join(room)
    ann.play(room, {"type": "dip"})
    ok(ann.delete("account"))
    assert bob.play(room, {"type": "close"})["state"]["status"] == "closed"


@pytest.mark.parametrize(("path", "body"), [("rooms", {"game": "dip"}), ("session", {"name": "New"})])
def test_a_request_overtaken_by_the_accounts_deletion(guest, monkeypatch, path, body):
    ann = guest()
    monkeypatch.setattr(ApiView, "throttle", lambda view, name: Player.objects.all().delete())
    assert refusal(ann.post(path, body)) == (401, "not_signed_in")


def test_logging_in_keeps_a_guests_seat_in_a_room_that_the_account_once_left(browser, guest):
    room = guest().create("dip", visibility="private")
    laptop, phone = browser("Ann"), browser("Ann")
    ok(laptop.post("account", LOGIN))
    laptop.join(room)
    laptop.play(room, {"type": "leave"})
    phone.join(room)
    ok(phone.post("session/login", LOGIN))
    assert laptop.room(room)["seat"] == 2


def test_logins_are_throttled_by_username(browser, guest, settings):
    ok(guest().post("account", LOGIN | {"username": "throttled"}))
    settings.RATE_LIMITS = True
    guess = {"username": "throttled", "password": "guess"}
    assert [browser().post("session/login", guess).status_code for _ in range(11)] == [401] * 10 + [429]


@pytest.mark.parametrize("first_seat_left", [False, True])
def test_logging_in_keeps_the_chat_of_both_seats_until_the_account_is_deleted(
    browser, guest, first_seat_left
):
    bo, laptop, phone = guest("Bo"), browser("Ann"), browser("Phone")
    room = bo.create("dip")
    chat = f"rooms/{room['id']}/chat"
    ok(laptop.post("account", LOGIN))
    for device, text in [(laptop, "one"), (phone, "two")]:
        device.join(room)
        ok(device.post(chat, {"text": text}))
    if first_seat_left:
        laptop.play(room, {"type": "leave"})
    ok(phone.post("session/login", LOGIN))

    seat = 2 if first_seat_left else 1
    assert [(said["seat"], said["text"]) for said in ok(bo.get(chat))["results"]] == [
        (seat, "one"),
        (seat, "two"),
    ]
    assert [player["name"] for player in bo.room(room)["players"]] == ["Bo", "Ann", "Ann"]
    assert bo.state(room)["seats"] == [0, seat]
    ok(phone.delete("account", LOGIN))
    assert ok(bo.get(chat))["results"] == []


def test_a_recovery_code_works_once_and_ends_other_sign_ins(browser):
    laptop, phone = browser("Ann"), browser("Phone")
    room, code = phone.create("dip"), ok(laptop.post("account", LOGIN))["recovery_code"]
    assert code.replace("-", "") not in str(list(Player.objects.values())).replace("-", "")
    assert "recovery_code" not in ok(laptop.get("session"))

    by_hand = code.lower().replace("-", "  ").replace("0", "o").replace("1", "l")
    reset = {"username": "hazel", "code": by_hand, "password": "a short and dry winter"}
    assert refusal(phone.post("session/recover", reset | {"password": "short"})) == (400, "bad_password")
    assert refusal(phone.post("session/recover", reset | {"code": ""})) == (401, "bad_recovery_code")
    next_code = ok(phone.post("session/recover", reset))["recovery_code"]

    assert (ok(laptop.get("session"))["player"], my_rooms(phone)) == (None, {room["id"]})
    assert refusal(laptop.post("session/recover", reset)) == (401, "bad_recovery_code")
    assert refusal(laptop.post("session/login", LOGIN)) == (401, "bad_login")
    ok(laptop.post("session/login", LOGIN | {"password": reset["password"]}))
    assert ok(laptop.post("session/recover", reset | {"code": next_code}))["player"]["name"] == "Ann"


def test_an_account_from_before_recovery_codes_gets_one_with_its_password(browser):
    ann = browser("Ann")
    assert refusal(ann.post("account/recovery-code", LOGIN)) == (409, "no_account")
    ok(ann.post("account", LOGIN))
    Player.objects.update(recovery_digest="")
    assert ok(ann.get("session"))["recoverable"] is False
    assert refusal(browser().post("session/recover", LOGIN | {"code": ""})) == (401, "bad_recovery_code")
    assert refusal(ann.post("account/recovery-code", {"password": "guess"})) == (403, "bad_password")

    old, new = (ok(ann.post("account/recovery-code", LOGIN))["recovery_code"] for _ in range(2))
    assert refusal(ann.post("session/recover", LOGIN | {"code": old})) == (401, "bad_recovery_code")
    assert ok(ann.post("session/recover", LOGIN | {"code": new}))["recoverable"]
