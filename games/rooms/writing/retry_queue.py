"""Where a room's moves wait while somebody else holds its lock, so that other rooms' moves can pass."""

import time
from collections.abc import Collection, Iterable
from concurrent.futures import Future
from typing import NamedTuple

from toadstool.kernel.refusal import Refusal
from toadstool_games.rooms import errors
from toadstool_games.rooms.system import metrics
from toadstool_games.rooms.writing.batch import Committed, Submission

RETRY_SECONDS = 0.05
PATIENCE_SECONDS = 10
BOTS_PATIENCE_SECONDS = 0.5  # its thread serves other rooms too, and it will be asked again
MAX_FOR_A_ROOM = 200


class Job(NamedTuple):
    submission: Submission
    future: Future[Committed]
    queued_at: float

    def is_overdue(self, now: float) -> bool:
        is_bots_move = self.submission.after is not None
        return now - self.queued_at > (BOTS_PATIENCE_SECONDS if is_bots_move else PATIENCE_SECONDS)

    def refuse(self, refusal: Refusal) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        self.future.set_exception(refusal)


class RetryQueue:
    """Each room's jobs keep their order. Only the writer's thread uses it."""

    def __init__(self) -> None:
        self._jobs: dict[str, list[Job]] = {}
        self._due_at = 0.0

    def rooms(self) -> set[str]:
        return set(self._jobs)

    def add(self, jobs: Iterable[Job]) -> None:
        for job in jobs:
            waiting = self._jobs.setdefault(job.submission.room, [])
            if len(waiting) < MAX_FOR_A_ROOM:
                waiting.append(job)
            else:
                job.refuse(errors.held_up())

    def let_pass(self, jobs: list[Job]) -> list[Job]:
        """Returns the jobs that may go ahead. A job whose room already has some waiting here is queued behind
        them."""
        if not self._jobs:
            return jobs
        self.add(job for job in jobs if job.submission.room in self._jobs)
        return [job for job in jobs if job.submission.room not in self._jobs]

    def take(self, rooms: Collection[str], enough: int) -> list[Job]:
        """Takes all the jobs of one room after another, until it has enough."""
        taken: list[Job] = []
        for room in [room for room in self._jobs if room in rooms]:
            if len(taken) < enough:
                taken += self._jobs.pop(room)
        return taken

    def seconds_until_due(self) -> float | None:
        return max(0, self._due_at - time.monotonic()) if self._jobs else None

    def is_due(self) -> bool:
        return self.seconds_until_due() == 0

    def rest(self) -> None:
        """After a try: refuse what has waited too long, and leave the rest for a moment."""
        now = time.monotonic()
        self._due_at = now + RETRY_SECONDS
        jobs = [job for waiting in self._jobs.values() for job in waiting]
        self._jobs.clear()
        self.add(job for job in jobs if not job.is_overdue(now))
        for job in jobs:
            if job.is_overdue(now):
                job.refuse(errors.held_up())
