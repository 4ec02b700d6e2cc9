"""What a bot that sits at a table is given, which is what a player in its seat could know."""

from collections.abc import Callable, Sequence

import msgspec

from toadstool.kernel import sealing
from toadstool.kernel.chance import Dice
from toadstool.kernel.shapes import JsonObject
from toadstool.kernel.table import Table


class Outlook(msgspec.Struct, frozen=True):
    seat: int
    view: JsonObject  # that seat's own
    setup: JsonObject  # the part that event 0 shows to everybody
    seed: str  # for a strategy that needs chance: the log's head, so it knows nothing of the secret
    moves: Sequence[JsonObject] = ()  # that seat's legal moves, if the rules list them

    @classmethod
    def of(cls, table: Table, seat: int) -> "Outlook":
        setup = sealing.public_setup(table.rules, table.opening.setup)
        return cls(seat, table.view(seat), setup, table.head, table.legal_moves(seat))


# Gives an action as a client would send it, or None to let things be. It runs in another process, so it is
# a pure function at the top level of a module that needs no Django.
Strategy = Callable[[Outlook], JsonObject | None]


def random_bot(outlook: Outlook) -> JsonObject | None:
    """A Strategy for any rules that list their legal moves."""
    if not outlook.moves:
        return None
    dice = Dice.from_secret(f"{outlook.seed}/{outlook.seat}".encode())
    return outlook.moves[dice.choose(len(outlook.moves))]
