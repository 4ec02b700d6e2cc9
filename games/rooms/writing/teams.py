"""A team is the rooms that Play again has led through. They share one invite."""

from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.kernel.refusal import Forbidden
from games.kernel.seats import no_seat
from games.rooms.models import Player, Room, Seat, new_code
from games.rooms.news import revisions
from games.rooms.system import room_locks, turns


def latest_room(room_id: str) -> Room:
    return Room.objects.get(team__in=_teams_of([room_id]), next_room__isnull=True)


def rooms_with(room_ids: Collection[str]) -> set[str]:
    """These rooms, and all others of their teams."""
    return set(Room.objects.filter(team__in=_teams_of(room_ids)).values_list("id", flat=True))


def lock(room_ids: Collection[str], also: Collection[str] = ()) -> set[str]:
    """Hold all rooms of these rooms' teams, and `also` those, until the transaction ends."""
    while True:
        with transaction.atomic():
            rooms = rooms_with(room_ids)
            held = set(room_locks.take({*rooms, *also}))
            if rooms_with(room_ids) == rooms:
                return held
            # Their last holder added a room. Taking it out of order could deadlock, so let all go first.
            transaction.set_rollback(True)


def invite_for(player: Player, room_id: str) -> str:
    """The team's invite, for one who has had a seat in this room and has not been shut out since."""
    # One query, so that a renewal cannot come between the two halves.
    seat = Seat.objects.filter(room_id=room_id, player=player).values_list("shut_out", "room__invite").first()
    if seat is None:
        raise no_seat()
    if seat[0]:
        raise shut_out()
    return seat[1]


def renew_invite(room_id: str) -> str:
    """Close every way in but a new invite. Only those seated here or in the latest room stay in the team."""
    invite = new_code()
    with turns.atomic(room_id):
        rooms = lock([room_id])
        seats = Seat.objects.filter(room__in=rooms, player__isnull=False, shut_out=False)
        staying = seats.filter(room__in=[room_id, latest_room(room_id).id], present=True)
        seats.exclude(player__in=staying.values("player")).update(shut_out=True)
        Room.objects.filter(id__in=rooms).update(invite=invite, open=False)
        revisions.changed(rooms)
    return invite


def add_seat(room_id: str, number: int, player_id: int, *, invited: bool) -> None:
    earlier = Seat.objects.filter(player_id=player_id, room__team__in=_teams_of([room_id]))
    walked_in_at = None if invited or earlier.exists() else timezone.now()
    Seat.objects.create(room_id=room_id, number=number, player_id=player_id, walked_in_at=walked_in_at)


def readmit(player_id: int, room_id: str) -> None:
    """For one who has shown the present invite."""
    seats = Seat.objects.filter(player_id=player_id, room__team__in=_teams_of([room_id]), shut_out=True)
    if seats.update(shut_out=False):
        # Out of id order, but the writer gives way long before that could be called a deadlock.
        revisions.changed(rooms_with([room_id]))


def shut_out() -> Forbidden:
    return Forbidden("shut_out", "This team has gone on without you. Ask a player for its new invite link.")


def _teams_of(room_ids: Collection[str]) -> QuerySet[Room, Any]:
    return Room.objects.filter(id__in=room_ids).values("team")
