"""One gathering on two workers."""

from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

from tests.gatherings.support import PUZZLE, Party, until
from tests.spilled.support import CLASSIC_WIN, play
from tests.support.bot import Bot, ok
from tests.support.server import eventually


def test_workers_share_a_door_a_round_and_its_clock(cluster):
    first, second = cluster.workers
    friday = Party(first.guest)
    hosts = [friday.host, Bot(url=second.url, token=friday.host.token)]
    with ThreadPoolExecutor(8) as threads, friday.socket(hosts[1], "?overview=true") as projector:
        guests = [worker.guest(f"Guest {n}") for n, worker in zip(range(8), cycle(cluster.workers))]
        ann, *_ = threads.map(friday.join, guests)
        until(projector, lambda now: now["players"] == 8)
        presses = threads.map(lambda host: friday.post("rounds", {**PUZZLE, "table_size": 1}, host), hosts)
        assert [ok(press)["round"] for press in presses] == [1, 1]
        play(ann, friday.room(ann), CLASSIC_WIN)
        until(projector, lambda now: now["latest"] and now["latest"]["finished"] == 1)
        ok(friday.post("rounds/1/clock", {"seconds": 5}))

    def endings():
        sql = "SELECT line FROM gatherings_entry WHERE gathering_id = %s AND line LIKE %s"
        return cluster.query(sql, [friday.id, "%end_round%"])

    [(line,)] = eventually(endings)  # with nobody asking
    assert '"why":"time"' in line
