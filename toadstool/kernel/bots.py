"""What a bot that sits at a table is given, which is what a player in its seat could know."""

import hmac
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
    seed: str  # for a strategy that needs chance. In a game with secrets, no player can work it out.
    moves: Sequence[JsonObject] = ()  # that seat's legal moves, if the rules list them

    @classmethod
    def of(cls, table: Table, seat: int) -> "Outlook":
        setup = sealing.public_setup(table.rules, table.opening.setup)
        return cls(seat, table.view(seat), setup, _seed(table), table.legal_moves(seat))


def _seed(table: Table) -> str:
    """The last event's hash is public, so from that alone anybody could repeat a bot's secret choice."""
    if table.seal is None:
        return table.head
    return hmac.new(table.seal.key, f"bot {table.head}".encode(), "sha256").hexdigest()


# How a bot plays. It gives an action as JSON, or None to wait. It runs in another process, so it must be
# a pure function at the top level of a module that needs no Django.
Strategy = Callable[[Outlook], JsonObject | None]


def random_bot(outlook: Outlook) -> JsonObject | None:
    """A Strategy that picks one of the legal moves at random."""
    if not outlook.moves:
        return None
    dice = Dice.from_secret(f"{outlook.seed}/{outlook.seat}".encode())
    return outlook.moves[dice.choose(len(outlook.moves))]
