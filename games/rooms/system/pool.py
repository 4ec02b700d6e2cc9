"""A bounded pool of processes for heavy pure work, so that it never holds up a live game."""

import hashlib
import multiprocessing
import pickle
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar, cast

from django.conf import settings

from toadstool_games.rooms.errors import Unavailable
from toadstool_games.rooms.system import database, pool_process
from toadstool_games.rooms.system.pool_queue import Client, FairQueue, Job

T = TypeVar("T")

JOBS_PER_PROCESS = 24  # running or waiting
PLACES = settings.SOLVER_PROCESSES * JOBS_PER_PROCESS
SERVER = Client("server")

# Routes and sockets set this to their caller, so that a game's own code need not pass it along.
client = ContextVar("client", default=SERVER)
# Called when a job ends. It may raise, so that a caller who has gone meanwhile gets no further.
after_job: ContextVar[Callable[[], None]] = ContextVar("after_job", default=lambda: None)
_can_queue = ContextVar("can_queue", default=False)


class MustQueue(BaseException):
    """The work belongs in the waiting line. Not an Exception, so that a game cannot catch it by mistake."""


class _Pool:
    def __init__(self, processes: int, niceness: int) -> None:
        self._processes = processes
        self._niceness = niceness
        self._queue = FairQueue(processes, processes * JOBS_PER_PROCESS)
        self._queue_changed = threading.Condition()
        self._lock = threading.Lock()
        self._executor: ProcessPoolExecutor | None = None
        self._is_stopped = False

    def run(self, key: bytes, function: Callable[..., T], arguments: tuple[Any, ...], seconds: float) -> T:
        own = Job(key, [client.get()])
        with self._queue_changed:
            job = self._queue.add(own)
            self._queue_changed.notify_all()
        if job is own:
            try:
                job.outcome.set_result(self._in_turn(job, function, arguments, seconds))
            except BaseException as error:
                job.outcome.set_exception(error)
            with self._queue_changed:
                self._queue.remove(job)
                self._queue_changed.notify_all()
        return cast(T, job.outcome.result())

    def stop(self) -> None:
        with self._queue_changed:
            self._is_stopped = True
            self._queue.waiting.clear()
            self._queue_changed.notify_all()
        if self._executor:
            self._discard(self._executor)

    def _in_turn(self, job: Job, function: Callable[..., T], arguments: tuple[Any, ...], seconds: float) -> T:
        asked = time.monotonic()
        with self._queue_changed:
            self._queue_changed.wait_for(lambda: job not in self._queue.waiting, seconds)
            waited = time.monotonic() - asked
            if self._is_stopped or job not in self._queue.running or waited >= seconds:
                raise _busy()
        executor = self._started()
        try:
            return executor.submit(pool_process.run_limited, function, arguments, seconds, waited).result()
        except BrokenProcessPool:
            self._discard(executor)
            raise Unavailable("busy", "The analysis was interrupted. Try again in a moment.") from None
        except Unavailable:
            if waited > seconds / 2:  # it spent most of its time waiting, so it is not too slow in itself
                raise _busy() from None
            raise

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


def run(
    function: Callable[..., T],
    *arguments: Any,
    seconds: float = 10,
    background: bool = False,
    key: str | None = None,
    queue: bool = True,
) -> T:
    """Call a pure, picklable, Django-free function. Raises Unavailable if the pool is full, or if `seconds`
    pass, waiting included. Calls that overlap are run once if they have the same arguments, or `key`.

    If a person is opening a game, that request is abandoned here, and done again from its start when its turn
    comes in the waiting line. With `queue=False` it goes ahead at once, as a hint does."""
    if queue and _can_queue.get():
        raise MustQueue
    database.release()
    digest = hashlib.sha256(pickle.dumps((function, key or arguments, seconds))).digest()
    result = (_background if background else _foreground).run(digest, function, arguments, seconds)
    after_job.get()()
    return result


@contextmanager
def or_queue() -> Iterator[None]:
    """In this block, `run` raises MustQueue instead of taking a process."""
    before = _can_queue.set(True)
    try:
        yield
    finally:
        _can_queue.reset(before)


def stop() -> None:
    """End the processes now, mid-job if need be: their work has no effects."""
    _foreground.stop()
    _background.stop()
    for process in multiprocessing.active_children():
        process.kill()


def _busy() -> Unavailable:
    return Unavailable("busy", "The server is busy with other analyses. Try again in a moment.")
