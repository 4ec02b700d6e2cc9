"""One timer for everything that is due at a time: deadlines, crowds' polls and gatherings' rounds.

What is due is in the database, under an index, so it outlasts any worker. Every worker runs this timer, and
each kind of work is written so that it happens once, however many of them try.
"""

import logging
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from toadstool_games.rooms.errors import Unavailable
from toadstool_games.rooms.system import clock, database

LOOK_AHEAD = 1000  # milliseconds. Work that another worker has scheduled is seen within so long.
FIRST_RETRY, LAST_RETRY = 250, 8000
THREADS = 4

logger = logging.getLogger("toadstool.scheduler")


class _Attempt(NamedTuple):
    due: int
    retry_at: int
    pause: int


class Schedule:
    """One kind of work, with threads of its own, so that a slow kind delays no other.

    `due(until)` gives the time and the key of all that is due by then. `run(key)` does the work, or gives a
    Future for it. If the same time is still due afterwards, it is tried again, less and less often.
    """

    def __init__(
        self,
        name: str,
        due: Callable[[int], Iterable[tuple[int, str]]],
        run: Callable[[str], Future[Any] | None],
    ) -> None:
        self._name, self._due, self._run = name, due, run
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix=name)
        self._attempts: dict[str, _Attempt] = {}
        self._lock = threading.Lock()
        self.running: set[str] = set()

    def start_due(self, now: int) -> int:
        """Starts what is due, and says when to look again."""
        look_at, attempts = now + LOOK_AHEAD, {}
        for due, key in self._due(look_at):
            earlier = self._attempts.get(key)
            attempt = earlier if earlier and earlier.due == due else _Attempt(due, due, FIRST_RETRY)
            if attempt.retry_at <= now:
                # If its last run is still ending, this is no attempt, and the next look is soon.
                started = self.start(key)
                pause = min(2 * attempt.pause, LAST_RETRY) if started else attempt.pause
                attempt = _Attempt(due, now + (attempt.pause if started else FIRST_RETRY), pause)
            attempts[key], look_at = attempt, min(look_at, attempt.retry_at)
        self._attempts = attempts
        return look_at

    def start(self, key: str) -> bool:
        """Now, unless it is running already."""
        with self._lock:
            if key in self.running or _stopped.is_set():
                return False
            self.running.add(key)
        with suppress(RuntimeError):  # the interpreter is shutting down
            self._threads.submit(self._work, key)
        return True

    def _work(self, key: str) -> None:
        pending = None
        try:
            pending = database.guarded(self._run, key)
        except Unavailable:
            pass  # it is still due
        except Exception:
            logger.exception("Scheduled work failed: %s %s", self._name, key)
        if pending is None:
            self._finish(key)
        else:
            pending.add_done_callback(partial(self._finish, key))

    def _finish(self, key: str, _: object = None) -> None:
        with self._lock:
            self.running.discard(key)


_schedules: list[Schedule] = []
_stopped, _woken = threading.Event(), threading.Event()
_sleeps_until: int | None = None  # None while it is looking


def add(schedule: Schedule) -> None:
    _schedules.append(schedule)


def start() -> None:
    threading.Thread(target=_keep_time, name="scheduler", daemon=True).start()


def stop() -> None:
    """What has not been started stays due, for another worker."""
    _stopped.set()
    _woken.set()


def is_busy() -> bool:
    return any(schedule.running for schedule in _schedules)


def expect(due: int) -> None:
    """Call it after committing something that is due then, in case the timer would sleep past it."""
    if due < (_sleeps_until or clock.now() + LOOK_AHEAD):
        _woken.set()


def _keep_time() -> None:
    global _sleeps_until
    while not _stopped.is_set():
        _sleeps_until = None
        _woken.clear()
        now = clock.now()
        _sleeps_until = until = min((_start_due(each, now) for each in _schedules), default=now + LOOK_AHEAD)
        # On a busy server, commits would otherwise keep it looking without a break.
        _stopped.wait(0.01)
        _woken.wait(min(until - clock.now(), LOOK_AHEAD) / 1000)


def _start_due(schedule: Schedule, now: int) -> int:
    try:
        return database.guarded(schedule.start_due, now)
    except Unavailable:
        pass  # already logged
    except Exception:
        logger.exception("The scheduler could not read what is due")
    return now + LOOK_AHEAD
