import contextlib
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.spilled.support import CLASSIC, puzzle_of
from tests.support.bot import ok, refusal
from tests.support.server import eventually
from toadstool_games.rooms.bots import playing, waking
from toadstool_games.rooms.errors import Unavailable
from toadstool_games.rooms.system import pool
from toadstool_games.rooms.system.pool_queue import Client, FairQueue, Job

ANN, BO, CY = Client("school", "Ann"), Client("school", "Bo"), Client("home", "Cy")
HINT = {"type": "hint", "turn": 0, "level": 1}


def ask(queue, client, *names):
    return [queue.add(Job(name, [client])) for name in names]


def served(queue):
    order = []
    while queue.running:
        order.append(queue.running[0].key)
        queue.remove(queue.running[0])
    return order


def test_addresses_take_turns_and_so_do_the_people_at_one():
    queue = FairQueue(processes=1, places=10)
    ask(queue, ANN, "a1", "a2", "a3")
    ask(queue, BO, "b1", "b2")
    ask(queue, CY, "c1", "c2")
    assert served(queue) == ["a1", "c1", "b1", "c2", "a2", "b2", "a3"]


@given(st.lists(st.sampled_from([ANN, BO, CY, Client("home", "Di"), Client("cafe", "Ed")]), max_size=12))
def test_the_queue_foretells_its_order(clients):
    queue = FairQueue(processes=1, places=20)
    for number, client in enumerate(clients):
        ask(queue, client, number)
    assert [job.key for job in queue.in_order()] == served(queue)


def test_one_client_leaves_a_process_for_the_next():
    queue = FairQueue(processes=3, places=10)
    ask(queue, ANN, "a1", "a2", "a3")
    ask(queue, BO, "b1")
    assert [job.key for job in queue.running] == ["a1", "a2", "b1"]


def test_a_full_queue_drops_the_newest_job_of_whoever_has_most():
    queue = FairQueue(processes=1, places=4)
    ask(queue, ANN, "a1", "a2", "a3", "a4", "a5")
    ask(queue, BO, "b1")
    ask(queue, CY, "c1")
    assert sorted(served(queue)) == ["a1", "a2", "b1", "c1"]


def test_a_shared_job_has_the_best_turn_of_those_who_wait_for_it():
    queue = FairQueue(processes=1, places=4)
    *_, last = ask(queue, ANN, "a1", "a2", "a3", "a4")
    assert ask(queue, CY, "a4") == [last]
    ask(queue, BO, "b1")
    assert served(queue) == ["a1", "a4", "b1", "a2"]


def test_the_pool_stops_slow_work_and_lives_on():
    with pytest.raises(Unavailable) as refused:
        pool.run(time.sleep, 60, seconds=0.1)
    assert refused.value.code == "too_slow"
    assert pool.run(abs, -1) == 1


def test_the_pool_survives_the_death_of_a_process():
    with pytest.raises(Unavailable):
        pool.run(os._exit, 1)
    assert pool.run(abs, -1) == 1


def jobs_in_pool():
    queue = pool._foreground._queue
    return queue.running + queue.waiting


@pytest.fixture
def occupy(tmp_path):
    """Starts jobs for a client, which last until `occupy.end()`."""
    done = tmp_path / "done"

    def job(client, number):
        pool.client.set(client)
        return pool.run(eventually, done.exists, seconds=60, key=f"{client} {number}")

    def start(client, count=1):
        expected = min(pool.PLACES, len(jobs_in_pool()) + count)
        jobs = [threads.submit(job, client, number) for number in range(count)]
        eventually(lambda: len(jobs_in_pool()) == expected)
        return jobs

    start.end = done.touch
    with ThreadPoolExecutor(pool.PLACES + 1) as threads:
        yield start
        done.touch()


def test_waiting_counts_in_the_time_limit(occupy):
    occupy(ANN)
    occupy(BO)
    with pytest.raises(Unavailable) as refused:
        pool.run(abs, -1, seconds=0.1)
    assert refused.value.code == "busy"


def test_a_job_that_has_waited_gets_only_the_rest_of_its_time(occupy, monkeypatch):
    """The pool's clock says that the wait took all but a moment, however long it really took."""
    readings = iter([0, 59.9])

    def monotonic():
        return next(readings) if threading.current_thread().name.startswith("late") else time.monotonic()

    monkeypatch.setattr(pool, "time", SimpleNamespace(monotonic=monotonic))
    occupy(ANN)
    occupy(BO)
    with ThreadPoolExecutor(1, "late") as thread:
        late = thread.submit(pool.run, time.sleep, 5, seconds=60)
        eventually(lambda: pool._foreground._queue.waiting)
        occupy.end()
        assert late.exception().code == "busy"


def test_a_client_who_fills_the_pool_is_told_busy_and_holds_up_nobody(guest, stranger, occupy):
    ann = guest()
    room = ann.create("spilled", {"puzzle": {"critters": ["frog"] * 7 + ["goose"]}})
    jobs = occupy(Client("127.0.0.1", "127.0.0.1"), pool.PLACES + 1)
    assert next(as_completed(jobs)).exception().code == "busy"
    assert refusal(stranger.get(f"rooms/{room['id']}/audit")) == (503, "busy")

    assert ann.play(room, HINT)["event"]["action"]["answer"]
    assert sum(job.done() for job in jobs) == 2  # the other gave its place to the hint


def test_bots_have_a_share_of_their_own(occupy, monkeypatch):
    answers = []
    monkeypatch.setattr(playing, "take_turn", lambda room: answers.append(pool.run(abs, -1)))
    occupy(pool.SERVER, pool.PLACES)
    waking.wake("a room")
    assert eventually(lambda: answers) == [1]


def test_thirty_who_ask_for_one_hint_are_served_by_one_job(guest, occupy):
    players = [guest() for _ in range(30)]
    puzzle = CLASSIC | {"critters": CLASSIC["critters"][::-1]}
    rooms = [player.create("spilled", {"puzzle": puzzle}) for player in players]
    occupy(ANN)
    occupy(BO)
    with ThreadPoolExecutor(30) as threads:
        hints = [threads.submit(player.play, room, HINT) for player, room in zip(players, rooms, strict=True)]
        eventually(lambda: [len(job.clients) for job in jobs_in_pool()] == [1, 1, 30])
        occupy.end()
        answers = [hint.result()["event"]["action"]["answer"] for hint in hints]
    assert answers == answers[:1] * 30


def test_a_flood_of_hints_on_sockets_is_told_busy_and_leaves_a_place_for_others(start_server):
    server = start_server(TOADSTOOL_SOLVER_PROCESSES="1")
    ann, bo = server.guest(), server.guest()

    def table(player, mushrooms):
        room = player.create("spilled", {"puzzle": puzzle_of("frog", mushrooms, 999, 999)})
        return stack.enter_context(player.socket(room))

    with contextlib.ExitStack() as stack, ThreadPoolExecutor(pool.JOBS_PER_PROCESS + 4) as threads:
        flood, bystander = [table(ann, 900 + n) for n in range(pool.JOBS_PER_PROCESS + 3)], table(bo, 999)
        ok(ann.get(f"rooms/{ann.create('festival')['id']}/audit"))  # starts the pool's one process
        frozen = server.worker.children()
        for process in frozen:
            process.suspend()
        hints = [threads.submit(socket.act, HINT) for socket in flood]
        refused = as_completed(hints)
        assert {hint.result()["code"] for hint in islice(refused, 3)} == {"busy"}
        assert ok(bo.get("rooms"))["results"]
        other = threads.submit(bystander.act, HINT)
        assert next(refused).result()["code"] == "busy"

        for process in frozen:
            process.resume()
        assert other.result()["type"] == "ack"
