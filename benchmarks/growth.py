"""Does a server slow down or swell as games pile up? Plays real games, then multiplies the rooms by ten.

It uses SQLite, or the PostgreSQL and Redis in DATABASE_URL and REDIS_URL.
"""

import argparse
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil

from tests.support.bot import Bot, ok
from tests.support.server import Server

GAMES_A_PLAYER = 50
ROUNDS = 5
REQUESTS = 101
PAGES = ["rooms?brief=true", "rooms?brief=true&game=festival", "featured", "me/rooms?brief=true"]

# Each copy has an id of its own, and is a little older than its original. Player 1's history stays as it is.
COPY_ROOMS = """
from django.db import connection
from games.rooms.models import Listing, Room, Seat

with connection.cursor() as cursor:
    for copy in range(1, 10):
        for model, key in [(Room, "id"), (Listing, "room_id"), (Seat, "room_id")]:
            table = model._meta.db_table
            columns = [field.column for field in model._meta.concrete_fields if not field.auto_created]
            changed = {name: f"'{copy}' || substr({name}, 3)" for name in (key, "team")}
            changed |= {"updated": f"updated - {copy}", "player_id": "NULLIF(player_id, 1)"}
            values = [changed.get(column, column) for column in columns]
            cursor.execute(
                f"INSERT INTO {table} ({', '.join(columns)}) SELECT {', '.join(values)} "
                f"FROM {table} WHERE length({key}) = 24"
            )
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory() as folder, closing(Server(folder)) as server:
        process = psutil.Process(server.start().process.pid)
        players = [server.guest() for _ in range(games // GAMES_A_PLAYER)]
        for number in range(ROUNDS):
            with ThreadPoolExecutor(4) as threads:
                list(threads.map(play_games, players[number::ROUNDS]))
            megabytes = process.memory_info().rss / 2**20
            print(f"{games * (number + 1) // ROUNDS:,} finished games: {megabytes:.0f} MB")

        before = [median_milliseconds(players[0], page) for page in PAGES]
        server.manage("shell", "-c", COPY_ROOMS)
        after = [median_milliseconds(players[0], page) for page in PAGES]
        for page, few, many in zip(PAGES, before, after, strict=True):
            print(f"{page}: {few:.1f} ms with {games:,} rooms, {many:.1f} ms with {games * 10:,}")


def play_games(player: Bot) -> None:
    for _ in range(GAMES_A_PLAYER):
        room = player.create("spilled", {"puzzle": {"critters": ["frog"] * 8}})
        with player.socket(room) as socket:
            for day in range(7):
                reply = socket.act({"type": "play", "turn": day, "critter": 0, "area": day % 3})
                assert reply["type"] == "ack", reply


def median_milliseconds(player: Bot, page: str) -> float:
    times = []
    for _ in range(REQUESTS):
        started = time.perf_counter()
        ok(player.get(page))
        times.append(time.perf_counter() - started)
    return statistics.median(times) * 1000


if __name__ == "__main__":
    main()
