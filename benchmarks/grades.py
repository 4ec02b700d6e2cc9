"""Do the grades feel different? Players that are not on the ladder play deals of each.

    python benchmarks/grades.py [--deals 32] [--pack classic]

The sampler knows no forecast: it imagines random weeks after each move, and picks the move with the best.
Its games are split evenly between five degrees of patience, like a crowd's. The looker weighs every pair of
moves, today's and tomorrow's, and misjudges them by about a mushroom.
"""

import argparse
import math
import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise, product
from pathlib import Path

from toadstool_games.spilled.engine.actions import DAYS
from toadstool_games.spilled.engine.board import Board
from toadstool_games.spilled.engine.cards import Deal
from toadstool_games.spilled.files.pack_file import parse_pack
from toadstool_games.spilled.puzzles import ladder, rated
from toadstool_games.spilled.puzzles.generator import generate
from toadstool_games.spilled.puzzles.grading import BANDS
from toadstool_games.spilled.puzzles.mornings import Morning
from toadstool_games.spilled.puzzles.sites import Atlas

CONTENT = Path(__file__).parents[1] / "games/spilled/content"
PATIENCE = (1, 2, 4, 8, 16)  # weeks imagined after each move
GAMES = 30  # by each player, of each deal

# How bad a morning looks, with so many days left.
Judge = Callable[[random.Random, Morning, int], float]


def sampler(weeks: int, chance: random.Random, morning: Morning, days: int) -> float:
    def imagine() -> int:
        then = morning
        for _ in range(days):
            then = chance.choice(list(then.noons())).tomorrow()
        return sum(then.mushrooms)

    endings = [imagine() for _ in range(weeks)]
    return min(endings) + statistics.fmean(endings) / 100 + chance.random() / 10_000


def looker(chance: random.Random, morning: Morning, days: int) -> float:
    if not days:
        return sum(morning.mushrooms)
    return min(math.hypot(*noon.left_after(days)) for noon in morning.noons()) + chance.gauss(0, 1)


PLAYERS: dict[str, list[Judge]] = {
    "sampler": [partial(sampler, weeks) for weeks in PATIENCE],
    "looker": [looker],
}


def wins(morning: Morning, judge: Judge, chance: random.Random) -> bool:
    for days in reversed(range(DAYS)):
        options = [noon.tomorrow() for noon in morning.noons()]
        if any(not any(option.mushrooms) for option in options):
            return True
        morning = min(options, key=lambda option: judge(chance, option, days))
    return False


def win_rates(deal: Deal, chance: random.Random) -> dict[str, float]:
    start = Morning.of(Board.dealt(deal), Atlas())
    return {
        name: 100 * sum(wins(start, judges[game % len(judges)], chance) for game in range(GAMES)) / GAMES
        for name, judges in PLAYERS.items()
    }


def report(title: str, groups: dict[str, list[dict[str, float]]]) -> None:
    print(f"\n{title}: per cent of a deal's games won, as lower quartile / median / upper quartile")
    for name in PLAYERS:
        spreads = {
            group: statistics.quantiles([deal[name] for deal in deals], method="inclusive")
            for group, deals in groups.items()
            if len(deals) > 1
        }
        cells = (
            f"{group} ({len(groups[group])}) " + "/".join(f"{rate:.0f}" for rate in spread)
            for group, spread in spreads.items()
        )
        overlaps = [
            f"{one}-{other}" for one, other in pairwise(spreads) if spreads[one][0] <= spreads[other][2]
        ]
        print(f"  {name}: {', '.join(cells)}. Middle halves that meet: {', '.join(overlaps) or 'none'}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--deals", type=int, default=32, help="of each grade")
    parser.add_argument("--pack", default="classic")
    options = parser.parse_args()
    cards = parse_pack((CONTENT / f"{options.pack}.json").read_bytes()).cards
    seeds, chance = [f"benchmark-{number}" for number in range(options.deals)], random.Random(0)

    by_grade: dict[str, list[dict[str, float]]] = {difficulty: [] for difficulty in BANDS}
    by_level: dict[str, list[dict[str, float]]] = {}
    for difficulty in BANDS:
        seconds = []
        for seed in seeds:
            began = time.process_time()
            made = rated.deal(cards, difficulty, seed)
            seconds.append(time.process_time() - began)
            by_grade[difficulty].append(rates := win_rates(made.deal, chance))
            by_level.setdefault(str(made.level or "unrated"), []).append(rates)
        median = statistics.median(seconds)
        print(f"Dealing {difficulty}: median {median:.2f} s of CPU, most {max(seconds):.2f} s")
    report("Unseeded deals, on which the ladder and the lines agree", by_grade)
    report("The same deals by level", dict(sorted(by_level.items())))

    by_lines: dict[str, list[dict[str, float]]] = {difficulty: [] for difficulty in BANDS}
    by_ladder: dict[str, list[dict[str, float]]] = {difficulty: [] for difficulty in BANDS}
    for difficulty, seed in product(BANDS, seeds):
        deal = generate(cards, difficulty, seed).deal
        by_lines[difficulty].append(rates := win_rates(deal, chance))
        by_ladder[ladder.grade_of(ladder.rate(deal, Atlas()))].append(rates)
    report("Seeded deals, by winning lines alone", by_lines)
    report("The same by the ladder alone, as in the studio", by_ladder)


if __name__ == "__main__":
    main()
