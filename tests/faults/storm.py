"""Plays both games through two workers while workers, Redis and PostgreSQL are killed and restarted.

The seed fixes the faults, their timing and the players' dice. How they interleave is up to the machine.
"""

import argparse
import asyncio
import random
import statistics
import sys
import time
from collections import defaultdict
from dataclasses import dataclass

from tests.faults.parties import GAMES, Party
from tests.support.cluster import Cluster

CONVERGE_SECONDS = 5
GIVE_UP_SECONDS = 30


def faults_of(cluster, rng):
    """Each fault's name, how to cause it and how to end it."""
    worker, redis, postgres = rng.choice(cluster.workers), cluster.redis, cluster.postgres
    return {
        "worker killed": (worker.kill, worker.start),
        "Redis killed": (redis.crash, redis.start),
        "Redis frozen": (redis.freeze, redis.thaw),
        "PostgreSQL killed": (postgres.crash, postgres.start),
        "PostgreSQL stopped": (postgres.stop, postgres.start),
    }


@dataclass
class Result:
    convergence: dict[str, list[float]]  # seconds after each fault of a kind
    parties: list[Party]

    def __str__(self):
        actions = sum(len(dict(party.ledger.acknowledged)) for party in self.parties)
        resends = sum(party.ledger.resends for party in self.parties)
        clients = sum(len(party.clients) for party in self.parties)
        rows = [
            f"{name:<20}{len(times):>7}{statistics.median(times):>9.2f} s{max(times):>7.2f} s"
            for name, times in sorted(self.convergence.items())
        ]
        return "\n".join(
            [
                f"{'Fault':<20}{'Count':>7}{'Median':>11}{'Worst':>9}  (from recovery to convergence)",
                *rows,
                f"{actions:,} acknowledged actions, each in its log exactly once, after {resends:,} resends.",
                f"{len(self.parties)} logs verify, and {clients} clients saw each event once and in order.",
            ]
        )


class Storm:
    def __init__(self, cluster, seed, rooms_per_game=1, report=lambda line: None):
        self.cluster, self.rng, self.report = cluster, random.Random(seed), report
        urls = [worker.url for worker in cluster.workers]
        games = list(GAMES) * rooms_per_game
        self.parties = [Party(game, urls, f"{seed}/{index}") for index, game in enumerate(games)]
        self.convergence = defaultdict(list)
        self.playing = asyncio.Event()

    async def run(self, count):
        async with asyncio.TaskGroup() as group:
            clients = [group.create_task(c) for party in self.parties for c in party.coroutines(self.playing)]
            deck = []
            for number in range(1, count + 1):
                faults = faults_of(self.cluster, self.rng)
                # Dealt like cards, so that even a short run meets every kind.
                deck = deck or self.rng.sample(list(faults), len(faults))
                name = deck.pop()
                seconds = await self._strike(*faults[name])
                self.convergence[name].append(seconds)
                self.report(f"{number}: {name}; converged in {seconds:.2f} s")
                assert seconds <= CONVERGE_SECONDS, f"Fault {number} ({name}): converged in {seconds:.1f} s."
            await self._play_a_little()
            self.playing.clear()
            await self._converge()
            for party in self.parties:
                await asyncio.to_thread(party.close)
            await self._converge()
            for task in clients:
                task.cancel()
        self._audit()
        return Result(self.convergence, self.parties)

    async def _strike(self, begin, end):
        await self._play_a_little()
        await asyncio.to_thread(begin)
        # Now and then long enough for timeouts to pass and retries to back off.
        await asyncio.sleep(self.rng.choice([0.5, 0.5, 1, 1, 6]) * self.rng.uniform(0.7, 1.3))
        # Nobody starts another action, so no later event can uncover a lost one.
        self.playing.clear()
        await asyncio.to_thread(end)
        return await self._converge()

    async def _play_a_little(self):
        """Until every room has moved on, which shows that the last fault is really over."""
        self.playing.set()
        before = [len(party.ledger.acknowledged) for party in self.parties]
        deadline = time.monotonic() + GIVE_UP_SECONDS
        for party, count in zip(self.parties, before, strict=True):
            while len(party.ledger.acknowledged) < count + 5:
                assert time.monotonic() < deadline, f"The game of {party.game} is stuck."
                await asyncio.sleep(0.02)
        await asyncio.sleep(self.rng.uniform(0, 0.5))

    async def _converge(self):
        """Seconds until every action has its answer and every client has its log's last event."""
        started, heads = time.monotonic(), None
        while True:
            waiting = [id for party in self.parties for id in party.ledger.unanswered]
            if not waiting:
                heads = heads or dict(await asyncio.to_thread(self._heads))
                clients = [client for party in self.parties for client in party.clients]
                waiting = [client.name for client in clients if client.seq != heads[client.room_id]]
            seconds = time.monotonic() - started
            if not waiting:
                return seconds
            assert seconds < GIVE_UP_SECONDS, f"These never converged: {waiting}"
            await asyncio.sleep(0.02)

    def _heads(self):
        return self.cluster.query("SELECT room_id, max(seq) FROM rooms_event GROUP BY room_id")

    def _audit(self):
        worker = self.cluster.workers[0]
        for party in self.parties:
            sql = "SELECT line FROM rooms_event WHERE room_id = %s ORDER BY seq"
            lines = [line for (line,) in self.cluster.query(sql, [party.room["id"]])]
            party.check(lines)
            file = worker.data_dir / f"{party.room['id']}.jsonl"
            file.write_text("".join(f"{line}\n" for line in lines))
            worker.manage("verify", str(file), "--head", party.clients[0].events[-1]["hash"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=100)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--rooms", type=int, default=2, help="of each game")
    options = parser.parse_args()
    with Cluster() as cluster:
        storm = Storm(cluster, options.seed, options.rooms, lambda line: print(line, file=sys.stderr))
        try:
            print(asyncio.run(storm.run(options.faults)))
        except Exception:
            for worker in cluster.workers:
                print(f"The log of {worker.url} ends:\n{worker.output[-5000:]}", file=sys.stderr)
            raise


if __name__ == "__main__":
    main()
