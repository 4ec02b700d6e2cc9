"""Does everyone matter in Hands? Teams of bots play fresh deals of every table size and level.

    python -m benchmarks.hands [--deals N] [--seed S] [--results FILE]
    python -m benchmarks.hands --waits

A deal is picked with one seed and judged with others. With --results, each deal's games are saved at once,
and a later run carries on from there. --waits times a bot's answer and a new game's start on a real server.
It exits with 1 if a target is missed.
"""

import argparse
import hashlib
import itertools
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

import msgspec

from tests.support.bot import Bot, ok
from tests.support.server import Server
from toadstool.kernel.chance import Dice
from toadstool.kernel.log import to_milliseconds
from toadstool_games.spilled.engine.cards import Cards
from toadstool_games.spilled.engine.setup import Difficulty
from toadstool_games.spilled.files.pack_file import parse_pack
from toadstool_games.spilled.hands import dealer
from toadstool_games.spilled.hands.setup import FEWEST_PLACES, MOST_PLACES, HandsSetup
from toadstool_games.spilled.hands.trials import team_wins

PACK = Path(__file__).parents[1] / "games/spilled/content/classic.json"
TARGETS: dict[Difficulty, int] = {"easy": 80, "medium": 55, "hard": 30}  # per cent
TABLES = list(itertools.product(TARGETS, range(FEWEST_PLACES, MOST_PLACES + 1)))
ABOUT = 10  # points either way; with 200 deals, chance alone gives 7
RANDOM_UNDER = 5
SHOWING_ADDS = 10
ANSWER_MS, START_MS = 2000, 300
STOCKING_SECONDS = 120


class Judged(msgspec.Struct):
    """One deal, and which teams won it."""

    seed: str
    level: Difficulty
    places: int
    dealing_seconds: float  # CPU
    planners: bool
    silent: bool  # planners who show no card
    one_careless: bool
    all_careless: bool


def judge(cards: Cards, level: Difficulty, places: int, index: int, seed: str) -> Judged:
    started = time.process_time()
    puzzle = dealer.deal(cards, places, level, seed).deal.puzzle
    seconds = time.process_time() - started
    setup = HandsSetup.of(puzzle, cards, places)

    def wins(team: str, *, showing: bool = True, careless: Sequence[int] = ()) -> bool:
        dice = Dice.from_secret(hashlib.sha256(f"judging/{team}/{level}/{places}/{seed}".encode()).digest())
        return team_wins(setup, dice, showing=showing, careless=careless)

    return Judged(
        seed, level, places, seconds,
        planners=wins("planners"),
        silent=wins("silent", showing=False),
        one_careless=wins("one", careless=[index % places]),
        all_careless=wins("all", careless=range(places)),
    )  # fmt: skip


def judge_all(deals: int, seed: str, results: Path) -> Iterator[Judged]:
    """A deal for each table in turn, so that a run that is cut short has as many of each."""
    cards = parse_pack(PACK.read_bytes()).cards
    with results.open("a+b", buffering=0) as file:
        file.seek(0)
        saved = {
            (row.seed, row.level, row.places): row
            for row in msgspec.json.Decoder(Judged).decode_lines(file.read())
        }
        for index, (level, places) in itertools.product(range(deals), TABLES):
            row = saved.get((f"{seed}/{index}", level, places))
            if row is None:
                row = judge(cards, level, places, index, f"{seed}/{index}")
                file.write(msgspec.json.encode(row) + b"\n")
            yield row


def report_wins(rows: Sequence[Judged]) -> list[str]:
    print("level   places  deals  planners  silent  one random  all random  CPU a deal")
    misses = []
    for level, places in TABLES:
        own = [row for row in rows if (row.level, row.places) == (level, places)]
        planners, silent, one, everyone = (
            100 * statistics.mean(getattr(row, team) for row in own)
            for team in ("planners", "silent", "one_careless", "all_careless")
        )
        seconds = statistics.mean(row.dealing_seconds for row in own)
        rates = f"{planners:9.1f}%{silent:7.1f}%{one:11.1f}%{everyone:11.1f}%"
        print(f"{level:8}{places:6}{len(own):7}{rates}{seconds:10.2f} s")
        targets = {
            f"planners win about {TARGETS[level]}%": abs(planners - TARGETS[level]) <= ABOUT,
            f"random teams win under {RANDOM_UNDER}%": everyone < RANDOM_UNDER,
            "one random seat halves the wins": level == "easy" or one <= planners / 2,
            f"showing adds {SHOWING_ADDS} points": level == "easy" or planners - silent >= SHOWING_ADDS,
        }
        misses += [f"{level} for {places}: {target}" for target, met in targets.items() if not met]
    return misses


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
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--deals", type=int, default=200, help="for each table size and level")
    parser.add_argument("--seed", default="benchmark")
    parser.add_argument("--results", type=Path)
    parser.add_argument("--waits", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        results = options.results or Path(directory, "results.jsonl")
        misses = (
            report_waits()
            if options.waits
            else report_wins(list(judge_all(options.deals, options.seed, results)))
        )
    for miss in misses:
        print(f"Missed: {miss}.")
    return int(bool(misses))


if __name__ == "__main__":
    sys.exit(main())
