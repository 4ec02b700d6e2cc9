"""A full gathering behind one address, with the rate limits on: joining, seating, the projector, a restart.

Each phone does as the pages do: it knocks, joins as a new guest, holds the gathering's socket, and opens its
table's socket when called. It uses SQLite, or the PostgreSQL and Redis in DATABASE_URL and REDIS_URL.
"""

import argparse
import asyncio
import json
import random
import resource
import statistics
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any

import httpx
import psutil
from websockets.asyncio.client import ClientConnection, connect

from tests.support.server import Server
from toadstool_games.gatherings import codes

TARGETS = {"join": 30, "seat": 2, "show": 1}  # seconds
PATIENCE = 300

Json = dict[str, Any]


class Device:
    """A browser. Any refusal that it does not expect ends the benchmark."""

    def __init__(self, url: str) -> None:
        self.url, csrf = url, uuid.uuid4().hex
        self.http = httpx.AsyncClient(
            base_url=f"{url}/api/v1/",
            cookies={"csrftoken": csrf},
            headers={"X-CSRFToken": csrf},
            timeout=PATIENCE,
            verify=False,  # there is no TLS here, and loading the certificates is slow
            trust_env=False,
        )

    async def post(self, path: str, body: Json | None = None, expected: int | None = None) -> Json:
        reply = await self.http.post(path, json=body)
        assert reply.status_code == expected if expected else reply.is_success, reply.text
        return reply.json()

    async def socket(self, path: str) -> ClientConnection:
        cookie = {"Cookie": f"toadstool_session={self.http.cookies['toadstool_session']}"}
        address = f"{self.url.replace('http', 'ws', 1)}/ws/v1/{path}"
        return await connect(
            address,
            additional_headers=cookie,
            open_timeout=PATIENCE,
            ping_interval=None,
            max_queue=None,
            proxy=None,
        )


async def receive(socket: ClientConnection, kind: str, check: Callable[[Json], Any] = bool) -> Json:
    async with asyncio.timeout(PATIENCE):
        while True:
            frame = json.loads(await socket.recv())
            assert frame["type"] != "refused", frame
            if frame["type"] == kind and check(frame):
                return frame


class Phone(Device):
    async def join(self, code: str, name: str, typos: int) -> None:
        for _ in range(typos):
            await self.post("gatherings/knock", {"code": codes.new()}, expected=404)
        await self.post("gatherings/knock", {"code": code.lower()})
        self.gathering = (await self.post("gatherings/join", {"code": code, "name": name}))["id"]
        await self.listen()

    async def listen(self) -> Json:
        self.calls = await self.socket(f"gatherings/{self.gathering}")
        return (await receive(self.calls, "place"))["place"]

    async def hear_call(self, round: int) -> None:
        self.room = (await receive(self.calls, "place", lambda f: f["place"]["round"] == round))["place"][
            "room"
        ]

    async def sit(self) -> None:
        self.table = await self.socket(f"rooms/{self.room}")
        room = (await receive(self.table, "room"))["room"]
        assert room["seat"] is not None
        self.seat, self.seq, self.state = room["seat"], room["seq"], room["state"]

    async def move(self, chance: random.Random) -> None:
        chosen = chance.choice(self.state["moves"])
        action = (
            {"type": "wait"}
            if chosen == "wait"
            else {"type": "play", "critter": chosen[0], "area": chosen[1]}
        )
        frame = {"type": "act", "id": uuid.uuid4().hex, "action": {**action, "turn": self.state["turn"]}}
        await self.table.send(json.dumps(frame))
        frame = await receive(self.table, "event")
        self.seq, self.state = frame["event"]["seq"], frame["state"]

    async def come_back(self) -> None:
        room, seq = self.room, self.seq
        assert (await self.listen())["room"] == room
        await self.sit()
        assert self.seq >= seq


async def play(phones: list[Phone], projector: ClientConnection, days: int, thinking: float) -> list[float]:
    """For each move, the seconds from sending it until the projector has it."""
    sent: dict[tuple[str, int], float] = {}
    delays: list[float] = []
    movers = [phone for phone in phones if phone.seat == 0]

    async def take_turns(phone: Phone, chance: random.Random) -> None:
        for _ in range(days):
            await asyncio.sleep(chance.uniform(0, 2 * thinking))
            sent[phone.room, phone.seq + 1] = time.monotonic()
            await phone.move(chance)

    async def watch() -> None:
        while len(delays) < days * len(movers):
            shown = {
                table["room"]: table["seq"]
                for table in (await receive(projector, "gathering"))["gathering"]["tables"]
            }
            for key in [(room, seq) for room, seq in sent if seq <= shown.get(room, -1)]:
                delays.append(time.monotonic() - sent.pop(key))

    await asyncio.gather(watch(), *(take_turns(phone, random.Random(n)) for n, phone in enumerate(movers)))
    return delays


@contextmanager
def timed(server: Server, what: str, results: dict[str, float]) -> Iterator[None]:
    def cpu() -> float:
        process = psutil.Process(server.process.pid)
        return sum(sum(each.cpu_times()[:2]) for each in [process, *process.children(recursive=True)])

    started, used = time.monotonic(), cpu()
    yield
    results[what] = time.monotonic() - started
    print(f"{what:10}{results[what]:6.2f} s, with {cpu() - used:.2f} s of the server's CPU")


async def measure(server: Server, people: int, table_size: int, thinking: float) -> dict[str, float]:
    host, phones = Device(server.url), [Phone(server.url) for _ in range(people)]
    made = await host.post("gatherings", {"title": "Assembly"})
    path, results = f"gatherings/{made['id']}", {}
    projector = await host.socket(f"{path}?overview=true")

    with timed(server, "join", results):  # all at once, and every fourth mistypes twice
        await asyncio.gather(
            *(p.join(made["code"], f"Pupil {n}", 2 * (n % 4 == 0)) for n, p in enumerate(phones))
        )
        await receive(projector, "gathering", lambda frame: frame["gathering"]["players"] == people)

    plan = {"game": "spilled", "options": {"difficulty": "medium", "mode": "free"}, "table_size": table_size}
    with timed(server, "seat", results):  # from the press until every phone knows its table
        await asyncio.gather(host.post(f"{path}/rounds", plan), *(phone.hear_call(1) for phone in phones))
    with timed(server, "boards", results):  # and then until every phone has its board
        await asyncio.gather(*(phone.sit() for phone in phones))

    with timed(server, "play", results):
        delays = await play(phones, projector, 4, thinking)
    results["show"] = statistics.quantiles(delays, n=100)[98]
    middle = f"{statistics.median(delays):.2f} s at p50"
    print(f"{'show':10}{results['show']:6.2f} s at p99, {middle}, of {len(delays)} moves")

    server.kill()
    await asyncio.to_thread(server.start)
    with timed(server, "return", results):
        projector, *_ = await asyncio.gather(
            host.socket(f"{path}?overview=true"), *(p.come_back() for p in phones)
        )
    await play(phones, projector, 1, 0)

    with timed(server, "seat again", results):  # this ends the first round too
        await asyncio.gather(
            host.post(f"{path}/rounds", {**plan, "round": 2}), *(phone.hear_call(2) for phone in phones)
        )
    print(f"All {people} came back after a kill, and played on, with no refusal.")
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=200)
    parser.add_argument("--table-size", type=int, default=1, help="solo makes the most rooms")
    parser.add_argument("--thinking", type=float, default=2, help="mean seconds between a table's moves")
    parser.add_argument("--workers", default="1")
    asked = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Server(folder, "--workers", asked.workers, TOADSTOOL_RATE_LIMITS="on")) as server,
    ):
        results = asyncio.run(measure(server.start(), asked.people, asked.table_size, asked.thinking))
        assert "Traceback" not in server.output, server.output
    if missed := [f"{what} over {most} s" for what, most in TARGETS.items() if results[what] > most]:
        raise SystemExit(f"Missed: {', '.join(missed)}.")


if __name__ == "__main__":
    main()
