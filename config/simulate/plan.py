"""What was asked for. It is all that a worker process is told."""

from msgspec import Struct

from toadstool.rules import JsonObject

OWN_BOT, RANDOM_BOT = "own", "random"


class Arm(Struct, frozen=True):
    """One side of a comparison, or the only one."""

    options: JsonObject
    bots: tuple[str, ...]  # by seat: OWN_BOT, RANDOM_BOT or "module:function"


class Plan(Struct, frozen=True):
    game: str
    variant: str
    players: int
    games: int
    seed: int
    arms: tuple[Arm, ...]
    max_moves: int
    think_ms: int  # the mean time between two moves, on the game's clock
    step_seconds: float  # of real time, for one bot's choice and the move itself
