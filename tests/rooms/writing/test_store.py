from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime

import msgspec
import psycopg
import pytest
from django.core.management import call_command
from django.db import DatabaseError, OperationalError, connection

from tests.support.bot import refusal
from tests.support.logs import hash_of
from tests.support.server import Server, patched
from tests.support.services import Postgres, require
from tests.third_game.rules import LuckyDipRules
from toadstool_games.rooms.logs import store, tables
from toadstool_games.rooms.models import Event, Listing, Seat
from toadstool_games.rooms.pubsub import announce
from toadstool_games.rooms.system import database
from toadstool_games.rooms.system.cache import LruCache

DIP = {"type": "dip"}
ENDLESS = {"goal": 1_000_000}


def together(calls):
    def run(call):
        try:
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


@pytest.mark.parametrize(
    "statement", ["UPDATE rooms_event SET line = '{}'", "DELETE FROM rooms_event", "other"]
)
def test_the_database_refuses_to_change_an_event(guest, statement):
    ann = guest()
    room = ann.create("dip")
    before = ann.export(room)
    if statement == "other":
        sqlite = connection.vendor == "sqlite"
        statement = "REPLACE INTO rooms_event SELECT * FROM rooms_event" if sqlite else "TRUNCATE rooms_event"

    with pytest.raises(DatabaseError, match="append-only"), connection.cursor() as cursor:
        cursor.execute(statement)
    assert ann.export(room) == before


def test_the_writers_own_session_flushes_its_commits(guest, monkeypatch):
    if connection.vendor == "sqlite":
        expected = {"PRAGMA journal_mode": "wal", "PRAGMA synchronous": 2, "PRAGMA fullfsync": 1}
    else:
        expected = {"SHOW synchronous_commit": "on"}
    ann, seen, append = guest(), {}, store.append
    room = ann.create("dip")

    def ask_then_append(events):
        seen.update({question: database.query(question)[0][0] for question in expected})
        append(events)

    monkeypatch.setattr(store, "append", ask_then_append)
    ann.play(room, DIP)
    assert seen == expected


@pytest.mark.services
def test_moves_are_flushed_although_postgresqls_default_is_off(tmp_path):
    require("initdb")
    with Postgres() as postgres, psycopg.connect(postgres.url, autocommit=True) as owner:
        owner.execute("ALTER DATABASE postgres SET synchronous_commit = off")
        with closing(Server(tmp_path, DATABASE_URL=postgres.url, REDIS_URL="")) as server:
            ann = server.start().guest()
            room = ann.create("festival")
            # A column's default is worked out in the session that inserts the row.
            owner.execute(
                "ALTER TABLE rooms_event ADD flushed text DEFAULT current_setting('synchronous_commit')"
            )
            ann.play(room, {"type": "forage"})
        assert owner.execute("SELECT flushed FROM rooms_event WHERE seq = 1").fetchall() == [("on",)]


def test_a_resend_gets_the_same_reply_and_appends_nothing(guest):
    ann = guest()
    room = ann.create("dip", {"goal": 1})
    first = ann.play(room, DIP, id="once")
    tables.forget()

    assert ann.play(room, DIP | {"ignored": 1}, id="once") == first
    assert refusal(ann.act(room, DIP, id="again")) == (409, "game_over")
    assert refusal(ann.act(room, {"type": "close"}, id="once")) == (409, "id_reused")
    assert len(ann.log(room)) == 2


def test_an_id_belongs_to_its_seat_and_a_refusal_does_not_spend_it(guest):
    ann, bob = guest(), guest()
    room = ann.create("dip")
    bob.join(room)
    assert refusal(bob.act(room, {"type": "close"}, id="1")) == (409, "host_only")
    assert [bot.play(room, DIP, id="1")["event"]["seq"] for bot in (ann, bob)] == [2, 3]


def test_a_resent_close_matches_although_the_log_added_the_secret(guest):
    ann = guest()
    room = ann.create("dip")
    assert ann.play(room, {"type": "close"}, id="end") == ann.play(room, {"type": "close"}, id="end")


def test_simultaneous_resends_apply_once(guest):
    ann = guest()
    room = ann.create("dip")
    replies = together([lambda: ann.play(room, DIP, id="same")] * 8)
    assert replies == [replies[0]] * 8
    assert len(ann.log(room)) == 2


def test_simultaneous_actions_all_land_in_one_chain(guest):
    ann = guest()
    room = ann.create("dip", ENDLESS)
    replies = together([lambda: ann.play(room, DIP)] * 16)
    log = ann.log(room)

    assert sorted((reply["event"] for reply in replies), key=lambda event: event["seq"]) == log[1:]
    assert [event["prev"] for event in log[1:]] == [hash_of(event) for event in log[:-1]]


def test_two_racing_moves_play_one_day(guest):
    ann, bob = guest(), guest()
    room = ann.create("spilled", {"mode": "free", "puzzle": {"critters": ["frog"] * 8}})
    bob.join(room)
    move = {"type": "play", "turn": room["state"]["turn"], "critter": 0, "area": 0}
    replies = together([lambda: ann.act(room, move), lambda: bob.act(room, move)])

    assert sorted(reply.json().get("code", "") for reply in replies) == ["", "stale"]
    assert ann.state(room)["day"] == 2


def test_ten_joins_for_the_last_seat_admit_one(guest):
    room = guest().create("dip")
    for _ in range(6):
        guest().join(room)
    hopefuls = [guest() for _ in range(10)]
    invite = {"invite": room["invite"]}
    replies = together([lambda bot=bot: bot.post(f"rooms/{room['id']}/join", invite) for bot in hopefuls])

    assert sorted(reply.json().get("code", "") for reply in replies) == ["", *["room_full"] * 9]
    assert Seat.objects.count() == 8


def test_a_failed_commit_is_neither_acknowledged_nor_announced_nor_cached(guest, monkeypatch):
    ann = guest()
    room = ann.create("dip")
    announced = []
    monkeypatch.setattr(announce, "_listeners", [announced.extend])
    append = store.append

    def append_then_fail(events):
        append(events)
        raise OperationalError("disk I/O error")

    with monkeypatch.context() as patch:
        patch.setattr(store, "append", append_then_fail)
        assert refusal(ann.act(room, DIP, id="kept")) == (503, "unavailable")
    assert (announced, ann.room(room)["seq"]) == ([], 0)
    assert ann.play(room, DIP, id="kept")["event"]["seq"] == 1
    assert [notice.seq for notice in announced] == [1]


def test_a_fault_in_one_games_rules_costs_no_other_room_its_move(guest, monkeypatch):
    ann = guest()
    broken, healthy = ann.create("dip"), ann.create("festival")
    monkeypatch.setattr(LuckyDipRules, "step", lambda *arguments: 1 / 0)
    replies = together([lambda: ann.act(broken, DIP), lambda: ann.act(healthy, {"type": "forage"})] * 6)
    assert [reply.status_code for reply in replies] == [409, 200] * 6


def test_a_room_left_for_a_week_resumes(start_server):
    server = start_server()
    ann = server.guest()
    room = ann.create("spilled", {"puzzle": {"critters": ["frog"] * 8}})
    move = {"type": "play", "critter": 0, "area": 0}
    before = ann.play(room, move | {"turn": 0})
    server.kill()
    # Every clock, so that an expiry anywhere would be met: at start-up, in a sweep, or of Ann's token.
    server.command = patched("""
        import time
        from datetime import timedelta
        from django.utils import timezone

        week, now, seconds, nanoseconds = timedelta(weeks=1), timezone.now, time.time, time.time_ns
        timezone.now = lambda: now() + week
        time.time = lambda: seconds() + week.total_seconds()
        time.time_ns = lambda: nanoseconds() + int(week.total_seconds()) * 10**9
    """)
    server.start()

    with ann.socket(room) as socket:
        resumed = socket.next("room")["room"]
        assert (resumed["seat"], resumed["state"]) == (0, before["state"])
        assert socket.act(move | {"turn": before["state"]["turn"]})["type"] == "ack"
        after = socket.next("event")
    assert (after["event"]["prev"], after["state"]["day"]) == (before["event"]["hash"], 3)
    assert (
        datetime.fromisoformat(after["event"]["at"]) - datetime.fromisoformat(before["event"]["at"])
    ).days == 7


def test_rebuild_derives_every_table_from_the_log(guest):
    ann, bob = guest(), guest()
    for game, visibility in [("dip", "public"), ("festival", "private"), ("spilled", "unlisted")]:
        room = ann.create(game, visibility=visibility)
        bob.join(room)
        ann.play(room, {"type": "leave"})

    def derived():
        return list(Listing.objects.order_by("room").values()), list(Seat.objects.order_by("id").values())

    before = derived()
    Listing.objects.all().delete()
    Seat.objects.update(present=True)
    call_command("rebuild")
    assert derived() == before


def test_any_moment_of_a_log_longer_than_a_page(guest, monkeypatch):
    monkeypatch.setattr(store, "PAGE", 7)
    monkeypatch.setattr(tables, "CHECKPOINT_EVERY", 5)
    ann = guest()
    room = ann.create("dip", ENDLESS)
    states = [room["state"], *(ann.play(room, DIP)["state"] for _ in range(20))]

    for seq in (20, 3, 15, 16, 0, 9):
        assert ann.room(room, at=seq)["state"] == states[seq]
    tables.forget()
    assert [ann.room(room, at=seq)["state"] for seq in (17, 6)] == [states[17], states[6]]
    assert [event["seq"] for event in ann.log(room)] == list(range(21))
    assert refusal(ann.get(f"rooms/{room['id']}?at=21")) == (400, "no_event")


def test_the_log_overrules_a_cached_state(guest):
    ann = guest()
    room = ann.create("dip")
    real = tables.current(room["id"])
    tables.remember(msgspec.structs.replace(real, seq=5, head="from before a restore"))
    assert ann.play(room, DIP)["event"]["prev"] == room["head"]


def test_the_cache_is_bounded(guest, monkeypatch):
    monkeypatch.setattr(tables, "_cache", LruCache(3))
    ann = guest()
    rooms = [ann.create("dip") for _ in range(6)]
    assert [tables.cached(room["id"]) is not None for room in rooms] == [False] * 3 + [True] * 3
    assert ann.play(rooms[0], DIP)["event"]["seq"] == 1
    assert Event.objects.count() == 7
