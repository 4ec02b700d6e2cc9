"""Plays every game, with bots, a clock and a gathering, through two workers while workers, Redis and
PostgreSQL are killed and restarted.

The seed fixes the faults and their timing. How they and the moves interleave is up to the machine.
"""

import argparse
import asyncio
import math
import multiprocessing
import random
import sys
import time
import traceback
from concurrent.futures import ProcessPoolExecutor
from contextlib import asynccontextmanager

from tests.faults.clients import Person, PollingClient, RestClient, SocketClient
from tests.faults.clockwork import COMMAND, Clockwork
from tests.faults.games import GAMES, HANDS_GAME, OVER_REST
from tests.faults.gathering import MOST_ROUNDS, Gathering
from tests.faults.parties import Party
from tests.faults.report import Recovery, Report
from tests.support.cluster import Cluster

GIVE_UP_SECONDS = 60
FAULTS_A_ROUND = 4
# Most are short, as the harm is done at their start and end. Some let timeouts pass and retries back off.
OUTAGE_SECONDS = (0.3,) * 15 + (1,) * 4 + (6,)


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


class Storm:
    def __init__(self, cluster, seed, say=lambda line: None):
        self.cluster, self.say, self.report = cluster, say, Report()
        self.rng, self.dice = random.Random(seed), random.Random(f"{seed}/players")
        urls = [worker.url for worker in cluster.workers]
        self.people = [Person("Ada", urls), Person("Bo", urls[::-1]), Person("Cy", urls)]
        self.host = Person("Host", urls)
        self.onlookers = [Person(f"A spectator at {url}", [url]) for url in urls]
        self.rooms, self.tables, self.gathering = [], [], None
        self.clockwork = None
        self._logged = {worker: worker.output for worker in cluster.workers}
        self._followers, self._hands_deal = {}, None

    @property
    def parties(self):
        return self.rooms + self.tables

    async def run(self, count, minutes=math.inf):
        deadline, deck = time.monotonic() + 60 * minutes, []
        async with self._clients():
            for number in range(1, count + 1):
                if time.monotonic() > deadline:
                    break
                faults = faults_of(self.cluster, self.rng)
                # Dealt like cards, so that even a short run meets every kind.
                deck = deck or self.rng.sample(list(faults), len(faults))
                name = deck.pop()
                await self._open_games()
                recovery = Recovery(name, *await self._strike(*faults[name], number % FAULTS_A_ROUND == 0))
                self.report.recoveries.append(recovery)
                self.say(f"{number}: {recovery}")
                await asyncio.wait_for(self.clockwork.ticks_again(), GIVE_UP_SECONDS)
                await self._retire()
            await self._retire(everything=True)
            self.report.counts += await self.clockwork.close()
        return self.report

    @asynccontextmanager
    async def _clients(self):
        try:
            async with asyncio.TaskGroup() as self._tasks:
                yield
        finally:
            for person in (*self.people, self.host, *self.onlookers):
                await person.http.aclose()

    async def _strike(self, begin, end, new_round):
        stop = asyncio.Event()
        lead, press = self.rng.uniform(0.15, 0.35), self.rng.uniform(-0.15, 0.05)
        outage = self.rng.choice(OUTAGE_SECONDS) * self.rng.uniform(0.7, 1.3)
        endless = [party for party in self.rooms if not party.game.sealed]
        short = [party for party in self.parties if party not in endless]

        acting = [party.keep_playing(each, self.dice, stop) for party in endless for each in party.players]
        acting = self._start(acting)
        # Every room moves on first, which shows that the last fault is really over.
        before = {party: len(party.ledger.acknowledged) for party in endless}
        await _until_none(lambda: [p.id for p in endless if len(p.ledger.acknowledged) == before[p]])
        acting += self._start(p.play_once(each, self.dice, stop) for p in short for each in p.players)
        if new_round:
            acting += self._start([self.gathering.start_round(delay=lead + press)])
        await asyncio.sleep(lead)
        self._read_logs()  # a restart would overwrite one
        await asyncio.to_thread(begin)
        await asyncio.sleep(outage)
        # Nobody starts another action, so no later event can uncover a lost one.
        stop.set()
        await asyncio.to_thread(end)

        recovered = time.monotonic()
        await _until_none(lambda: [task.get_coro().__name__ for task in acting if not task.done()])
        await self._converge()
        converged = time.monotonic()
        await _until_none(lambda: [bot for party in self.parties for bot in party.idle_bots()])
        return converged - recovered, time.monotonic() - recovered

    async def _converge(self):
        """Until every client has its log's last event, and every member knows their table."""
        sql = "SELECT room_id, max(seq) FROM rooms_event WHERE room_id = ANY(%s) GROUP BY room_id"
        heads = dict(await asyncio.to_thread(self.cluster.query, sql, [[party.id for party in self.parties]]))
        await _until_none(
            lambda: [who for p in self.parties for who in p.behind(heads[p.id])] + self.gathering.behind()
        )

    async def _open_games(self):
        """Opening a room cannot be resent, so it is done between faults."""
        async with asyncio.timeout(GIVE_UP_SECONDS):
            for person in (*self.people, self.host):
                if not person.headers:
                    await person.sign_in()
            self.clockwork = self.clockwork or await Clockwork(self.cluster, self.host, self.people[0]).open()
            for game in GAMES:
                if all(party.game is not game for party in self.rooms):
                    self.rooms.append(self._follow(await self._open_room(game)))
            if self.gathering is None:
                self.gathering = await Gathering(self.host, self.people).open()
                self._followers[self.gathering] = self._start(map(self.gathering.follow, self.people))
                await _until_none(self.gathering.behind)
                self.tables = [self._follow(table) for table in await self.gathering.take_seats()]

    async def _open_room(self, game):
        """Two people and a bot in a sealed game, or else three people. The host has no socket, but polls.
        A spectator is tied to each worker."""
        host, *friends = people = self.people[: 2 if game.sealed else 3]
        if game is HANDS_GAME and self._hands_deal:
            # Dealing Hands takes seconds, so the first deal is played again.
            room = await host.post(f"rooms/{self._hands_deal}/forks", {"at": 0})
        else:
            options = game.request["options"] | ({"seats": 3} if game.sealed else {})
            room = await host.post("rooms", game.request | {"options": options})
        if game is HANDS_GAME:
            self._hands_deal = room["id"]
        for friend in friends:
            await friend.post(f"rooms/{room['id']}/join", {"invite": room["invite"]})
        if game.sealed:
            await host.post(f"rooms/{room['id']}/bots")
        doors = [PollingClient] + [SocketClient] * len(friends)
        if game in OVER_REST:
            doors[-1] = RestClient
        players = [door(people[seat], room["id"], seat) for seat, door in enumerate(doors)]
        spectators = [SocketClient(onlooker, room["id"], None) for onlooker in self.onlookers]
        return Party(game, await host.get(f"rooms/{room['id']}"), players, spectators)

    async def _retire(self, everything=False):
        """Check the games that are over, and let their clients go."""
        gathering = self.gathering
        async with asyncio.timeout(GIVE_UP_SECONDS):
            ended = [party for party in self.rooms if everything or party.is_over]
            for party in ended:
                await party.close(self.dice)
            if next_tables := [self._follow(table) for table in await gathering.take_seats()]:
                ended += self.tables
                self.tables += next_tables
            if closing := everything or gathering.round >= MOST_ROUNDS:
                await gathering.close()
                ended += [table for table in self.tables if table not in ended]
        if ended:
            await self._converge()
        for party in ended:
            (self.rooms if party in self.rooms else self.tables).remove(party)
            self._let_go(party)
            sql = "SELECT line FROM rooms_event WHERE room_id = %s ORDER BY seq"
            self.report.counts += party.check([line for (line,) in self.cluster.query(sql, [party.id])])
        if closing:
            self._let_go(gathering)
            self.report.counts += await asyncio.to_thread(gathering.check, self.cluster)
            self.gathering = None
        self._read_logs()

    def _read_logs(self):
        for worker, earlier in self._logged.items():
            said = worker.output.removeprefix(earlier)
            assert "Traceback" not in said, f"{worker.url} logged: {said[said.index('Traceback') :][:4000]}"

    def _start(self, coroutines):
        return [self._tasks.create_task(coroutine) for coroutine in coroutines]

    def _follow(self, party):
        self._followers[party] = self._start(client.follow() for client in party.clients)
        return party

    def _let_go(self, followed):
        for task in self._followers.pop(followed):
            task.cancel()


async def _until_none(awaited):
    deadline = time.monotonic() + GIVE_UP_SECONDS
    while waiting := awaited():
        assert time.monotonic() < deadline, f"Still waiting for: {waiting}"
        await asyncio.sleep(0.02)


def weather(seed, count, minutes):
    """One storm on a cluster of its own. If a check fails, the report holds what came before it too."""
    with Cluster(COMMAND) as cluster:
        storm = Storm(cluster, seed, lambda line: print(f"[{seed}] {line}", file=sys.stderr))
        try:
            asyncio.run(storm.run(count, minutes))
        except Exception:
            logs = [f"The log of {each.url} ends:\n{each.output[-3000:]}" for each in cluster.workers]
            print(*logs, traceback.format_exc(), sep="\n", file=sys.stderr)
            done = len(storm.report.recoveries)
            storm.report.failures.append(f"The storm with the seed {seed} stopped after {done} faults.")
        return storm.report


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=100, help="in all")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--clusters", type=int, default=1, help="independent ones, run side by side")
    parser.add_argument("--minutes", type=float, default=math.inf, help="start no fault after this long")
    options = parser.parse_args()
    shares = [len(range(index, options.faults, options.clusters)) for index in range(options.clusters)]
    with ProcessPoolExecutor(options.clusters, multiprocessing.get_context("spawn")) as processes:
        storms = [
            processes.submit(weather, f"{options.seed}.{index}", share, options.minutes)
            for index, share in enumerate(shares, start=1)
            if share
        ]
        report = sum((storm.result() for storm in storms), Report())
    print(report)
    return int(bool(report.problems()))


if __name__ == "__main__":
    sys.exit(main())
