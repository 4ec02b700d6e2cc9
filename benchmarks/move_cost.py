"""Where the CPU of one move goes, short of the database and the socket.

    python -m benchmarks.move_cost

It plays the games of `benchmarks.server` in one thread. Each line does all that the one above it does, and
more. The figures are the least of several runs, so they are a floor for a server.
"""

import gc
import os
import random
import tempfile
import time
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec

from benchmarks.server.contestants import CLASSIC_DEAL
from toadstool.kernel import table as kernel
from toadstool.kernel.actions import read_request
from toadstool.kernel.chance import Dice
from toadstool.kernel.table import Table
from toadstool.rules import Action, Context, to_json
from toadstool_config import throwaway
from toadstool_games.spilled.engine.cards import Deal, Location, Puzzle
from toadstool_games.spilled.engine.rules import RULES
from toadstool_games.spilled.engine.setup import Setup
from toadstool_games.spilled.files.pack_file import parse_pack

GAMES = 50
MOVES_A_GAME = 48
RUNS = 5
SECRET = bytes(32)
LOCATIONS = Location("beach", 20), Location("canyon", 21), Location("jungle", 999)
CARDS = parse_pack((files("toadstool_games.spilled") / "content/classic.json").read_bytes()).cards

Mover = Callable[[Table, Action], Table]


def rules_alone(table: Table, action: Any) -> Table:
    state, facts = RULES.step(table.state, action, Context(0, 1, table.seats, Dice.from_secret(SECRET)))
    msgspec.json.encode([facts, RULES.view(state, table.seats)])
    return msgspec.structs.replace(table, state=state)


def logged(table: Table, action: Action) -> Table:
    from toadstool_games.rooms.pubsub.notices import delivery

    table, event = kernel.decide(table, 0, action, action_id="move", secret=SECRET, at=1)
    delivery(event, table)
    return table


def checked(table: Table, action: Action) -> Table:
    from toadstool_games.rooms.writing import moves

    return moves.decide(table, 0, action, action_id="move", secret=SECRET, at=1).appended[-1][0]


def new_table(chance: random.Random) -> Table:
    puzzle = Puzzle(tuple(chance.sample(CLASSIC_DEAL, len(CLASSIC_DEAL))), LOCATIONS)
    setup = to_json(Setup(Deal.of(puzzle, CARDS), "turns", plays_on=True))
    return kernel.create("room", RULES, setup, secret=SECRET, at=1)[0]


def next_action(table: Table, chance: random.Random) -> Action:
    """A legal move, or when the week is over, another try from day 1."""
    move = chance.choice(table.state.board.legal_moves() or [None])
    if move is None:
        request: dict[str, Any] = {"type": "rewind", "day": 1}
    else:
        request = (
            {"type": "wait"} if move == "wait" else {"type": "play", "critter": move[0], "area": move[1]}
        )
    return read_request(RULES, request | {"turn": table.state.turn})


def milliseconds_a_move(mover: Mover, chance: random.Random) -> float:
    from toadstool_games.rooms.guard import guarded_table

    tables, seconds = [new_table(chance) for _ in range(GAMES)], 0.0
    if mover is checked:
        tables = list(map(guarded_table, tables))
    for _ in range(MOVES_A_GAME):
        actions = [next_action(table, chance) for table in tables]
        started = time.process_time()
        tables = list(map(mover, tables, actions))
        seconds += time.process_time() - started
    return 1000 * seconds / (GAMES * MOVES_A_GAME)


def measure() -> None:
    gc.freeze()
    gc.set_threshold(25_000)  # as a worker does
    movers = {
        "The rules' step and view, as JSON": rules_alone,
        "With the hashed event and the frame": logged,
        "With the checks, the time limits and the listing": checked,
    }
    chance = random.Random(1)
    runs = [[milliseconds_a_move(mover, chance) for mover in movers.values()] for _ in range(RUNS)]
    for name, figures in zip(movers, zip(*runs, strict=True), strict=True):
        print(f"{min(figures):.2f} ms  {name}")


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "toadstool_config.settings"
    with tempfile.TemporaryDirectory() as folder:
        throwaway.set_up_django(Path(folder))  # the server's own modules can be imported only after this
        measure()


if __name__ == "__main__":
    main()
