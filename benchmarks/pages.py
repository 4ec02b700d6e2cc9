"""Does ten times the data cost a page ten times the work? Plays ten real games, and copies their rows.

It uses SQLite, or an empty PostgreSQL database in DATABASE_URL, whose own CPU time is not counted.
"""

import argparse
import os
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial

import django

REQUESTS = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="on the server, at first")
    parser.add_argument("--own", type=int, default=500, help="of one player, at first")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(TOADSTOOL_DATA_DIR=folder, TOADSTOOL_RATE_LIMITS="off")
        os.environ["DJANGO_SETTINGS_MODULE"] = "toadstool_config.settings"
        django.setup()
        compare(options.games, options.own)


def compare(games: int, own: int) -> None:
    from django.contrib.auth.models import User
    from django.test import Client

    from tests.support import growth
    from toadstool_games.rooms.system import startup

    startup.prepare()
    (staff := Client()).force_login(User.objects.create_superuser("admin"))
    world, pages = growth.World(staff), [*growth.PLAYERS_PAGES, *growth.LOBBY, *growth.ADMIN_LISTS]

    def measure(page: str) -> str:
        first, *later = (cpu_milliseconds(partial(world.get, page)) for _ in range(1 + REQUESTS))
        return f"{world.cost(page)[1]:9,} {statistics.median(later):6.1f} ({first:4.0f})"

    columns = []
    for others, hers in [(games - own, own - growth.GAMES), (9 * games, 0), (0, 9 * own)]:
        world.add(others), world.add(hers, anns=True)
        columns.append([measure(page) for page in pages])
    print(
        "The database's work, and the median (and first) ms of CPU, with games on the server / the player's"
    )
    sizes = (games, own), (10 * games, own), (10 * games + 9 * own, 10 * own)
    print(" " * 48, *(f"{f'{every:,} / {hers:,}':>23}" for every, hers in sizes))
    for page, *row in zip(pages, *columns, strict=True):
        print(f"{page:48}", *row)


def cpu_milliseconds(request: Callable[[], object]) -> float:
    started = time.process_time()
    request()
    return 1000 * (time.process_time() - started)


if __name__ == "__main__":
    main()
