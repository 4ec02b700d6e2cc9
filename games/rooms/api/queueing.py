"""Requests that may have to wait in line for a deal, and how their callers learn of their place.

A program simply waits for its reply. A caller that sends `Prefer: respond-async` and an Idempotency-Key gets
a 202 at once, and repeats the request until it gets the reply, from this worker or any other. Whoever
has a key can also leave the line, and then no room is opened.
"""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import TypeVar

from django.http import HttpResponseBase
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from toadstool.kernel.refusal import Refusal
from toadstool_games.rooms.api import idempotency, problems
from toadstool_games.rooms.api.base import ApiView
from toadstool_games.rooms.errors import Unavailable
from toadstool_games.rooms.system import database, pool, waiting_line
from toadstool_games.rooms.system.pool_queue import Job

T = TypeVar("T")

PUBLISH_SECONDS = 0.5
_KEY = OpenApiParameter(idempotency.HEADER, str, "header", required=True, pattern=f"^{idempotency.KEY}$")

logger = logging.getLogger("django.request")
_claims: dict[Job, idempotency.Claim] = {}  # of the requests in this worker's line
_lock = threading.Lock()
_is_publishing = False


class _Withdrawn(BaseException):
    """Not an Exception, so that a game cannot catch it by mistake."""


class Queue(ApiView):
    stores_replies = False

    @extend_schema(request=None, parameters=[_KEY], responses={204: None})
    def delete(self, request: Request) -> Response:
        """Withdraw your request with this Idempotency-Key, if it is still waiting for a deal."""
        self.credential()
        self.throttle("action")
        idempotency.Claim(request._request, self.sender, b"").withdraw()
        return Response(status=204)


def in_turn(view: ApiView, work: Callable[[], T], reply: Callable[[T], HttpResponseBase]) -> HttpResponseBase:
    """Does the work now, unless it needs the pool. It may be begun twice, so it must save nothing before."""
    try:
        with pool.or_queue():
            made = work()
    except pool.MustQueue:
        return _queue(view, work, reply)
    return reply(made)


def _queue(view: ApiView, work: Callable[[], T], reply: Callable[[T], HttpResponseBase]) -> HttpResponseBase:
    if claim := view.claim:
        work = partial(_unless_withdrawn, claim, work)
    if claim is None or not idempotency.prefers_polling(view.request):
        job = waiting_line.line.join(work)
        if claim:
            _keep_posted(job, claim)
        database.release()
        return reply(job.outcome.result())

    job = waiting_line.line.join(lambda: view.finalize_response(view.request, reply(work())))
    claim.outlives_request = True
    job.outcome.add_done_callback(partial(_settle, view, claim))
    return idempotency.queued(_keep_posted(job, claim))


def _unless_withdrawn(claim: idempotency.Claim, work: Callable[[], T]) -> T:
    """It looks before the work and after each deal, which is the last moment before anything is saved."""

    def require_wanted() -> None:
        if idempotency.withdrawn([claim]):
            raise _Withdrawn

    pool.after_job.set(require_wanted)  # each job in the line has a context of its own
    try:
        require_wanted()
        return work()
    except _Withdrawn:
        raise _left_queue() from None


def _left_queue() -> Refusal:
    return Refusal("left_queue", "You have left the queue, so no game was opened.")


def _settle(view: ApiView, claim: idempotency.Claim, outcome: Future[HttpResponseBase]) -> None:
    response: HttpResponseBase | None
    try:
        response = outcome.result()
    except waiting_line.Stopping:
        response = None  # so the next repeat joins the line of the server that takes over
    except Exception as error:
        response = problems.handle(error, {"request": view.request})
        if response is None:
            logger.exception("A request failed in the waiting line")
            response = problems.problem_response(Unavailable("server_fault", "The server failed. Try again."))
    claim.settle(response)
    database.release()


def _keep_posted(job: Job, claim: idempotency.Claim) -> int:
    """Returns the job's place, and from now on keeps it in the claim's row."""
    global _is_publishing
    with _lock:
        _claims[job] = claim
        if not _is_publishing:
            _is_publishing = True
            threading.Thread(target=_publish, name="waiting-line-places", daemon=True).start()
    return waiting_line.line.places().get(job, 1)


def _publish() -> None:
    global _is_publishing
    while True:
        with _lock:
            places = waiting_line.line.places()
            for job in _claims.keys() - places.keys():
                del _claims[job]
            if not (jobs := {claim: job for job, claim in _claims.items()}):
                _is_publishing = False
                return
        with suppress(Unavailable):  # logged already
            database.guarded(idempotency.publish_places, {claim: places[job] for claim, job in jobs.items()})
            for claim in database.guarded(idempotency.withdrawn, jobs):
                waiting_line.line.leave(jobs[claim], _left_queue())
        time.sleep(PUBLISH_SECONDS)
