"""Whatever holds up one room, the others play on. No test is timed: the held move must still be waiting."""

from concurrent.futures import ThreadPoolExecutor

import psycopg

from tests.support.bot import ok
from tests.support.server import eventually

FORAGE = {"type": "forage"}


def test_other_rooms_play_while_one_is_held_and_its_own_moves_keep_their_order(cluster):
    here, _ = cluster.pair()
    held, free = here.create("festival"), here.create("festival")
    with ThreadPoolExecutor() as threads:
        with cluster.holding(held) as wait_for_action:
            first = threads.submit(here.play, held, FORAGE)
            wait_for_action()
            second = threads.submit(here.play, held, FORAGE)
            assert here.play(free, FORAGE)["event"]["seq"] == 1
            assert not first.done()
        assert [each.result()["event"]["seq"] for each in (first, second)] == [1, 2]


def test_chat_in_a_held_room_cannot_use_up_the_connections(cluster):
    worker = cluster.workers[0]
    host, friend, bystander = worker.guest(), worker.guest(), worker.guest()
    held, free = host.create("festival"), bystander.create("festival")
    friend.join(held)
    with ThreadPoolExecutor(16) as threads:
        with cluster.holding(held) as wait_for_request:
            path = f"rooms/{held['id']}/chat"
            said = [threads.submit(each.post, path, {"text": "Hello?"}) for each in [host, friend] * 8]
            wait_for_request()
            assert [bystander.play(free, FORAGE)["event"]["seq"] for _ in range(3)] == [1, 2, 3]
            assert not any(each.done() for each in said)
        assert {each.result().status_code for each in said} == {201}


def test_a_rename_that_waits_for_one_room_does_not_keep_the_players_others(cluster):
    here, there = cluster.pair()
    free, held = sorted((here.create("festival") for _ in range(2)), key=lambda room: room["id"])
    with ThreadPoolExecutor() as threads:
        with cluster.holding(held) as wait_for_request:
            renamed = threads.submit(here.post, "session", {"name": "Ann"})
            wait_for_request()
            assert there.play(free, FORAGE)["event"]["seq"] == 1
            assert not renamed.done()
        ok(renamed.result())


def test_a_lock_on_another_of_a_rooms_rows_holds_up_only_that_room(cluster):
    here, _ = cluster.pair()
    held, free = here.create("festival"), here.create("festival")
    with ThreadPoolExecutor() as threads:
        with psycopg.connect(cluster.postgres.url) as holder:
            holder.execute("SELECT 1 FROM rooms_listing WHERE room_id = %s FOR UPDATE", [held["id"]])
            waiting = threads.submit(here.play, held, FORAGE)
            eventually(lambda: cluster.query("SELECT 1 FROM pg_locks WHERE NOT granted"))
            assert here.play(free, FORAGE)["event"]["seq"] == 1
            assert not waiting.done()
        assert waiting.result()["event"]["seq"] == 1
