"""Changes that a gathering or a team makes to its rooms, such as seating a player.

They are committed in the caller's own transaction, and do not go through the writer thread.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q

from toadstool.kernel.actions import Join, Leave, lists_close
from toadstool.kernel.match import too_late_to_join
from toadstool.kernel.refusal import Refusal
from toadstool.kernel.rules import Action, Close
from toadstool.kernel.table import Table
from toadstool_games.rooms import errors
from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.models import Listing, Room, Seat, new_code
from toadstool_games.rooms.pubsub import revisions
from toadstool_games.rooms.system import room_locks
from toadstool_games.rooms.writing import batch, writer
from toadstool_games.rooms.writing.batch import Committed, Submission


class Change(NamedTuple):
    table: Table  # as it stands, with its room held
    leaving: int | None
    coming: Seat | None  # not yet saved


def is_open(now: int) -> Q:
    """For rooms in which a move can still be made."""
    return Q(listing__playing=True) & Room.not_stopped(now)


def hold(room_ids: Collection[str]) -> None:
    room_locks.take(room_ids)


def reseat(changes: Sequence[Change]) -> list[int]:
    """The seats of those who come. After a Refusal, the caller must roll back."""
    submissions, numbers = [], []
    for table, leaving, coming in changes:
        if coming is not None and table.has_fixed_players:
            raise too_late_to_join()  # now, as the leaver could end the game and so let them in
        if leaving is not None:
            submissions.append(_for_seat(table, leaving, Leave()))
        if coming is not None:
            defaults = {"number": table.seats.issued, "alias": coming.alias}
            seat, _ = Seat.objects.get_or_create(defaults, room_id=table.room, player=coming.player)
            submissions.append(_for_seat(table, seat.number, Join()))
            numbers.append(seat.number)
    for outcome in _commit(submissions):
        if isinstance(outcome, Refusal):
            raise outcome
    with_bots = Listing.objects.filter(room__in=[change.table.room for change in changes], bots_seen=None)
    with_bots.filter(room__seats__player__bot=True).update(bots_seen=Listing.NOTHING_SEEN)
    return numbers


def act(table: Table, seat: int, action: Action) -> None:
    """After a Refusal, the caller must roll back."""
    [outcome] = _commit([_for_seat(table, seat, action)])
    if isinstance(outcome, Refusal):
        raise outcome


def set_deadline(room_ids: Collection[str], ends_at: int | None) -> None:
    hold(room_ids)
    Room.objects.filter(id__in=room_ids).update(ends_at=ends_at)


def stop(room_ids: Collection[str]) -> None:
    """No more moves. A room that has a secret is closed too, so that its log can be audited."""
    set_deadline(room_ids, Room.STOPPED)
    closings = []
    for room_id in Listing.objects.filter(room__in=room_ids, playing=True).values_list("room", flat=True):
        try:
            table = tables.current(room_id)
        except errors.Unplayable:
            continue
        if table.seats.host is not None and lists_close(table.rules):
            closings.append(_for_seat(table, table.seats.host, Close()))
    _commit(closings)


def set_alias(seats: Sequence[tuple[str, int]], alias: str) -> None:
    """`seats` are pairs of a room's id and a seat's number."""
    revisions.changed([room for room, _ in seats])
    for room, number in seats:
        Seat.objects.filter(room=room, number=number).update(alias=alias)


def _for_seat(table: Table, seat: int, action: Action) -> Submission:
    return Submission(table.room, "", action, None if isinstance(action, Join) else new_code(), for_seat=seat)


def _commit(submissions: Sequence[Submission]) -> list[Committed | Refusal]:
    outcomes = batch.commit(submissions) if submissions else []
    commits = [outcome for outcome in outcomes if isinstance(outcome, Committed)]
    transaction.on_commit(lambda: writer.publish(commits))
    return outcomes
