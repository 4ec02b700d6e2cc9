"""A player's past games, from which a game works out records, stars and streaks.

    def add_wins(so_far: int, attempts: list[Attempt]) -> int:
        return so_far + sum(attempt.status == "won" for attempt in attempts)

    wins = results.fold(player, "acorns", add_wins, 0)

They are derived from the logs, so a game stores nothing. In a variant that names its `deal`, only a player's
first sight of a deal counts as such, and any other room of it is practice.
"""

from collections.abc import Collection

from msgspec import Struct
from msgspec.json import decode

from toadstool.rules import JsonObject
from toadstool.server.models import Player
from toadstool_games.rooms.models import Result, Sight
from toadstool_games.rooms.reading import history, practice
from toadstool_games.rooms.reading.history import Attempt, fold, in_play
from toadstool_games.rooms.writing.results import note_study

__all__ = ["Attempt", "Ending", "earlier_rooms", "endings", "fold", "in_play", "note_study", "practice_rooms"]


class Ending(Struct, frozen=True):
    """How a game ended for one seat. A seat has several if the game can be taken back and played on."""

    room: str
    seq: int
    status: str
    summary: JsonObject
    helped: bool
    first_sight: bool  # its player had not seen the deal elsewhere; false once they have been erased


def endings(seat_ids: Collection[int]) -> dict[int, list[Ending]]:
    """For comparing players: the endings of each of these seats that has any, oldest first."""
    return {seat_id: _endings(rows) for seat_id, rows in history.endings(seat_ids).items()}


def practice_rooms(player: Player, room_ids: Collection[str]) -> set[str]:
    """Those of the player's rooms whose deal they have also met elsewhere, as in a fork."""
    return set(practice.of(player, room_ids).since) if room_ids else set()


def earlier_rooms(attempt: Attempt) -> list[JsonObject]:
    """The summaries of the rooms, forks aside, where its player had met this attempt's deal. Oldest first."""
    sight = Sight.objects.filter(seat=attempt.seat_id).first()
    if sight is None:
        return []
    earlier = Sight.objects.filter(person=sight.person_id, deal=sight.deal, forked=False, at__lte=sight.at)
    summaries = earlier.order_by("at").values_list("seat__room__listing__summary", flat=True)
    return [decode(summary) for summary in summaries]


def _endings(rows: list[Result]) -> list[Ending]:
    person, room = rows[0].seat.person, rows[0].room_id
    practised = practice.of(person, [room]) if person else None
    first = [practised is not None and not practised.covers(row) for row in rows]
    return [
        Ending(room, row.seq, row.status, decode(row.summary), row.helped, first_sight)
        for row, first_sight in zip(rows, first, strict=True)
    ]
