"""What a bot that sits at a table is given, which is what a player in its seat could know."""

from collections.abc import Callable, Sequence

import msgspec

from toadstool.kernel import sealing
from toadstool.kernel.chance import Dice
from toadstool.kernel.shapes import JsonObject
from toadstool.kernel.table import Table


class Outlook(msgspec.Struct, frozen=True):
    """All that a Strategy is given. In a test, `room.outlook(seat)` makes one."""

    seat: int  # the bot's own
    view: JsonObject  # that seat's view
    setup: JsonObject  # the room's setup, without any sealed keys
    seed: str  # for a strategy that needs chance. It is the last event's hash, so it gives nothing away.
    moves: Sequence[JsonObject] = ()  # that seat's legal moves, if the rules list them

    @classmethod
    def of(cls, table: Table, seat: int) -> "Outlook":
        setup = sealing.public_setup(table.rules, table.opening.setup)
        return cls(seat, table.view(seat), setup, table.head, table.legal_moves(seat))


# How a bot plays. It gives an action as JSON, or None to wait. It runs in another process, so it must be
# a pure function at the top level of a module that needs no Django.
Strategy = Callable[[Outlook], JsonObject | None]


def random_bot(outlook: Outlook) -> JsonObject | None:
    """A Strategy that picks one of the legal moves at random."""
    if not outlook.moves:
        return None
    dice = Dice.from_secret(f"{outlook.seed}/{outlook.seat}".encode())
    return outlook.moves[dice.choose(len(outlook.moves))]
