"""What a bot that sits at a table is given, which is what a player in its seat could know."""

from collections.abc import Callable

import msgspec

from toadstool.kernel import sealing
from toadstool.kernel.rules import Action
from toadstool.kernel.shapes import JsonObject
from toadstool.kernel.table import Table


class Outlook(msgspec.Struct, frozen=True):
    seat: int
    view: JsonObject  # that seat's own
    setup: JsonObject  # the part that event 0 shows to everybody
    seed: str  # for a strategy that needs chance: the log's head, so it knows nothing of the secret

    @classmethod
    def of(cls, table: Table, seat: int) -> "Outlook":
        return cls(seat, table.view(seat), sealing.public_setup(table.rules, table.opening.setup), table.head)


# Gives an action as a client would send it, or None to let things be. It runs in another process, so it is
# a pure function at the top level of a module that needs no Django.
Strategy = Callable[[Outlook], JsonObject | None]


class Proposal(msgspec.Struct, frozen=True):
    """A move that spectators can vote for, when the host has given them a seat."""

    label: str  # a few words, such as "Frog to Beach"
    action: Action
