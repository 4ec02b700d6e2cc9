"""Asks a game for a table's points."""

from collections.abc import Iterable, Mapping

import msgspec

from toadstool.kernel.actions import CLOCK_ACTIONS
from toadstool.kernel.table import Table
from toadstool_games.gatherings.history import standings
from toadstool_games.gatherings.history.actions import Amount
from toadstool_games.gatherings.history.archive import Played
from toadstool_games.gatherings.history.roll import Points, Round
from toadstool_games.rooms import errors, guard, registry

# What any room does, whatever its game.
_NOT_MOVES = frozenset({"create", "join", "leave", "remove", "take_host", "close", "begin", *CLOCK_ACTIONS})


def by_seat(table: Table) -> dict[int, int] | None:
    """None if the game fails to score it, which is not the same as no points."""
    variant = registry.variant_of(table.rules)
    where = guard.Where("score", table.rules.version, table.room, table.seq)
    try:
        return {seat: guard.call(where, _amount, variant.score(table, seat)) for seat in table.seats.occupied}
    except errors.GameFault:
        return None


def _amount(points: float) -> int:
    """A log holds only whole numbers of a bounded size."""
    amount: int = msgspec.convert(round(points), Amount)
    return amount


def movers(version: str, actions: Iterable[tuple[int, str]]) -> frozenset[int]:
    """The seats that have made a move. `actions` are pairs of a seat and an action's type."""
    automatic = {action.__struct_config__.tag for action in registry.require_rules(version).automatic}
    return frozenset(seat for seat, kind in actions if kind not in _NOT_MOVES and kind not in automatic)


def scored_today(round: Round, played: Mapping[str, Played]) -> dict[str, Points]:
    seated = round.members_by_room()
    moved = {room: movers(round.rules, played[room].actions) for room in round.rooms if room in played}
    return {
        room: standings.awards(round, seated[room], points, moved)
        for room in moved
        if (points := by_seat(played[room].table)) is not None
    }
