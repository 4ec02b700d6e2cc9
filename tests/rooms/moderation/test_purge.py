import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection

from tests.spilled.support import CLASSIC
from tests.support.bot import ok, refusal
from toadstool_games.rooms.models import Event, Player, StaffAction

DIP = {"type": "dip"}


def everything_stored():
    with connection.cursor() as cursor:
        tables = connection.introspection.table_names()
        return str([(cursor.execute(f"SELECT * FROM {table}"), cursor.fetchall())[1] for table in tables])


def test_a_purge_leaves_nothing_but_its_record_and_other_logs_stay_guarded(moderator, room, ann, bob):
    kept = bob.create("festival")
    ann.play(room, {"type": "invite", "name": "Real Person"})
    ok(bob.post(f"rooms/{room['id']}/chat", {"text": "Hello, Real Person"}))
    ann.play(room, {"type": "close"})
    assert "Real Person" in everything_stored()
    for _ in range(2):
        moderator.do(f"room/{room['id']}/purge/", reason="personal")

    assert "Real Person" not in everything_stored()
    assert everything_stored().count(room["id"]) == 1
    assert StaffAction.objects.get().detail == "personal; events: 4"
    assert {refusal(ann.get(f"rooms/{room['id']}{route}")) for route in ("", "/log", "?at=1")} == {
        (404, "no_room")
    }
    assert refusal(ann.act(room, {"type": "forage"})) == (404, "no_room")
    assert [each["id"] for each in ok(bob.get("me/rooms"))["results"]] == [kept["id"]]
    moderator.do(f"room/{kept['id']}/hide/")
    with pytest.raises(IntegrityError, match="append-only"):
        Event.objects.all().delete()
    call_command("rebuild", verbosity=0)


@pytest.mark.parametrize("purged", range(3))
def test_a_team_plays_on_whichever_of_its_rooms_is_purged(moderator, ann, bob, purged):
    rooms = [ann.create("dip", {"goal": 1})]
    bob.join(rooms[0])
    for _ in range(2):
        ann.play(rooms[-1], DIP)
        rooms.append(ok(ann.post(f"rooms/{rooms[-1]['id']}/rematch")))
    ok(bob.post(f"rooms/{rooms[0]['id']}/rematch"))
    gone = rooms.pop(purged)
    moderator.do(f"room/{gone['id']}/purge/")
    (reached,) = {ok(bob.post(f"rooms/{each['id']}/follow"))["id"] for each in rooms[::-1]}
    assert reached != gone["id"]
    assert ok(ann.post(f"rooms/{rooms[0]['id']}/rematch"))["state"]["status"] == "playing"


def test_a_fork_lives_on_and_a_deal_once_seen_is_still_practice(moderator, ann, bob):
    room = ann.create("spilled", {"puzzle": CLASSIC})
    fork = ok(bob.post(f"rooms/{room['id']}/forks", {"at": 0}))
    moderator.do(f"room/{room['id']}/purge/")
    assert ok(bob.get(f"rooms/{fork['id']}/audit"))["sound"]
    again = ann.create("spilled", {"puzzle": CLASSIC})
    assert ok(ann.get(f"rooms/{again['id']}/standing"))["practice"]


def test_a_rooms_bots_go_with_it(moderator, ann):
    room = ann.create("spilled", {"mode": "hands"})
    ok(ann.post(f"rooms/{room['id']}/bots"))
    moderator.do(f"room/{room['id']}/purge/")
    assert [player.name for player in Player.objects.all()] == ["Ann"]
