"""Sockets and timers, on real servers."""

from tests.gatherings.support import PUZZLE, Party, until
from tests.spilled.support import CLASSIC_WIN, play
from tests.support import time_travel
from tests.support.bot import ok

SANDBOX = {"game": "festival"}


def test_phones_follow_and_the_projector_shows_progress_and_no_move(server):
    friday = Party(server.guest, "Ann", "Bo", "Cy")
    ann, bo, cy = friday.players
    with (
        friday.socket(friday.host, "?overview=true") as projector,
        friday.socket(ann, "?overview=true") as phone,
        friday.socket(server.guest()) as outsider,
    ):
        assert outsider.close_code() == 4404
        assert phone.next("place", "gathering")["type"] == "place"
        friday.start(**PUZZLE)
        room = until(phone, lambda place: place["room"])["room"]
        with bo.socket(room) as too_early:
            assert too_early.close_code() == 4404

        play(ann, room, CLASSIC_WIN[:1])
        until(projector, lambda now: any(table["progress"]["done"] == 1 for table in now["tables"]))
        play(ann, room, CLASSIC_WIN[1:])
        assert until(phone, lambda place: place["you"]["table_status"] == "won")["you"]["rank"] == 1
        assert not any(word in str(projector.seen) for word in ("critter", "grizzly", "area"))

        with ann.socket(friday.room(bo)) as watching:
            watching.next("room")
            ok(bo.post(f"rooms/{friday.room(bo)}/chat", {"reaction": "wow"}))  # the room looks at its readers
            play(bo, friday.room(bo), CLASSIC_WIN[:1])
            watching.next("event")
            ok(friday.post("members/1/remove"))
            assert (watching.close_code(), phone.close_code()) == (4404, 4403)

    with friday.socket(cy) as phone:
        phone.next("place")
        ok(cy.delete("session"))
        assert phone.close_code() == 4401


def test_the_clock_and_the_playlist_outlast_a_kill_and_a_backup_holds_it_all(start_server, tmp_path):
    server = start_server(command=time_travel.COMMAND)
    friday = Party(server.guest, "Ann", "Bo")
    ann = friday.players[0]
    ok(friday.post("playlist", {"rounds": [SANDBOX], "break_seconds": 20}))
    friday.start(**PUZZLE, seconds=600)
    play(ann, room := friday.room(ann), CLASSIC_WIN)
    server.kill()
    server.start()

    with friday.socket(ann) as phone:
        assert phone.next("place")["place"]["room"] == room
        time_travel.skip(server, 601)
        until(phone, lambda place: place["status"] == "waiting")
        time_travel.skip(server, 21)
        assert until(phone, lambda place: place["round"] == 2)["room"] != room

    before, logs = friday.view()["standings"], friday.archive()
    server.manage("backup", str(backup := tmp_path / "backup.gz"))
    server.kill()
    server.manage("restore", str(backup), "--replace")
    server.start()
    assert friday.view()["standings"] == before
    assert len(friday.archive()) == len(logs)
    ann.play(friday.room(ann), {"type": "forage"})


def test_a_class_stays_quiet_after_a_move(server):
    lesson = Party(server.guest, "Ann", class_mode=True)
    [ann] = lesson.players
    lesson.start(**PUZZLE)
    with ann.socket(room := lesson.room(ann)) as table:
        table.next("room")
        play(ann, room, CLASSIC_WIN[:1])
        assert table.next("event")["quiet"]
    with ann.socket(room, since=0) as catching_up:
        assert catching_up.next("event")["quiet"]


def test_a_closed_page_is_soon_absent_and_gets_a_table_when_it_opens_again(server):
    friday = Party(server.guest, "Ann", "Bo")
    ann, bo = friday.players
    with friday.socket(friday.host, "?overview=true") as projector, friday.socket(ann):
        with friday.socket(bo) as phone:
            phone.next("place")
        until(projector, lambda now: not now["members"][2]["here"])
        assert [table["members"] for table in friday.start(**SANDBOX)["tables"]] == [[1]]
        with friday.socket(bo) as phone:
            until(phone, lambda place: place["room"])
