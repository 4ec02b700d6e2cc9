"""The solver's speed and memory with a cold cache, beside plain search over the engine.

    python -m benchmarks.solver [--baseline step|day|none]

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
from multiprocessing import get_context
from pathlib import Path

from msgspec import Struct

from toadstool.kernel.chance import Dice
from toadstool.kernel.rules import Context
from toadstool.kernel.seats import Seats
from toadstool.kernel.shapes import to_json
from toadstool_games.spilled.engine.actions import Play, Wait
from toadstool_games.spilled.engine.board import Board
from toadstool_games.spilled.engine.cards import Cards, Deal
from toadstool_games.spilled.engine.day import play_day
from toadstool_games.spilled.engine.rules import RULES
from toadstool_games.spilled.engine.setup import Setup
from toadstool_games.spilled.engine.state import State
from toadstool_games.spilled.files.pack_file import parse_pack
from toadstool_games.spilled.files.puzzle_file import read_puzzle
from toadstool_games.spilled.puzzles.generator import generate
from toadstool_games.spilled.puzzles.grading import BANDS
from toadstool_games.spilled.puzzles.solver import count

ROOT = Path(__file__).parent.parent
GENERATED = 10  # puzzles for each pack and difficulty


class Measurement(Struct):
    winning_lines: int
    seconds: float
    megabytes: float


def search_steps(deal: Deal) -> int:
    """Plain search over the rules' `step`, which is what a room runs."""
    context = Context(0, 0, Seats(), Dice.recorded(()))

    def wins(state: State) -> int:
        moves = state.board.legal_moves()
        actions = [Wait(state.turn) if move == "wait" else Play(state.turn, *move) for move in moves]
        after = [RULES.step(state, action, context)[0] for action in actions]
        return sum(map(wins, after)) if after else int(state.board.status == "won")

    return wins(RULES.start(to_json(Setup(deal, "free")), context))


def search_days(deal: Deal) -> int:
    """Plain search over the bare day, without the turns and history that `step` also keeps."""

    def wins(board: Board) -> int:
        after = [play_day(board, move)[0] for move in board.legal_moves()]
        return sum(map(wins, after)) if after else int(board.status == "won")

    return wins(Board.dealt(deal))


BASELINES = {"step": search_steps, "day": search_days}


def _measure(counter: Callable[[Deal], int], deal: Deal) -> Measurement:
    start = time.process_time()
    winning_lines = counter(deal)
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss  # bytes on macOS, KiB elsewhere
    return Measurement(winning_lines, seconds, peak / (2**20 if sys.platform == "darwin" else 2**10))


def measure_cold(counter: Callable[[Deal], int], deal: Deal) -> Measurement:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_measure, counter, deal).result()


def _spread(seconds: list[float]) -> str:
    return f"median {statistics.median(seconds) * 1000:,.0f} ms, worst {max(seconds) * 1000:,.0f} ms"


def report_solving(title: str, runs: list[Measurement]) -> None:
    peak = max(run.megabytes for run in runs)
    print(f"{title} ({len(runs)}): {_spread([run.seconds for run in runs])}, peak {peak:.0f} MB", flush=True)


def report_comparison(baseline: str, deals: list[Deal]) -> None:
    # Each pair runs back to back, so that a change in the machine's load affects both alike.
    pairs = [(measure_cold(count, deal), measure_cold(BASELINES[baseline], deal)) for deal in deals]
    if any(fast.winning_lines != slow.winning_lines for fast, slow in pairs):
        raise SystemExit("The solver and plain search disagree.")
    report_solving("Solver, vectors", [fast for fast, _ in pairs])
    report_solving(f"Plain search over {baseline}, vectors", [slow for _, slow in pairs])
    ratios = [slow.seconds / fast.seconds for fast, slow in pairs]
    print(
        f"Speed-up: median {statistics.median(ratios):.0f} times, from {min(ratios):.0f} to {max(ratios):.0f}"
    )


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
    parser.add_argument("--baseline", choices=[*BASELINES, "none"], default="step")
    options = parser.parse_args()
    packs = {
        name: parse_pack((ROOT / f"games/spilled/content/{name}.json").read_bytes()).cards
        for name in ("classic", "wildwood")
    }
    vectors = (ROOT / "tests/vectors/counts.jsonl").read_text().splitlines()
    deals = [read_puzzle(json.loads(line)["puzzle"], packs["classic"]) for line in vectors]

    if options.baseline in BASELINES:
        report_comparison(options.baseline, deals)
    else:
        report_solving("Solver, vectors", [measure_cold(count, deal) for deal in deals])
    for name, cards in packs.items():
        generated = report_generating(name, cards)
        report_solving(f"Solver, generated {name}", [measure_cold(count, deal) for deal in generated])


if __name__ == "__main__":
    main()
