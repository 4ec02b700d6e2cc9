"""How long does a new game of Spilled Mushrooms take to start? Measured over HTTP, on a fresh install.

python -m benchmarks.new_game

It exits with 1 if a target is missed. CPU is that of the server and its solver processes.
"""

import statistics
import sys
import tempfile
import time
from contextlib import closing
from typing import Any, NamedTuple

import psutil

from tests.support.bot import Bot
from tests.support.server import Server

DIFFICULTIES = ("easy", "medium", "hard", "expert")
STOCKED_GAMES = 11  # the rest of a shipped shelf
UNSTOCKED_GAMES = 5
FIRST_TARGET_MS = 2000
STOCKED_TARGET_MS = 100


class Timing(NamedTuple):
    median_ms: float
    mean_cpu_ms: float

    def __str__(self) -> str:
        return f"{self.median_ms:6.0f} ms ({self.mean_cpu_ms:4.0f} CPU)"


def cpu_seconds(server: Server) -> float:
    parent = psutil.Process(server.process.pid)
    return float(sum(sum(process.cpu_times()[:2]) for process in (parent, *parent.children(recursive=True))))


def start_games(server: Server, player: Bot, options: dict[str, Any], count: int) -> Timing:
    waits, cpu_before = [], cpu_seconds(server)
    for _ in range(count):
        started = time.perf_counter()
        player.create("spilled", options)
        waits.append(time.perf_counter() - started)
    return Timing(1000 * statistics.median(waits), 1000 * (cpu_seconds(server) - cpu_before) / count)


def on_fresh_install(options: dict[str, Any], counts: tuple[int, ...]) -> list[Timing]:
    """Nothing refills the stock, so later games meet an empty shelf."""
    with (
        tempfile.TemporaryDirectory() as directory,
        closing(Server(directory, TOADSTOOL_BACKGROUND_WORK="off")) as server,
    ):
        player = server.start().guest()
        return [start_games(server, player, options, count) for count in counts]


def main() -> int:
    cases: dict[str, tuple[dict[str, Any], tuple[int, ...]]] = {
        difficulty: ({"difficulty": difficulty}, (1, STOCKED_GAMES, UNSTOCKED_GAMES))
        for difficulty in DIFFICULTIES
    }
    cases["daily"] = ({"daily": True}, (1, STOCKED_GAMES))
    print(f"{'':8}{'first game':>22}{'later games':>22}{'empty shelf':>22}")
    met = True
    for name, (options, counts) in cases.items():
        timings = on_fresh_install(options, counts)
        print(f"{name:8}" + "".join(f"{timing!s:>22}" for timing in timings), flush=True)
        met &= timings[0].median_ms < FIRST_TARGET_MS and timings[1].median_ms < STOCKED_TARGET_MS
    print("Every target was met." if met else "A target was missed.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
