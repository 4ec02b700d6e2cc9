"""What long polling costs the server, against WebSockets: `python -m benchmarks.polling`.

Spectators watch one room, first while nothing happens and then while its host moves twice a second.
"""

import argparse
import asyncio
import json
import statistics
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import closing
from typing import Any

import httpx
from websockets.asyncio.client import connect

from tests.support.server import Server

Json = dict[str, Any]


class Audience:
    def __init__(self, url: str, path: str) -> None:
        self.url, self.path = url, path
        self.requests = self.ready = 0
        self.arrivals: list[tuple[int, float]] = []  # an event's number, and when a spectator had it

    async def watch(self, door: str) -> None:
        async for frame in self._socket() if door == "socket" else self._polls():
            self.ready += frame["type"] == "room"
            if "event" in frame:
                self.arrivals.append((frame["event"]["seq"], time.monotonic()))

    async def _socket(self) -> AsyncIterator[Json]:
        address = f"{self.url.replace('http', 'ws', 1)}/ws/v1/{self.path}?lean=true"
        async with connect(address, proxy=None, ping_interval=None, open_timeout=60) as socket:
            async for text in socket:
                yield json.loads(text)

    async def _polls(self) -> AsyncIterator[Json]:
        async with httpx.AsyncClient(timeout=60, verify=False, trust_env=False) as http:
            query: dict[str, str] = {}
            while True:
                reply = (await http.get(f"{self.url}/poll/v1/{self.path}", params=query)).json()
                self.requests += 1
                query = {"cursor": reply["cursor"]}
                for frame in reply["frames"]:
                    yield frame


async def cost(server: Server, door: str, people: int, idle: float, moves: int) -> Json:
    """The server's CPU seconds and the polls answered, while idle and while busy, and each delay."""
    host, worker = server.guest(), server.worker
    room = host.create("festival")
    audience = Audience(server.url, f"rooms/{room['id']}")
    watching = [asyncio.create_task(audience.watch(door)) for _ in range(people)]
    while audience.ready < people:  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    await asyncio.sleep(1)

    def reading() -> tuple[float, int]:
        return sum(worker.cpu_times()[:2]), audience.requests

    start = reading()
    await asyncio.sleep(idle)
    middle, sent = reading(), {}
    for seq in range(1, moves + 1):
        sent[seq] = time.monotonic()
        await asyncio.gather(asyncio.to_thread(host.play, room, {"type": "forage"}), asyncio.sleep(0.5))
    while len(audience.arrivals) < people * moves:  # noqa: ASYNC110
        await asyncio.sleep(0.02)
    end = reading()
    for task in watching:
        task.cancel()
    await asyncio.gather(*watching, return_exceptions=True)
    return {
        "idle": (middle[0] - start[0], middle[1] - start[1]),
        "busy": (end[0] - middle[0], end[1] - middle[1]),
        "delays": [at - sent[seq] for seq, at in audience.arrivals],
    }


async def compare(server: Server, people: int, idle: float, moves: int) -> None:
    # With one spectator the server does all the work that does not grow with the audience.
    base, others = await cost(server, "socket", 1, idle, moves), people - 1
    for door in ("socket", "polling"):
        found = await cost(server, door, people, idle, moves)
        idle_ms, busy_ms = (1000 * (found[part][0] - base[part][0]) / others for part in ("idle", "busy"))
        delays = statistics.quantiles(found["delays"], n=100)
        print(
            f"{door:8} a delivery: {busy_ms / moves:.2f} ms of CPU, "
            f"{found['busy'][1] / people / moves:.2f} requests, "
            f"{1000 * delays[49]:.0f} ms at p50 and {1000 * delays[94]:.0f} ms at p95; "
            f"an idle minute: {idle_ms * 60 / idle:.1f} ms of CPU, "
            f"{found['idle'][1] / people * 60 / idle:.1f} requests"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=100)
    parser.add_argument("--idle", type=float, default=30, help="seconds")
    parser.add_argument("--moves", type=int, default=40)
    parser.add_argument("--server", default="daphne")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, closing(Server(folder, "--server", asked.server)) as server:
        asyncio.run(compare(server.start(), asked.people, asked.idle, asked.moves))
        assert "Traceback" not in server.output, server.output


if __name__ == "__main__":
    main()
