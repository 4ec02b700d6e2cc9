import pytest
from django.contrib.auth.models import Permission, User
from django.db import connection
from django.test import Client

from tests.support.bot import ok
from toadstool_games.rooms import append_only
from toadstool_games.rooms.models import Event, Message, Room

ROOMS = "/admin/rooms/room/"


@pytest.fixture
def ann(guest):
    return guest("<i>Ann</i>")


@pytest.fixture
def room(ann):
    room = ann.create("festival")
    ann.play(room, {"type": "forage"})
    return room


def run_action(client, action, room):
    return client.post(ROOMS, {"action": action, "_selected_action": room["id"]}, follow=True).text


def test_rooms_and_events_are_searchable_with_replay_links(staff, room, guest):
    other = guest("Bob").create("dip")
    found = staff.get(ROOMS, {"q": "ann"}).text
    assert f"/rooms/{room['id']}/replay" in found
    assert other["id"] not in found
    assert "<i>Ann" not in found
    link = f"http://den.local/rooms/{room['id']}/replay"
    assert f"{room['id']}/change" in staff.get(ROOMS, {"q": link}).text
    assert f"{room['id']} #0" in staff.get("/admin/rooms/event/", {"q": room["head"][:12]}).text
    assert room["id"] in staff.get(ROOMS, {"listing__status": "playing", "hidden__exact": 0}).text


def test_not_even_a_superuser_can_write(staff, room):
    for base, key in [(ROOMS, room["id"]), ("/admin/rooms/event/", Event.objects.first().id)]:
        assert staff.get(f"{base}{key}/change/").status_code == 200
        for path in ("add/", f"{key}/change/", f"{key}/delete/"):
            assert staff.post(base + path, {"post": "yes"}).status_code == 403


def test_the_audit_action_finds_a_tampered_row(staff, room):
    assert "is sound: 2 events" in run_action(staff, "audit", room)
    append_only.remove(connection)
    Event.objects.filter(seq=1).update(line=Event.objects.get(seq=1).line.replace('"seat":0', '"seat":1'))
    append_only.install(connection)
    assert "is not sound: line 2" in run_action(staff, "audit", room)


def test_a_hidden_room_is_seen_only_by_its_players_and_staff(staff, room, ann, stranger):
    path = f"rooms/{room['id']}"
    run_action(staff, "hide", room)
    assert (stranger.get(path).status_code, ok(stranger.get("rooms"))["results"]) == (404, [])
    assert (ann.get(path).status_code, staff.get(f"/api/v1/{path}").status_code) == (200, 200)
    run_action(staff, "show", room)
    assert len(ok(stranger.get("rooms"))["results"]) == 1


def test_staff_who_may_only_look_cannot_hide(room):
    viewer = User.objects.create_user("viewer", is_staff=True)
    viewer.user_permissions.add(Permission.objects.get(codename="view_room"))
    client = Client()
    client.force_login(viewer)
    run_action(client, "hide", room)
    assert not Room.objects.get().hidden


def test_staff_can_delete_chat(staff, room, ann):
    message = ok(ann.post(f"rooms/{room['id']}/chat", {"text": "rude"}))
    staff.post(f"/admin/rooms/message/{message['id']}/delete/", {"post": "yes"})
    assert not Message.objects.exists()
    assert "rude" not in Client().get("/admin/").text + str(list(User.objects.get().logentry_set.values()))


def test_nothing_shows_the_secret_before_the_close(staff, room, ann):
    secret = Room.objects.get().secret
    path = f"rooms/{room['id']}"

    def everything():
        replies = [
            ann.get(path + route) for route in ("", "?at=0", "/log", "/reel", "/audit", "/replay.html")
        ]
        replies += [
            ann.get("rooms"),
            ann.get("me/rooms"),
            staff.get(ROOMS),
            staff.get(f"{ROOMS}{room['id']}/change/"),
        ]
        replies += [staff.get(f"/admin/rooms/event/{event.id}/change/") for event in Event.objects.all()]
        assert {reply.status_code for reply in replies} == {200}
        return "".join(reply.text for reply in replies)

    assert secret not in everything()
    for guess in (
        f"{ROOMS}?secret__startswith={secret[0]}",
        "/admin/rooms/event/?room__secret__startswith=a",
    ):
        assert staff.get(guess).status_code == 400
    ann.play(room, {"type": "close"})
    assert secret in everything()
