"""A bounded pool of processes for heavy pure work, so that it never holds up a live game."""

import multiprocessing
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from django.conf import settings

from games.rooms.errors import Unavailable
from games.rooms.system import database, pool_process

T = TypeVar("T")

JOBS_PER_PROCESS = 8  # running or waiting
PLACES = settings.SOLVER_PROCESSES * JOBS_PER_PROCESS


class _Pool:
    def __init__(self, processes: int, niceness: int) -> None:
        self._processes = processes
        self._niceness = niceness
        self._places = threading.BoundedSemaphore(processes * JOBS_PER_PROCESS)
        self._lock = threading.Lock()
        self._executor: ProcessPoolExecutor | None = None

    def run(self, function: Callable[..., T], arguments: tuple[Any, ...], seconds: float) -> T:
        if not self._places.acquire(blocking=False):
            raise Unavailable("busy", "The server is busy with other analyses. Try again in a moment.")
        executor = self._started()
        try:
            return executor.submit(pool_process.run_limited, function, arguments, seconds).result()
        except BrokenProcessPool:
            self._discard(executor)
            raise Unavailable("busy", "The analysis was interrupted. Try again in a moment.") from None
        finally:
            self._places.release()

    def stop(self) -> None:
        if self._executor:
            self._discard(self._executor)

    def _started(self) -> ProcessPoolExecutor:
        with self._lock:
            # Forking a process that has threads and open sockets is not safe.
            self._executor = self._executor or ProcessPoolExecutor(
                self._processes, multiprocessing.get_context("spawn"), pool_process.begin, (self._niceness,)
            )
            return self._executor

    def _discard(self, executor: ProcessPoolExecutor) -> None:
        with self._lock:
            if self._executor is executor:
                self._executor = None
        executor.shutdown(wait=False, cancel_futures=True)


_foreground = _Pool(settings.SOLVER_PROCESSES, niceness=5)
_background = _Pool(1, niceness=19)


def run(function: Callable[..., T], *arguments: Any, seconds: float = 10, background: bool = False) -> T:
    """Call a picklable, Django-free function. Raises Unavailable if the pool is full or time runs out."""
    database.release()
    return (_background if background else _foreground).run(function, arguments, seconds)


def stop() -> None:
    """End the processes now, mid-job if need be: their work has no effects."""
    _foreground.stop()
    _background.stop()
    for process in multiprocessing.active_children():
        process.kill()
