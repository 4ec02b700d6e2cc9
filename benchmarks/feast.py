"""How often scripted teams win Feast's shipped levels. Each player is given only their own seat's view.

python -m benchmarks.feast [--deals 500] [--seats 2 4 6] [--levels easy medium hard] [--waits]

No deal is picked or dropped for how it plays, and the levels were tuned on other seeds than these.
"""

import argparse
import json
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.resources import files
from itertools import product
from random import Random
from statistics import median

from benchmarks import feast_rivals as rivals
from toadstool_festival.feast import bot, planner
from toadstool_festival.feast.levels import Character, Level, Serving, Wave
from toadstool_festival.feast.rounds import play_witness
from toadstool_festival.feast.setup import Choice, FeastSetup, Spot
from toadstool_festival.feast.trials import PLANNER, Script, play, seeded_deal
from toadstool_festival.feast.views import FeastView
from toadstool_festival.feast.wood import Stocks

AUDITION = 40  # deals, apart from those that are measured, on which the fixed rules' settings are chosen
FINALISTS = 2


def shipped_levels() -> dict[str, Level]:
    shipped = json.loads(files("festival").joinpath("content/feast.json").read_bytes())
    spots = tuple(Spot(**spot) for spot in shipped["spots"])
    return {
        level["key"]: Level(
            key=level["key"],
            title=level["title"],
            waves=tuple(Wave(**wave) for wave in level["waves"]),
            servings=tuple(_serving(**table) for table in level["tables"]),
            trees=spots[:3],
            bushes=spots[3:],
            cast=tuple(Character(**guest) for guest in shipped["guests"]),
        )
        for level in shipped["levels"]
    }


def _serving(rich: int, fair: int, thin: int, **others: int) -> Serving:
    return Serving(stocks=Stocks(rich, fair, thin), **others)


def wins(deals: Sequence[FeastSetup], most: Script, last: Script | None = None) -> float:
    team = [most] * (deals[0].places - 1) + [last or most]
    return 100 * sum(play(deal, team).status == "won" for deal in deals) / len(deals)


def best_rules(level: Level, deals: Sequence[FeastSetup]) -> tuple[float, float]:
    """The win rates of the best fixed rule, and of that rule with the best tricks added."""
    audition = [seeded_deal(level, deals[0].places, f"audition/{number}") for number in range(AUDITION)]

    def script(rule: rivals.Rule) -> Script:
        return Script(rule.choose, bot.worth_pinning)

    def promise(rule: rivals.Rule) -> tuple[int, int]:
        boards = [play(deal, [script(rule)] * deal.places).board for deal in audition]
        return sum(board.outcome == "won" for board in boards), sum(board.round for board in boards)

    rates = {rule: wins(deals, script(rule)) for rule in sorted(rivals.rules(), key=promise)[-FINALISTS:]}
    best = max(rates, key=rates.__getitem__)
    return rates[best], wins(deals, script(max(rivals.with_tricks(best), key=promise)))


def measure(level: Level, seats: int, count: int) -> dict[str, float | None]:
    deals = [seeded_deal(level, seats, f"benchmark/{number}") for number in range(count)]
    random = rivals.at_random(Random(0))
    short_handed = level.key == "medium" and 2 <= seats <= 4
    stars = [play(deal, [PLANNER] * seats).board.stars for deal in deals]
    fixed, tricky = best_rules(level, deals)
    return {
        "Knowing everything": 100 * sum(play_witness(deal)[0].stars == 3 for deal in deals) / count,
        "Planners": 100 * sum(map(bool, stars)) / count,
        "Planners, three stars": 100 * stars.count(3) / count,
        "Best fixed rule": fixed,
        "That rule with a glance ahead": tricky,
        "No clues or pins": wins(deals, rivals.CLUELESS),
        "One idle": wins(deals, rivals.SHORT_HANDED, rivals.IDLE) if short_handed else None,
        "One random": wins(deals, rivals.SHORT_HANDED, random) if short_handed else None,
        "Random": wins(deals, random),
    }


def waits(level: Level, seats: int, count: int) -> dict[str, float | None]:
    """In milliseconds of CPU time. The bot remembers no plan from one answer to the next."""
    deals: list[float] = []
    answers: list[float] = []

    def choose(view: FeastView) -> Choice:
        planner.plan.cache_clear()
        with _timed(answers):
            return bot.choose(view)

    for number in range(count):
        with _timed(deals):
            deal = seeded_deal(level, seats, f"benchmark/{number}")
        play(deal, [Script(choose, bot.worth_pinning)] * seats)
    return {
        f"{name}, {figure.__name__}": figure(times)
        for name, times in (("A deal", deals), ("A bot's answer", answers))
        for figure in (median, max)
    }


@contextmanager
def _timed(times: list[float]) -> Iterator[None]:
    start = time.process_time()
    yield
    times.append(1000 * (time.process_time() - start))


def main() -> None:
    levels = shipped_levels()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--seats", type=int, nargs="+", default=[2, 4, 6], choices=range(1, 7))
    parser.add_argument("--levels", nargs="+", default=list(levels), choices=levels)
    parser.add_argument("--waits", action="store_true", help="time a deal and a bot's answer instead")
    asked = parser.parse_args()
    figures_of, unit = (waits, " ms") if asked.waits else (measure, "%")
    for row, (key, seats) in enumerate(product(asked.levels, asked.seats)):
        figures = figures_of(levels[key], seats, asked.deals)
        if row == 0:
            print("| Level | Seats |", " | ".join(figures), "|\n|" + " --- |" * (len(figures) + 2))
        cells = ("" if figure is None else f"{figure:.1f}{unit}" for figure in figures.values())
        print(f"| {key} | {seats} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
