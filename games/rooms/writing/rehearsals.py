"""Once a game has held up the writer, its moves are tried on a thread apart before the writer takes them.
So a loop in one game makes the others wait once, however often its players press the button."""

import logging
import queue
import threading
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from toadstool.kernel.refusal import Refusal
from toadstool_games.rooms import guard
from toadstool_games.rooms.errors import GameFault
from toadstool_games.rooms.system import database
from toadstool_games.rooms.writing.retry_queue import Job

logger = logging.getLogger("toadstool.writer")


class Rehearsals:
    def __init__(self, requeue: Callable[[Job], None]) -> None:
        self._requeue = requeue
        self._waiting: queue.SimpleQueue[tuple[Job, Callable[[], object]]] = queue.SimpleQueue()

    def start(self) -> None:
        threading.Thread(target=self._run, name="rehearsals", daemon=True).start()

    def add(self, job: Job, rehearse: Callable[[], object]) -> None:
        self._waiting.put((job, rehearse))

    def _run(self) -> None:
        def give_up(fault: GameFault) -> None:
            job.refuse(fault)
            self.start()

        with suppress(GameFault), guard.if_stranded(give_up):
            while True:
                job, rehearse = self._waiting.get()
                self._try(job, rehearse)

    def _try(self, job: Job, rehearse: Callable[[], object]) -> None:
        try:
            database.guarded(rehearse)
        except GameFault as fault:
            job.refuse(fault)
            return
        except Refusal:
            pass  # the table may have moved on, so the writer decides
        except Exception:
            logger.exception("A rehearsal failed", extra={"room": job.submission.room})
        self._requeue(job._replace(submission=replace(job.submission, rehearsed=True)))
