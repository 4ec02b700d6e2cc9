"""The thread that commits this process's submissions, a batch at a time."""

import logging
import queue
import threading
import time
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress

from django.db import connection

from toadstool.kernel.refusal import Refusal
from toadstool_games.rooms import guard
from toadstool_games.rooms.errors import GameFault, Unavailable
from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.pubsub import announce
from toadstool_games.rooms.reading import presence
from toadstool_games.rooms.system import database, metrics
from toadstool_games.rooms.system.postgresql import terms
from toadstool_games.rooms.writing import batch
from toadstool_games.rooms.writing.batch import Committed, NeedsRehearsal, Submission
from toadstool_games.rooms.writing.rehearsals import Rehearsals
from toadstool_games.rooms.writing.retry_queue import Job, RetryQueue

MAX_BATCH = 200
MAX_WAITING = 5000
STUCK_SECONDS = 30

logger = logging.getLogger("toadstool.writer")

_waiting: queue.SimpleQueue[Job] = queue.SimpleQueue()
_batches: deque[list[Job]] = deque()  # taken from those, and still to be settled; the first is in hand
_retries = RetryQueue()
_rehearsals = Rehearsals(_waiting.put)
_start_once = threading.Lock()
_busy_since: float | None = None


class _Locked(Exception):
    """Another transaction holds something that the batch needs. Nothing was saved."""


def enqueue(submission: Submission) -> Future[Committed]:
    if _start_once.acquire(blocking=False):
        _start()
        _rehearsals.start()
    if _waiting.qsize() >= MAX_WAITING:
        raise Unavailable("unavailable", "The server is overloaded. Try again in a moment.")
    future: Future[Committed] = Future()
    # A caller that hangs up cannot take its move back.
    future.set_running_or_notify_cancel()
    _waiting.put(Job(submission, future, time.monotonic()))
    return future


def is_stuck() -> bool:
    """No move is saved until this process is replaced."""
    since = _busy_since
    return since is not None and time.monotonic() - since > STUCK_SECONDS


def _start() -> None:
    threading.Thread(target=_run, name="writer", daemon=True).start()


def _run() -> None:
    """It keeps its connection, so moves never queue behind page loads for one."""
    global _busy_since
    terms.set_for_thread(terms.WRITER)
    with suppress(GameFault), guard.if_stranded(_replace_thread):
        while True:
            _settle_batches()
            if _retries.is_due():
                _batches.append(_retries.take(_free_among(_retries.rooms()), MAX_BATCH))
                _settle_batches()
                _retries.rest()
            _busy_since = None
            _batches.append(_next_jobs())
            _busy_since = time.monotonic()


def _replace_thread(fault: GameFault) -> None:
    """The writer is blocked in a game's code, and its transaction has been rolled back."""
    _batches.extendleft(reversed(_after_fault(_batches.popleft(), fault)))
    _start()


def _next_jobs() -> list[Job]:
    jobs = []
    with suppress(queue.Empty):
        jobs.append(_waiting.get(timeout=_retries.seconds_until_due()))
        while len(jobs) < MAX_BATCH and not _waiting.empty():
            jobs.append(_waiting.get())
    return jobs


def _settle_batches() -> None:
    while _batches:
        _batches[0] = _retries.let_pass(_batches[0])
        again = _settle(_batches[0])
        _batches.popleft()
        _batches.extendleft(reversed(again))


def _settle(jobs: list[Job]) -> list[list[Job]]:
    """Answer each job, set it aside, or give it back in a smaller batch to try again. Never raises: one
    room's trouble must cost no other its move."""
    if not jobs:
        return []
    try:
        outcomes = _commit([job.submission for job in jobs])
    except _Locked:
        return _around_lock(jobs)
    except GameFault as fault:
        return _after_fault(jobs, fault)
    except Exception:
        if len(jobs) > 1:
            return [[job] for job in jobs]
        logger.exception("An action failed", extra={"room": jobs[0].submission.room})
        jobs[0].refuse(Unavailable("server_fault", "The server could not apply that action."))
    else:
        _answer(jobs, outcomes)
    return []


def _after_fault(jobs: list[Job], fault: GameFault) -> list[list[Job]]:
    suspects = [job for job in jobs if fault.room in (None, job.submission.room)] or jobs
    others = [job for job in jobs if job not in suspects]
    if len(suspects) > 1:
        return [others, *([job] for job in suspects)]
    suspects[0].refuse(fault)
    return [others]


def _around_lock(jobs: list[Job]) -> list[list[Job]]:
    rooms = {job.submission.room for job in jobs}
    free = _free_among(rooms) if len(rooms) > 1 else set()
    _retries.add([job for job in jobs if job.submission.room not in free])
    # If all are free, the lock was on something else, and only trying each room shows which needs it.
    groups = [{room} for room in rooms] if free == rooms else [free]
    return [[job for job in jobs if job.submission.room in group] for group in groups]


def _free_among(rooms: set[str]) -> set[str]:
    try:
        return rooms - batch.held_elsewhere(rooms)
    except database.FAILURES:
        return rooms  # to be refused, or saved on a new connection


def _commit(submissions: Sequence[Submission]) -> Sequence[Committed | Refusal]:
    was_connected = connection.connection is not None
    started = time.monotonic()
    try:
        outcomes = batch.commit(submissions)
    except database.FAILURES as error:
        if database.is_lock_timeout(error):
            raise _Locked from error
        refusal = database.unavailable(error)
        # The connection may have died while it was idle. A second try is safe, as a repeat appends nothing.
        if was_connected and connection.connection is None:
            return _commit(submissions)
        return [Unavailable(refusal.code, refusal.detail) for _ in submissions]
    metrics.COMMIT_SECONDS.observe(time.monotonic() - started)
    return outcomes


def _answer(jobs: Sequence[Job], outcomes: Sequence[Committed | Refusal]) -> None:
    publish([outcome for outcome in outcomes if isinstance(outcome, Committed)])
    for job, outcome in zip(jobs, outcomes, strict=True):
        if isinstance(outcome, Committed):
            if outcome.appended and not (job.submission.by_bot or job.submission.by_timer):
                presence.register.acted(job.submission.room, [outcome.seat])
            job.future.set_result(outcome)
        elif isinstance(outcome, NeedsRehearsal):
            _rehearsals.add(job, outcome.rehearse)
        else:
            job.refuse(outcome)


def publish(commits: Sequence[Committed]) -> None:
    appended = [table for committed in commits for table, _ in committed.appended]
    for table in appended:
        tables.remember(table)
    metrics.EVENTS.inc(len(appended))
    try:
        announce.events([each for committed in commits for each in committed.deliveries])
    except Exception:
        # The events are safe, and sockets will get them from the log.
        logger.exception("Committed events could not be announced")
