"""Asks a room's bots for their moves.

The listing records the last event that they have seen, so what is due outlasts any worker. A bot's action
lands only directly after the event that it answers, so it lands once, however many workers try.
"""

import time

from django.db.models import F, Q

from toadstool.kernel.bots import Outlook, random_bot
from toadstool.kernel.refusal import Refusal
from toadstool.kernel.table import Table
from toadstool_games.rooms import guard, registry
from toadstool_games.rooms.bots import polls
from toadstool_games.rooms.errors import Unavailable, Unplayable
from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.models import Listing, Poll, Seat
from toadstool_games.rooms.system import clock, pool
from toadstool_games.rooms.system.database import marks, query
from toadstool_games.rooms.writing.submit import submit_for_bot

HEAD_START = 2000  # milliseconds in which a move is left to the worker that committed it
ROOMS_AT_ONCE = 100
REST_SECONDS = 60

# Rooms whose game is broken are still due a bot's move once it is fixed. Until then they are skipped for a
# while, so that they do not fill every sweep.
_resting: dict[str, float] = {}  # until when


def overdue() -> list[str]:
    """Rooms whose bots have not seen the latest event and that no worker seems to be serving."""
    unseen = Listing.objects.filter(bots_seen__lt=F("seq"))
    waiting = unseen.filter(Q(bots_seen=Listing.NOTHING_SEEN) | Q(updated__lt=clock.now() - HEAD_START))
    installed = [game.name for game in registry.games()]
    unserved = waiting.filter(game__in=installed).exclude(room__in=_rested())
    return list(unserved.values_list("room_id", flat=True)[:ROOMS_AT_ONCE])


def polls_due(until: int) -> list[tuple[int, str]]:
    """For the scheduler: when each crowd's time is up, and in which room."""
    installed = [game.name for game in registry.games()]
    closing = Poll.objects.filter(closes_at__lte=until, seat__room__game__in=installed)
    rows = closing.exclude(seat__room__in=_rested()).values_list("closes_at", "seat__room_id")
    return [(closes_at or 0, room_id) for closes_at, room_id in rows]


def _rested() -> list[str]:
    return [room_id for room_id, until in _resting.copy().items() if until > time.monotonic()]


def unseen_among(room_ids: list[str]) -> list[str]:
    """Those of these rooms whose bots have not seen the latest event. Plain SQL, as it follows commits."""
    sql = f"SELECT room_id FROM rooms_listing WHERE room_id IN ({marks(len(room_ids))}) AND bots_seen < seq"
    return [room_id for (room_id,) in query(sql, room_ids)]


def take_turn(room_id: str) -> bool:
    """Lets one bot act, and says whether one did. If this raises, the room stays due."""
    _resting.pop(room_id, None)
    try:
        return _take_turn(room_id)
    except Unplayable:
        _resting[room_id] = time.monotonic() + REST_SECONDS
        return False


def _take_turn(room_id: str) -> bool:
    if polls.settle(room_id):
        return True
    if not unseen_among([room_id]):
        return False
    table = tables.current(room_id)
    polls.follow(table)
    seats = Seat.objects.filter(room_id=room_id, player__bot=True, player__vote_seconds=None)
    bots = dict(seats.values_list("number", "player__credentials"))
    # Bots wait while no person is seated.
    if table.begun and set(table.seats.occupied) - bots.keys():
        for seat in sorted(bots.keys() & table.seats.occupied):
            if _acts(table, seat, bots[seat]):
                return True
    Listing.objects.filter(room_id=room_id, bots_seen__lt=table.seq).update(bots_seen=table.seq)
    return False


def _acts(table: Table, seat: int, credential: str) -> bool:
    variant = registry.variant_of(table.rules)
    strategy = variant.strategy(table)
    if strategy is None or variant.status(table) != "playing" or not variant.may_act(table, seat):
        return False
    where = guard.Where("a bot", table.rules.version, table.room, table.seq)
    try:
        outlook = Outlook.of(table, seat)
        action = random_bot(outlook) if strategy is random_bot else pool.run(strategy, outlook)
        if action is not None:
            submit_for_bot(table.room, credential, action, after=table.seq)
    except Unavailable as refusal:
        if refusal.code == "too_slow":  # a loop, or else a very busy server
            raise guard.report(where, refusal) from refusal
        raise
    except Exception as error:
        if isinstance(error, Refusal) and error.code in ("table_over", "too_late"):
            return False  # time is up
        if isinstance(error, Refusal) and tables.current(table.room).seq > table.seq:
            return True  # the table has moved on, and whoever moved it asks again
        # Asking again would only fail again, so the bot sits this event out.
        if not isinstance(error, Unplayable):  # which has been logged
            guard.report(where, error)
        return False
    return action is not None
