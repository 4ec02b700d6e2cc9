"""`toadstool simulate` beside a plain loop on the test kit, for each template. Both include their start-up.

python -m benchmarks.simulate [--games 1000] [--templates coop cards party] [--bots own random]
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

from tests.support.templates import TEMPLATES, start_game

PLAIN_LOOP = """
import random, sys
from toadstool.rules import Outlook
from toadstool.testing import given
from toadstool_sample import bot, rules

for seed in range(int(sys.argv[1])):
    room = given(rules.RULES, players=3, seed=seed)
    while room.results is None:
        seat, moves = next((seat, moves) for seat in range(3) if (moves := room.moves(seat)))
        move = bot.play(Outlook.of(room.table, seat)) if sys.argv[2] == "own" else random.choice(moves)
        room.apply(move, seat=seat)
"""


def timed(command: list[str | Path], project: Path) -> str:
    def cpu() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    started, used = time.perf_counter(), cpu()
    env = os.environ | {"PYTHONPATH": str(project)}
    subprocess.run(command, cwd=project, env=env, check=True, stdout=subprocess.DEVNULL)
    return f"{cpu() - used:.1f} s of CPU, {time.perf_counter() - started:.1f} s in all"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", default="1000")
    parser.add_argument("--templates", nargs="+", choices=TEMPLATES, default=TEMPLATES)
    parser.add_argument("--bots", nargs="+", choices=["own", "random"], default=["own", "random"])
    asked = parser.parse_args()
    simulate = [Path(sys.executable).with_name("toadstool"), "simulate", "sample", "--players", "3"]
    print("| Template | Bots | Plain loop | `simulate` |\n| --- | --- | --- | --- |")
    for template, bots in product(asked.templates, asked.bots):
        with tempfile.TemporaryDirectory() as folder:
            project = start_game(Path(folder), "sample", template)
            loop = timed([sys.executable, "-c", PLAIN_LOOP, asked.games, bots], project)
            ours = timed([*simulate, "--games", asked.games, "--bots", bots], project)
        print(f"| {template} | {bots} | {loop} | {ours} |", flush=True)


if __name__ == "__main__":
    main()
