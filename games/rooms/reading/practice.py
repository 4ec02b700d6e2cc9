"""Which of a player's rooms are practice. Their first room of a deal counts for real, until they fork it,
play the deal elsewhere or are shown its solution. Every other room of that deal is practice."""

from collections.abc import Collection, Iterator
from typing import Any

from django.db.models import Case, OuterRef, Q, QuerySet, Subquery, When
from msgspec import Struct

from toadstool.kernel import log
from toadstool_games.rooms.models import Event, Player, Result, Seat, Sight

# These are not moves, and show nothing of a deal that its first room had not.
SEATING = ("create", "join", "leave", "remove", "take_host", "begin")


class Practice(Struct, frozen=True):
    since: dict[str, int]  # by room, in milliseconds since 1970

    def covers(self, result: Result) -> bool:
        """Whether this result was practice. What the player learnt after the ending does not count against
        it."""
        return self.since.get(result.room_id, result.at) < result.at

    def is_clean(self, result: Result) -> bool:
        return result.status == "won" and not result.helped and not self.covers(result)


def of(player: Player, room_ids: Collection[str] | None = None) -> Practice:
    """With `room_ids`, it tells only of those rooms."""
    sights = _sights().filter(person=player)
    if room_ids is not None:
        # Looked up by seat id, or the database may scan all of the player's sights.
        seats = Seat.objects.filter(room__in=room_ids)
        sights = _sights().filter(seat__in=[seat.id for seat in seats if seat.person_id == player.id])
    since, firsts = {}, {}
    for room, deal, again in sights.values_list("seat__room", "deal", "again"):
        if again:
            since[room] = 0
        else:
            firsts[deal] = room

    deals = Q() if room_ids is None else Q(deal__in=firsts)
    later = _sights().filter(deals, person=player, again=True)
    studies = player.studies.filter(deals).values_list("deal", "at")
    for deal, at in [*studies, *((sight.deal, at) for sight, at in _begun(later))]:
        if room := firsts.get(deal):
            since[room] = min(at, since.get(room, at))
    return Practice(since)


def learnt_in(room_id: str) -> list[tuple[Sight, int]]:
    """For each of this room's players, the time from which it turned their other rooms of the deal into
    practice, if it has."""
    sights = _sights().filter(seat__room=room_id)
    firsts = [(sight, sight.at) for sight in sights.filter(again=False)]
    return [*firsts, *_begun(sights.filter(again=True))]


def _sights() -> QuerySet[Any]:
    """Each says whether it is `again`: of a fork, or of a deal that its player had seen in another room."""
    alike = Sight.objects.filter(person=OuterRef("person"), deal=OuterRef("deal")).order_by("at", "seat_id")
    elsewhere = ~Q(seat__room=Subquery(alike.values("seat__room")[:1]))
    return Sight.objects.annotate(again=Case(When(Q(forked=True) | elsewhere, then=True), default=False))


def _begun(sights: QuerySet[Any]) -> Iterator[tuple[Sight, int]]:
    """When each sight began to reveal more than the deal itself: at once in a fork, and otherwise at the
    first move."""
    moves = Event.objects.filter(room=OuterRef("seat__room")).exclude(type__in=SEATING).order_by("seq")
    for sight in sights.annotate(first_move=Subquery(moves.values("line")[:1])):
        if sight.forked:
            yield sight, sight.at
        elif sight.first_move:
            yield sight, max(sight.at, log.to_milliseconds(log.from_line(sight.first_move).at))
