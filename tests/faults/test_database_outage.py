from concurrent.futures import ThreadPoolExecutor, wait

import httpx
import psycopg
import pytest

from tests.support.bot import ok, refusal
from tests.support.cluster import readiness
from tests.support.server import eventually

FORAGE = {"type": "forage"}


def ids_in(log):
    return [event["id"] for event in log if event["id"]]


def test_with_postgresql_down_everything_is_refused_clearly_and_then_recovers(cluster):
    worker = cluster.workers[0]
    here, there = cluster.pair()
    room = here.create("festival")
    with here.socket(room) as player, there.socket(room) as other, ThreadPoolExecutor(10) as threads:
        other.next("room")
        assert player.act(FORAGE, "before")["seq"] == 1
        cluster.postgres.crash()

        requests = [
            threads.submit(here.act, room, FORAGE, "rest"),
            threads.submit(here.get, f"rooms/{room['id']}"),
            threads.submit(here.get, f"rooms/{room['id']}/log"),
            threads.submit(here.post, "rooms", {"game": "festival"}),
            threads.submit(here.post, "guests", {"name": "Late"}),
            threads.submit(worker.stranger().get, "rooms"),
            threads.submit(readiness, worker),
        ]
        with here.socket(room) as newcomer:
            assert player.act(FORAGE, "socket")["code"] == "unavailable"
            assert newcomer.close_code() == 4503
        assert {refusal(request.result()) for request in requests} == {(503, "unavailable")}
        assert httpx.get(f"{worker.url}/livez", verify=False).status_code == 200

        cluster.postgres.start()
        eventually(lambda: all(readiness(each).is_success for each in cluster.workers))
        assert ids_in(here.log(room)) == ["before"]
        assert player.act(FORAGE, "socket")["seq"] == 2
        assert there.play(room, FORAGE, "rest")["event"]["seq"] == 3
        assert [other.next("event")["event"]["id"] for _ in range(3)] == ["before", "socket", "rest"]


def test_a_frozen_postgresql_delays_the_acknowledgement(cluster):
    here, _ = cluster.pair()
    room = here.create("festival")
    with here.socket(room) as player, ThreadPoolExecutor() as threads:
        player.next("room")
        cluster.postgres.freeze()
        try:
            answer = threads.submit(player.act, FORAGE, "slow")
            assert not wait([answer], timeout=1).done
            assert "event" not in [frame["type"] for frame in player.seen]
        finally:
            cluster.postgres.thaw()
        assert answer.result()["seq"] == 1


def test_a_postgresql_that_stays_frozen_gets_everything_refused_and_then_recovers(cluster):
    worker = cluster.workers[0]
    here, _ = cluster.pair()
    room = here.create("festival")
    with here.socket(room) as player, ThreadPoolExecutor(30) as threads:
        assert player.act(FORAGE, "before")["seq"] == 1
        cluster.postgres.freeze()
        # More than there are connections.
        requests = [threads.submit(here.get, f"rooms/{room['id']}") for _ in range(20)]
        requests += [threads.submit(here.act, room, FORAGE, "rest"), threads.submit(readiness, worker)]
        assert player.act(FORAGE, "socket")["code"] == "unavailable"
        assert {refusal(request.result()) for request in requests} == {(503, "unavailable")}

        cluster.postgres.thaw()
        eventually(lambda: readiness(worker).is_success)
        assert player.act(FORAGE, "socket")["seq"] == 2
    assert ids_in(here.log(room)) == ["before", "socket"]


def test_a_commit_that_fails_at_the_last_moment_is_neither_acknowledged_nor_shown(cluster):
    here, _ = cluster.pair()
    room = here.create("festival")
    with psycopg.connect(cluster.postgres.url, autocommit=True) as admin, here.socket(room) as player:
        admin.execute(
            """CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
               CREATE CONSTRAINT TRIGGER fail AFTER INSERT ON rooms_event
               INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fail()"""
        )
        try:
            assert player.act(FORAGE, "lost")["code"] == "unavailable"
            assert here.room(room)["seq"] == 0
        finally:
            admin.execute("DROP FUNCTION fail CASCADE")
        assert player.act(FORAGE, "kept")["seq"] == 1
        assert player.next("event")["event"]["id"] == "kept"


def test_a_worker_killed_in_mid_action_leaves_the_room_to_the_other(cluster):
    here, there = cluster.pair()
    room = here.create("festival")
    with ThreadPoolExecutor() as threads, cluster.holding(room) as wait_for_action:
        reply = threads.submit(here.act, room, FORAGE, "once")
        wait_for_action()
        cluster.workers[0].kill()
    with pytest.raises(httpx.TransportError):
        reply.result()

    assert there.play(room, FORAGE, "once")["event"]["seq"] == 1
    assert ids_in(there.log(room)) == ["once"]


def test_a_download_that_loses_the_database_is_cut_off_and_not_ended(cluster):
    here, _ = cluster.pair()
    room = here.create("festival")
    # Far more than the buffers between the server and the client hold.
    with psycopg.connect(cluster.postgres.url) as admin:
        admin.execute(
            """INSERT INTO rooms_event (room_id, seq, seat, type, hash, line)
               SELECT %s, seq, 0, '', '', repeat('x', 4000) FROM generate_series(1, 5000) seq""",
            [room["id"]],
        )
    headers = {"Accept-Encoding": "identity"}
    with here.http.stream("GET", f"rooms/{room['id']}/log", headers=headers) as download:
        assert download.status_code == 200
        cluster.postgres.crash()
        with pytest.raises((httpx.ReadError, httpx.RemoteProtocolError)):
            download.read()
    cluster.postgres.start()
    eventually(lambda: readiness(cluster.workers[0]).is_success)
    assert ok(here.get("session"))["player"]
