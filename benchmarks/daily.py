"""Do a daily's figures cost more to read as its games pile up? Plays real games, then copies them.

python -m benchmarks.daily
"""

import argparse
import statistics
import tempfile
import time
from contextlib import closing
from random import Random

from benchmarks.new_game import cpu_seconds
from tests.spilled.support import play
from tests.support.bot import Bot, ok
from tests.support.server import Server

REAL_GAMES = 50
REQUESTS = 101

# Each copy has ids of its own, no team, and nobody in its seat. Its verdict is added up afresh.
COPY_GAMES = """
from django.db import connection
from toadstool_games.rooms.models import Listing, Result, Room, Seat, Sight
from toadstool_games.spilled.dealing import crowd
from toadstool_games.spilled.models import DailyFinish

crowd.recount()
for model in (Room, Listing, Seat, Result, Sight, DailyFinish):
    columns = [field.column for field in model._meta.concrete_fields]
    changed = {"room_id": "n || '-' || substr(room_id, 9)", "seat_id": "seat_id + n * 1000"}
    changed |= {"id": "n || '-' || substr(id, 9)" if model is Room else "id + n * 1000", "player_id": "NULL"}
    changed |= {"person_id": "NULL", "team_id": "NULL"}
    connection.cursor().execute(
        f"WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {COPIES}) "
        f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) "
        f"SELECT {', '.join(changed.get(column, column) for column in columns)} "
        f"FROM {model._meta.db_table}, copies"
    )
crowd.recount()
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    copies, dice = parser.parse_args().games // REAL_GAMES - 1, Random(0)
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Server(folder, TOADSTOOL_BACKGROUND_WORK="off")) as server,
    ):
        server.start()
        players = [server.guest() for _ in range(REAL_GAMES)]
        for player in players:
            play_at_random(player, dice)
        report(server, players[0])
        server.manage("shell", "-c", f"COPIES = {copies}\n{COPY_GAMES}")
        report(server, players[0])


def play_at_random(player: Bot, dice: Random) -> None:
    room = player.create("spilled", {"daily": True})
    state = room["state"]
    while state["status"] == "playing":
        state = play(player, room, [dice.choice(state["moves"])])


def report(server: Server, reader: Bot) -> None:
    while (crowd := ok(reader.get("spilled/daily/crowd")))["counting"]:
        pass
    for page in ("spilled/daily/crowd", "spilled/daily"):
        before, waited = cpu_seconds(server), median_milliseconds(reader, page)
        cpu = 1000 * (cpu_seconds(server) - before) / REQUESTS
        print(f"{page} with {crowd['players']:,} players: {waited:.1f} ms, {cpu:.1f} ms of CPU", flush=True)


def median_milliseconds(player: Bot, page: str) -> float:
    times = []
    for _ in range(REQUESTS):
        started = time.perf_counter()
        ok(player.get(page))
        times.append(time.perf_counter() - started)
    return statistics.median(times) * 1000


if __name__ == "__main__":
    main()
