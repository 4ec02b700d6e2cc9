"""Does a server's memory level off as rooms pile up?

    python -m benchmarks.growth [--rooms 20000] [--checkout DIR]

Gatherings are the quickest way to make rooms: each round opens one for each of 200 people. One table of each
round is played to its end. It fails if the second half of the rooms adds more than a tenth to the worker's
memory. It uses SQLite, or the PostgreSQL and Redis in DATABASE_URL and REDIS_URL.
"""

import argparse
import tempfile
from collections.abc import Iterator
from contextlib import closing
from itertools import count
from pathlib import Path

import psutil

from benchmarks import checkouts
from benchmarks.gathering import spilled_moves
from benchmarks.server.contestants import CLASSIC_DEAL
from tests.support.bot import Bot, ok
from tests.support.server import Server

PEOPLE = 200
ROUNDS = 25  # of each gathering
READINGS = 10
MOST_GROWTH = 1.1
PLAN = {"game": "spilled", "options": {"puzzle": {"critters": CLASSIC_DEAL}}, "seat_absent": True}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rooms", type=int, default=20_000)
    parser.add_argument("--checkout", type=Path, help=checkouts.HELP)
    asked = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Server(folder, command=checkouts.command(asked.checkout))) as server,
    ):
        rounds, readings = gatherings(server.start()), []
        rounds_a_reading = max(1, asked.rooms // PEOPLE // READINGS)
        for _ in range(READINGS):
            rooms = max(next(rounds) for _ in range(rounds_a_reading))
            readings.append(megabytes(server))
            print(f"{rooms:7,} rooms: {readings[-1]:.0f} MB", flush=True)
    if readings[-1] > MOST_GROWTH * readings[READINGS // 2 - 1]:
        raise SystemExit("Memory has not levelled off.")


def megabytes(server: Server) -> float:
    """Of the process that serves, which in an earlier release had no supervisor."""
    first = psutil.Process(server.process.pid)
    return max([first, *first.children()], key=psutil.Process.num_threads).memory_info().rss / 2**20


def gatherings(server: Server) -> Iterator[int]:
    """Plays one round after another, and gives the number of rooms so far."""
    host, people = server.guest(), [server.guest() for _ in range(PEOPLE)]
    rooms = count(PEOPLE, PEOPLE)
    while True:
        made = ok(host.post("gatherings", {"title": "Assembly"}))
        path = f"gatherings/{made['id']}"
        for number, person in enumerate(people):
            ok(person.post("gatherings/join", {"code": made["code"], "name": f"Pupil {number}"}))
        for round, player in enumerate(people[:ROUNDS], start=1):
            ok(host.post(f"{path}/rounds", PLAN | {"round": round}))
            play(player, ok(player.get(path))["room"])
            yield next(rooms)
        ok(host.post(f"{path}/close"))


def play(player: Bot, room: str) -> None:
    with player.socket(room) as socket:
        while actions := spilled_moves(player.state(room), 0):
            reply = socket.act(actions[0])
            assert reply["type"] == "ack", reply


if __name__ == "__main__":
    main()
