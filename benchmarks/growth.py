"""Does a server swell as games pile up? Plays real games, and watches its memory.

It uses SQLite, or the PostgreSQL and Redis in DATABASE_URL and REDIS_URL.
"""

import argparse
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.support.bot import Bot
from tests.support.server import Server

GAMES_A_PLAYER = 50
ROUNDS = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory() as folder, closing(Server(folder)) as server:
        process = server.start().worker
        players = [server.guest() for _ in range(games // GAMES_A_PLAYER)]
        for number in range(ROUNDS):
            with ThreadPoolExecutor(4) as threads:
                list(threads.map(play_games, players[number::ROUNDS]))
            megabytes = process.memory_info().rss / 2**20
            print(f"{games * (number + 1) // ROUNDS:,} finished games: {megabytes:.0f} MB")


def play_games(player: Bot) -> None:
    for _ in range(GAMES_A_PLAYER):
        room = player.create("spilled", {"puzzle": {"critters": ["frog"] * 8}})
        with player.socket(room) as socket:
            for day in range(7):
                reply = socket.act({"type": "play", "turn": day, "critter": 0, "area": day % 3})
                assert reply["type"] == "ack", reply


if __name__ == "__main__":
    main()
