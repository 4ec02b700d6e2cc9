"""When bots are asked: straight after a commit here, and by a sweep for what any worker has left undone."""

import logging
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.conf import settings

from toadstool_games.rooms import registry
from toadstool_games.rooms.bots import playing
from toadstool_games.rooms.errors import Unavailable
from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.pubsub import announce
from toadstool_games.rooms.pubsub.notices import Delivery, Notice
from toadstool_games.rooms.system import database, pool, scheduler, tasks
from toadstool_games.rooms.system.pool_queue import Client

SWEEP_SECONDS = 1

logger = logging.getLogger("toadstool.bots")

# Few enough to leave most places in the pool for hints and audits.
_threads = ThreadPoolExecutor(settings.SOLVER_PROCESSES, thread_name_prefix="bots")
_lock = threading.Lock()
_asked_again: dict[str, bool] = {}  # for each room that is queued or being served


def start() -> None:
    announce.listen(_after_commit)
    tasks.every(SWEEP_SECONDS, _sweep)
    scheduler.add(scheduler.Schedule("polls", playing.polls_due, wake))


def stop() -> None:
    """Stops serving bots. The rooms that were queued are still due in the database, so the next worker serves
    them."""
    _threads.shutdown(wait=False, cancel_futures=True)


def _after_commit(notices: Sequence[Notice]) -> None:
    moved = map(tables.cached, {notice.room for notice in notices if isinstance(notice, Delivery)})
    if rooms := [table.room for table in moved if table and registry.variant_of(table.rules).strategy(table)]:
        with suppress(RuntimeError):  # stopped
            _threads.submit(_wake_those_with_bots, rooms)


def _wake_those_with_bots(room_ids: list[str]) -> None:
    with suppress(Unavailable):  # the sweep comes back to them
        for room_id in database.guarded(playing.unseen_among, room_ids):
            wake(room_id)


async def _sweep() -> None:
    for room_id in await database.in_thread(playing.overdue):
        wake(room_id)


def wake(room_id: str) -> None:
    with _lock:
        busy = _asked_again[room_id] = room_id in _asked_again
    if not busy:
        with suppress(RuntimeError):  # stopped
            _threads.submit(_serve, room_id)


def _serve(room_id: str) -> None:
    """One move, and then to the back of the queue, so that rooms take turns."""
    pool.client.set(Client("bots", room_id))
    try:
        database.guarded(playing.take_turn, room_id)
    except Unavailable:
        pass  # the sweep comes back to it
    except Exception:
        logger.exception("A room's bots could not be asked", extra={"room": room_id})
    with _lock:
        again = _asked_again.pop(room_id)
    if again:
        wake(room_id)
