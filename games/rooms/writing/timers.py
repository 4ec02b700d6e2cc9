"""Acts in the rooms whose time is up.

A listing's `due` is derived in the same transaction as its events. The writer decides under the room's lock
whether time is really up, so each deadline gets one event, however many workers ask.
"""

from concurrent.futures import Future
from functools import partial

from toadstool.kernel.actions import TimeUp
from toadstool.kernel.refusal import Refusal
from toadstool.kernel.table import Table
from toadstool_games.rooms import errors, gathering_hooks, registry
from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.models import Listing, Seat
from toadstool_games.rooms.system import clock, database, outages, scheduler
from toadstool_games.rooms.system.database import query
from toadstool_games.rooms.writing import writer
from toadstool_games.rooms.writing.batch import Committed, Submission

ROOMS_AT_ONCE = 1000
REST = 60_000  # milliseconds before a room that could not be served is tried again
GRACE = 30_000  # after an outage, for rules whose clock cannot be put back
# After an outage, rooms that are due this soon get their time back at once, and others at their next event.
SOON = 3_600_000

# Refusals that only say that another worker, or a player, was quicker.
_OVERTAKEN = ("too_early", "stale", "game_over", "closed")

_refused_after: dict[str, int] = {}  # by room: the event after which the writer has refused to act


def due(until: int) -> list[tuple[int, str]]:
    now = clock.now()
    has_timers = bool(query("SELECT 1 FROM rooms_listing WHERE due IS NOT NULL LIMIT 1"))
    if outages.beat(now, has_timers=has_timers or gathering_hooks.current.has_time_limits()):
        for (room_id,) in query("SELECT room_id FROM rooms_listing WHERE due <= %s", [now + SOON]):
            schedule.start(room_id)
    sql = "SELECT due, room_id FROM rooms_listing WHERE due <= %s ORDER BY due LIMIT %s"
    return [(at, room_id) for at, room_id in query(sql, [until, ROOMS_AT_ONCE])] if has_timers else []


def run(room_id: str) -> Future[Committed] | None:
    """It does not wait for the writer, so that many rooms can share a commit."""
    listed = Listing.objects.filter(room=room_id, due__isnull=False).values_list("seq", flat=True).first()
    if listed is None:
        return None
    if _refused_after.pop(room_id, None) == listed:
        _put_off(room_id, listed, clock.now() + REST)
        return None
    try:
        table = tables.current(room_id)
        submission = _time_up(table) if table.deadline is not None else _timed_action(table)
    except errors.Unavailable:
        raise
    except Refusal as refusal:  # as from a game that is broken, changed or not installed
        if refusal.code not in _OVERTAKEN:
            _put_off(room_id, listed, clock.now() + REST)
        return None
    if submission is None:
        return None
    database.release()
    committed = writer.enqueue(submission)
    committed.add_done_callback(partial(_note_refusal, table))
    return committed


schedule = scheduler.Schedule("timers", due, run)


def _time_up(table: Table) -> Submission:
    return Submission(table.room, "", TimeUp(), for_seat=0, by_timer=True)


def _timed_action(table: Table) -> Submission | None:
    variant, now = registry.variant_of(table.rules), clock.now()
    timed = variant.timed_action(table)
    people = Seat.objects.filter(room=table.room, present=True, player__bot=False)
    held = set(people.values_list("number", flat=True))
    seat = next((seat for seat in timed.seats if seat in held), None) if timed else None
    if timed is None or seat is None:
        _put_off(table.room, table.seq, None)
        return None
    if (at := max(timed.at, outages.latest(now).until + GRACE)) > now:
        _put_off(table.room, table.seq, at)
        return None
    action = timed.action
    if isinstance(action, variant.answered):
        action = variant.answer(table, seat, action)
    action_id = f"timer-{table.head[:24]}"
    return Submission(table.room, "", action, action_id, after=table.seq, for_seat=seat, by_timer=True)


def _note_refusal(table: Table, committed: Future[Committed]) -> None:
    """On the writer's thread, so the next attempt does the writing."""
    refusal = committed.exception()
    if isinstance(refusal, errors.Unavailable) and refusal.code != "server_fault":
        return
    if isinstance(refusal, Refusal) and refusal.code not in _OVERTAKEN:
        _refused_after[table.room] = table.seq


def _put_off(room_id: str, seq: int, until: int | None) -> None:
    """Unless the room has moved on, which has set its timer afresh."""
    Listing.objects.filter(room=room_id, seq=seq).update(due=until)
