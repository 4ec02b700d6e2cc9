import pytest
from django.db import IntegrityError, connection, transaction

from tests.support.bot import Bot, ok, refusal
from toadstool_games.rooms.models import Player, StaffAction
from toadstool_games.rooms.system import clock
from toadstool_games.rooms.writing.submit import submit

FORAGE = {"type": "forage"}
LOGIN = {"username": "bobby", "password": "a long walk"}
PLAYERS = "/admin/rooms/player/"


def skip_hours(monkeypatch, hours):
    later = clock.now() + hours * 3_600_000
    monkeypatch.setattr(clock, "now", lambda: later)


def browser():
    bot = Bot()
    bot.get(f"{bot.url}/")
    bot.http.headers["X-CSRFToken"] = bot.http.cookies["csrftoken"]
    return bot


def test_players_are_found_and_their_hashes_are_not(moderator, room, bob, guest):
    ok(bob.post("account", LOGIN))
    guest("Cy")
    player = Player.objects.get(name="Bob")
    for query in ("bo", "BOBBY", player.id, f"http://den.local/rooms/{room['id']}"):
        page = moderator.get(PLAYERS, {"q": query}).text
        assert (">Bob<" in page, ">Cy<" in page) == (True, False)
    page = moderator.get(f"{PLAYERS}{player.id}/change/").text
    assert room["id"] in page
    assert player.password not in page
    assert player.recovery_digest not in page
    assert moderator.get(PLAYERS, {"password__startswith": "m"}).status_code == 400


def test_a_muted_player_plays_on_in_silence_until_it_ends(moderator, room, bob, monkeypatch):
    chat = f"rooms/{room['id']}/chat"
    moderator.to_player("Bob", "mute", term="an hour")
    moderator.to_player("Bob", "rename", name="Quiet")
    session = ok(bob.get("session"))
    assert session["player"]["name"] == "Quiet"
    assert session["muted"].startswith("A moderator has muted you for 1 hour.")
    tries = [
        bob.post(chat, {"text": "hey"}),
        bob.post(chat, {"reaction": "no"}),
        bob.post("session", {"name": "Loud"}),
        bob.act(room, {"type": "invite", "name": "Loud"}),
    ]
    assert {refusal(each) for each in tries} == {(403, "muted")}
    bob.play(room, FORAGE)
    bob.play(room, {"type": "invite"})
    skip_hours(monkeypatch, 1)
    ok(bob.post(chat, {"text": "sorry"}))
    assert "muted" not in ok(bob.get("session"))


def test_logging_in_is_no_way_out_of_a_mute(moderator, bob):
    ok(bob.post("account", LOGIN))
    visitor = browser()
    ok(visitor.post("session", {"name": "Rude"}))
    moderator.to_player("Rude", "mute")
    assert "muted" in ok(visitor.post("session/login", LOGIN))
    assert "muted" in ok(bob.get("session"))


def test_a_ban_holds_for_tokens_cookies_and_logins_and_can_be_lifted(moderator, room, ann, bob):
    code = ok(bob.post("account", LOGIN))["recovery_code"]
    laptop = browser()
    ok(laptop.post("session/login", LOGIN))
    moderator.to_player("Bob", "ban", term="good")

    assert ann.state(room)["seats"] == [0]
    tries = [
        browser().post("session/login", LOGIN),
        browser().post("session/recover", {**LOGIN, "code": code}),
    ]
    for device in (bob, laptop):
        assert ok(device.get("session"))["banned"].endswith("until further notice.")
        tries += [
            device.post(f"rooms/{room['id']}/join", {"invite": room["invite"]}),
            device.post("rooms", {"game": "dip"}),
            device.post("session", {"name": "New"}),
            device.get("spilled/daily"),
        ]
    assert {refusal(each) for each in tries} == {(403, "banned")}
    assert ">Bob<" in moderator.get(PLAYERS, {"standing": "banned"}).text

    moderator.to_player("Bob", "unban")
    assert laptop.join(room) == 1
    ok(browser().post("session/recover", {**LOGIN, "code": code}))


def test_the_write_path_refuses_a_socket_that_the_sweep_has_not_reached(room):
    Player.objects.filter(name="Bob").update(banned_until=clock.now() + 60_000)
    credential = Player.objects.get(name="Bob").credentials.get().digest
    with pytest.raises(Exception, match="banned"):
        submit(room["id"], credential, "late", FORAGE)


def test_play_again_leaves_a_banned_player_behind(moderator, room, ann):
    ann.play(room, {"type": "close"})
    moderator.to_player("Bob", "ban")
    assert [each["name"] for each in ok(ann.post(f"rooms/{room['id']}/rematch"))["players"]] == ["Ann"]


def test_the_record_outlasts_erasure_with_no_name_and_cannot_be_changed(moderator, staff, room, ann, bob):
    number = str(Player.objects.get(name="Bob").id)
    moderator.to_player("Bob", "rename", name="Robert")
    moderator.to_player("Robert", "erase", reason="personal")
    assert refusal(bob.get("me/rooms")) == (401, "bad_token")
    assert ann.room(room)["players"][1]["name"] == "Former player"
    assert list(StaffAction.objects.order_by("id").values_list("staff", "deed", "subject", "detail")) == [
        ("moderators", "rename", number, "offensive"),
        ("moderators", "erase", number, "personal"),
    ]

    first = StaffAction.objects.first().id
    for path in ("add/", f"{first}/change/", f"{first}/delete/"):
        assert staff.post(f"/admin/rooms/staffaction/{path}", {"post": "yes"}).status_code == 403
    for statement in ("UPDATE rooms_staffaction SET staff = 'other'", "DELETE FROM rooms_staffaction"):
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            connection.cursor().execute(statement)
