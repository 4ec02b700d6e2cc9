"""How long do players of Hands wait for a new game, and for a bot's move? Timed on a real server.

    python -m benchmarks.hands_waits

It exits with 1 if a target is missed.
"""

import itertools
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing

from tests.support.bot import Bot, ok
from tests.support.server import Server
from toadstool.kernel.log import to_milliseconds
from toadstool_games.spilled.engine.setup import Difficulty
from toadstool_games.spilled.hands.dealer import RECIPES

TABLES = [(level, places) for level, recipes in RECIPES.items() for places in recipes]
ANSWER_MS, START_MS = 2000, 300
STOCKING_SECONDS = 120


def milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)


def bot_answers(player: Bot, places: int) -> Iterator[float]:
    """One game beside bots: the time from each day's start to a bot's move, as the log records them."""
    room = player.create("spilled", {"mode": "hands", "seats": places})
    for _ in range(1, places):
        ok(player.post(f"rooms/{room['id']}/bots"))
    while (state := player.state(room))["status"] == "playing":
        for move in state["moves"][:1]:
            action = (
                {"type": "wait"} if move == "wait" else {"type": "play", "critter": move[0], "area": move[1]}
            )
            player.play(room, {**action, "turn": state["turn"]})
        time.sleep(0.1)
    days = [event for event in player.log(room) if event["action"]["type"] in ("play", "wait")]
    for before, event in itertools.pairwise(days):
        if event["seat"]:
            yield to_milliseconds(event["at"]) - to_milliseconds(before["at"])


def report_waits() -> list[str]:
    with (
        tempfile.TemporaryDirectory() as directory,
        closing(Server(directory, TOADSTOOL_BACKGROUND_WORK="on")) as server,
    ):
        player = server.start().guest()

        def start(level: Difficulty, places: int) -> float:
            options = {"mode": "hands", "seats": places, "difficulty": level}
            return milliseconds(lambda: player.create("spilled", options))

        print(f"The first game on a fresh install starts in {start('easy', 2):.0f} ms.")
        time.sleep(STOCKING_SECONDS)
        starts = [start(*table) for table in TABLES]
        answers = [wait for places in (2, 3, 4, 2, 3, 4) for wait in bot_answers(player, places)]
    misses = []
    for name, waits, target in (
        ("A stocked game starts", starts, START_MS),
        ("A bot answers", answers, ANSWER_MS),
    ):
        print(
            f"{name} in {statistics.median(waits):.0f} ms (median of {len(waits)}; worst {max(waits):.0f})."
        )
        misses += [f"{name} in {target} ms"] * (statistics.median(waits) > target)
    return misses


def main() -> int:
    misses = report_waits()
    for miss in misses:
        print(f"Missed: {miss}.")
    return int(bool(misses))


if __name__ == "__main__":
    sys.exit(main())
