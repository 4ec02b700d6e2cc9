"""The solver's speed and memory with a cold cache, beside plain search over the engine's own day.

    python -m benchmarks.solver [--plain N]

Each solve runs in a fresh process. Times are CPU time; memory is that whole process's peak.
"""

import argparse
import json
import resource
import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from msgspec import Struct

from games.spilled.engine.board import Board
from games.spilled.engine.cards import Cards, Deal
from games.spilled.engine.day import play_day
from games.spilled.puzzles.generator import generate
from games.spilled.puzzles.grading import BANDS
from games.spilled.puzzles.pack_file import parse_pack
from games.spilled.puzzles.puzzle_file import read_puzzle
from games.spilled.puzzles.solver import count

ROOT = Path(__file__).parent.parent
GENERATED = 10  # puzzles for each pack and difficulty


class Measurement(Struct):
    winning_lines: int
    seconds: float
    megabytes: float


def plain_count(deal: Deal) -> int:
    def wins(board: Board) -> int:
        after = [play_day(board, move)[0] for move in board.legal_moves()]
        return sum(map(wins, after)) if after else int(board.status == "won")

    return wins(Board.dealt(deal))


def _measure(counter: Callable[[Deal], int], deal: Deal) -> Measurement:
    start = time.process_time()
    winning_lines = counter(deal)
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss  # bytes on macOS, KiB elsewhere
    return Measurement(winning_lines, seconds, peak / (2**20 if sys.platform == "darwin" else 2**10))


def measure_cold(counter: Callable[[Deal], int], deals: list[Deal]) -> list[Measurement]:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        return list(pool.map(partial(_measure, counter), deals))


def _spread(seconds: list[float]) -> str:
    return f"median {statistics.median(seconds) * 1000:,.0f} ms, worst {max(seconds) * 1000:,.0f} ms"


def report_solving(title: str, runs: list[Measurement]) -> None:
    peak = max(run.megabytes for run in runs)
    print(f"{title} ({len(runs)}): {_spread([run.seconds for run in runs])}, peak {peak:.0f} MB", flush=True)


def report_generating(name: str, cards: Cards) -> list[Deal]:
    deals = []
    for difficulty in BANDS:
        seconds = []
        for index in range(GENERATED):
            start = time.process_time()
            deals.append(generate(cards, difficulty, "benchmark", index).deal)
            seconds.append(time.process_time() - start)
        print(f"Generating {name}, {difficulty} ({GENERATED}): {_spread(seconds)}", flush=True)
    return deals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--plain", type=int, default=20, help="how many vectors also get plain search")
    options = parser.parse_args()
    packs = {
        name: parse_pack((ROOT / f"games/spilled/content/{name}.json").read_bytes()).cards
        for name in ("classic", "wildwood")
    }
    vectors = (ROOT / "tests/vectors/counts.jsonl").read_text().splitlines()
    deals = [read_puzzle(json.loads(line)["puzzle"], packs["classic"]) for line in vectors]

    solved = measure_cold(count, deals)
    report_solving("Solver, vectors", solved)
    if plain := measure_cold(plain_count, deals[: options.plain]):
        report_solving("Plain search, vectors", plain)
        pairs = list(zip(plain, solved, strict=False))
        if any(slow.winning_lines != fast.winning_lines for slow, fast in pairs):
            raise SystemExit("The solver and plain search disagree.")
        ratios = [slow.seconds / fast.seconds for slow, fast in pairs]
        print(f"Speed-up: median {statistics.median(ratios):.0f} times, least {min(ratios):.0f} times")
    for name, cards in packs.items():
        report_solving(f"Solver, generated {name}", measure_cold(count, report_generating(name, cards)))


if __name__ == "__main__":
    main()
