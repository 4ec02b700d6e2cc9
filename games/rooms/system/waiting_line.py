"""Where requests for new games wait while there is dealing to do.

A waiting request holds no thread, and has no time limit. The line uses all of the pool's processes but one,
so however long it is, a hint or a gathering's round can begin at once.
"""

import contextvars
import secrets
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from django.conf import settings

from toadstool_games.rooms.errors import Unavailable
from toadstool_games.rooms.system import database, pool
from toadstool_games.rooms.system.pool_queue import Client, FairQueue, Job

MAX_LENGTH = 300

_CLIENT = Client("waiting line")  # to the pool, everyone in the line is one client


class Stopping(Unavailable):
    def __init__(self) -> None:
        super().__init__("unavailable", "The server is restarting. Try again in a moment.")


class WaitingLine:
    def __init__(self, threads: int, max_length: int) -> None:
        self._queue = FairQueue(threads, max_length)
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix="waiting-line")
        self._unstarted: dict[Job, Callable[[], Any]] = {}
        self._lock = threading.Lock()
        self._is_stopped = False

    def join(self, work: Callable[[], Any]) -> Job:
        """The job's `outcome` will be that of the work, or Unavailable if the line is full or stops."""
        job = Job(secrets.token_bytes(), [pool.client.get()])
        with self._lock:
            self._unstarted[job] = partial(contextvars.copy_context().run, _as_the_line, work)
            self._queue.add(job)
        self._advance()
        return job

    def leave(self, job: Job, reason: Exception) -> None:
        """A job that is being served already is left alone."""
        with self._lock:
            if self._unstarted.pop(job, None) is None:
                return
            self._queue.remove(job)
        job.outcome.set_exception(reason)
        self._advance()

    def places(self) -> dict[Job, int]:
        """Counted from 1, which is being served."""
        with self._lock:
            return {job: place for place, job in enumerate(self._queue.in_order(), start=1)}

    def stop(self) -> None:
        self._is_stopped = True
        self._advance()

    def _advance(self) -> None:
        with self._lock:
            if self._is_stopped:
                self._queue.waiting.clear()
            for job in self._queue.running:
                if work := self._unstarted.pop(job, None):
                    self._threads.submit(self._serve, job, work)
            dropped = self._unstarted.keys() - self._queue.waiting
            for job in dropped:
                del self._unstarted[job]
        for job in dropped:
            full = Unavailable("busy", "Too many people are waiting for a new game. Try again in a minute.")
            job.outcome.set_exception(Stopping() if self._is_stopped else full)

    def _serve(self, job: Job, work: Callable[[], Any]) -> None:
        try:
            job.outcome.set_result(work())
        except BaseException as error:
            was_cut_short = self._is_stopped and isinstance(error, Unavailable)
            job.outcome.set_exception(Stopping() if was_cut_short else error)
        with self._lock:
            self._queue.remove(job)
        self._advance()


def _as_the_line(work: Callable[[], Any]) -> Any:
    pool.client.set(_CLIENT)
    return database.guarded(work)


line = WaitingLine(max(1, settings.SOLVER_PROCESSES - 1), MAX_LENGTH)
