"""The thread that commits this process's submissions, a batch at a time."""

import logging
import queue
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future

from django.db import connection

from games.kernel.refusal import Refusal
from games.rooms.errors import Unavailable
from games.rooms.logs import tables
from games.rooms.news import announce
from games.rooms.reading import presence
from games.rooms.system import database, metrics
from games.rooms.writing import batch
from games.rooms.writing.batch import Receipt, Submission

MAX_BATCH = 200
MAX_WAITING = 5000

logger = logging.getLogger("toadstool.writer")

_waiting: queue.SimpleQueue[tuple[Submission, Future[Receipt]]] = queue.SimpleQueue()
_start_once = threading.Lock()


def enqueue(submission: Submission) -> Future[Receipt]:
    if _start_once.acquire(blocking=False):
        threading.Thread(target=_run, name="writer", daemon=True).start()
    if _waiting.qsize() >= MAX_WAITING:
        raise Unavailable("unavailable", "The server is overloaded. Try again in a moment.")
    future: Future[Receipt] = Future()
    # A caller that hangs up cannot take its move back.
    future.set_running_or_notify_cancel()
    _waiting.put((submission, future))
    return future


def _run() -> None:
    while True:
        jobs = [_waiting.get()]
        while len(jobs) < MAX_BATCH and not _waiting.empty():
            jobs.append(_waiting.get())
        started = time.monotonic()
        outcomes = _commit_apart_if_faulty([submission for submission, _ in jobs])
        metrics.COMMIT_SECONDS.observe(time.monotonic() - started)
        publish([outcome for outcome in outcomes if isinstance(outcome, Receipt)])
        for (submission, future), outcome in zip(jobs, outcomes, strict=True):
            if isinstance(outcome, Receipt):
                if outcome.appended and not submission.by_bot:
                    presence.register.acted(submission.room, [outcome.seat])
                future.set_result(outcome)
            else:
                metrics.REFUSALS.labels(outcome.code).inc()
                future.set_exception(outcome)


def _commit_apart_if_faulty(submissions: Sequence[Submission]) -> Sequence[Receipt | Refusal]:
    """Never raises: a fault in one game must cost no other room its move, nor end this thread."""
    try:
        return _commit(submissions)
    except Exception:
        if len(submissions) > 1:
            return [outcome for each in submissions for outcome in _commit_apart_if_faulty([each])]
        logger.exception("An action failed", extra={"room": submissions[0].room})
        return [Unavailable("server_fault", "The server could not apply that action.")]


def _commit(submissions: Sequence[Submission]) -> Sequence[Receipt | Refusal]:
    was_connected = connection.connection is not None
    try:
        if not was_connected:
            _connect()
        return batch.commit(submissions)
    except database.FAILURES as error:
        refusal = database.unavailable(error)
        # The connection may have died while it was idle. A second try is safe, as a repeat appends nothing.
        if was_connected and connection.connection is None:
            return _commit(submissions)
        return [Unavailable(refusal.code, refusal.detail) for _ in submissions]


def _connect() -> None:
    """The writer keeps its connection, so moves never queue behind page loads for one."""
    if connection.vendor == "postgresql":
        # A frozen worker must not hold its rooms' locks for ever, nor a setting weaken the commit.
        database.query("SET idle_in_transaction_session_timeout = '20s'; SET lock_timeout = '10s'")
        if database.query("SHOW synchronous_commit") == [("off",)]:
            database.query("SET synchronous_commit = on")


def publish(receipts: Sequence[Receipt]) -> None:
    appended = [(event, table) for receipt in receipts for table, event in receipt.appended]
    for _, table in appended:
        tables.remember(table)
    metrics.EVENTS.inc(len(appended))
    try:
        announce.events(appended)
    except Exception:
        # The events are safe, and sockets will get them from the log.
        logger.exception("Committed events could not be announced")
