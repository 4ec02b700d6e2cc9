"""Thirty people open a game at the same moment, on a real server.

    python -m benchmarks.burst [--checkout DIR] [--idle SECONDS]

On a fresh server they all open hard Hands for 4, while somebody takes hints and a host starts rounds. With
--idle, the server is left alone for that long, and then each shipped level has a burst of its own.
--checkout serves another checkout, with the Python in its .venv, to compare with.
"""

import argparse
import itertools
import secrets
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks import checkouts
from tests.support.bot import Bot, ok
from tests.support.server import Server

PEOPLE = 30
HARD_HANDS = {"mode": "hands", "seats": 4, "difficulty": "hard"}
LEVELS: list[dict[str, Any]] = [
    *({"mode": "hands", "seats": seats, "difficulty": level}
      for level in ("easy", "medium", "hard") for seats in (2, 3, 4)),
    *({"difficulty": level} for level in ("easy", "medium", "hard", "expert")),
]  # fmt: skip
CRITTERS = ["frog", "crocodile", "gopher", "penguin", "rhino", "grizzly", "goose", "sheep"]


class Opened(NamedTuple):
    seconds: float
    status: int
    saw_place: bool


def open_game(options: dict[str, Any], player: Bot) -> Opened:
    """As a browser does."""
    headers = {"Prefer": "respond-async", "Idempotency-Key": secrets.token_hex(16)}
    send = partial(player.post, "rooms", {"game": "spilled", "options": options}, headers=headers)
    started, saw_place = time.perf_counter(), False
    while (reply := send()).status_code == 202:
        saw_place = True
        time.sleep(min(0.2 * reply.json()["place"], 2))
    return Opened(time.perf_counter() - started, reply.status_code, saw_place)


def burst(people: list[Bot], options: dict[str, Any], meanwhile: Callable[[], None] = lambda: None) -> None:
    with ThreadPoolExecutor(len(people)) as threads:
        opening = threads.map(partial(open_game, options), people)
        time.sleep(0.5)  # for every request to arrive
        meanwhile()
        opened = list(opening)
    name = " ".join(map(str, options.values()))
    print(
        f"{name:16} the last waited {max(each.seconds for each in opened):5.2f} s, "
        f"{sum(each.status != 201 for each in opened)} refused, "
        f"{sum(each.saw_place for each in opened)} saw their place"
    )


class Bystanders:
    """A hint is for a puzzle that the server has not seen, but which is as much work as the others."""

    def __init__(self, server: Server) -> None:
        self._player, self._host, self._puzzles = server.guest(), server.guest(), itertools.count(900)
        self._gathering = ok(self._host.post("gatherings", {"title": "Benchmark"}))
        ok(server.guest().post("gatherings/join", {"code": self._gathering["code"]}))

    def _hint(self) -> tuple[float, bool]:
        areas = zip(("beach", "canyon", "jungle"), (next(self._puzzles), 20, 10), strict=True)
        locations = [{"type": kind, "mushrooms": count} for kind, count in areas]
        puzzle = {"critters": CRITTERS, "locations": locations}
        room = self._player.create("spilled", {"puzzle": puzzle})
        started = time.perf_counter()
        reply = self._player.act(room, {"type": "hint", "turn": 0, "level": 1})
        return time.perf_counter() - started, reply.is_success

    def _start(self) -> tuple[float, bool]:
        path = f"gatherings/{self._gathering['id']}"
        number = ok(self._host.get(path))["round"] + 1
        options = {"mode": "hands", "difficulty": "hard"}
        started = time.perf_counter()
        reply = self._host.post(
            f"{path}/rounds", {"game": "spilled", "options": options, "table_size": 4, "round": number}
        )
        return time.perf_counter() - started, reply.is_success

    def report(self, when: str) -> None:
        hints, starts = zip(*((self._hint(), self._start()) for _ in range(3)), strict=True)
        for name, tries in (("A hint", hints), ("A gathering's start", starts)):
            times = [seconds for seconds, _ in tries]
            each, refused = (
                ", ".join(f"{seconds:.2f}" for seconds in times),
                sum(not done for _, done in tries),
            )
            print(f"{name} {when}: {statistics.mean(times):.2f} s ({each}), {refused} refused")


@contextmanager
def fresh_server(checkout: Path | None) -> Iterator[Server]:
    command = checkouts.command(checkout)
    with (
        tempfile.TemporaryDirectory() as directory,
        closing(Server(directory, command=command, TOADSTOOL_BACKGROUND_WORK="on")) as server,
    ):
        yield server.start()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--checkout", type=Path)
    parser.add_argument("--idle", type=float, default=0)
    options = parser.parse_args()
    with fresh_server(options.checkout) as server:
        people = [server.guest() for _ in range(PEOPLE)]
        if options.idle:
            time.sleep(options.idle)
            for level in LEVELS:
                burst(people, level)
            return
        burst(people, HARD_HANDS, meanwhile=partial(Bystanders(server).report, "in the burst"))
    with fresh_server(options.checkout) as server:  # whose processes are as cold as the first one's were
        Bystanders(server).report("alone")


if __name__ == "__main__":
    main()
