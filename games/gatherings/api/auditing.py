"""Checking an archive from any server. Each round is a job for the pool, so others get a turn between."""

import asyncio
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from pathlib import Path

import msgspec
from django.http import HttpResponseBase, StreamingHttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from toadstool.kernel.audit import CANNOT_CHECK
from toadstool.kernel.refusal import Refusal, Unknown
from toadstool_games.gatherings import wire
from toadstool_games.gatherings.history import archive
from toadstool_games.gatherings.reading.verdict import Totals
from toadstool_games.rooms import registry
from toadstool_games.rooms.api.base import ApiView
from toadstool_games.rooms.api.replays import JSON_LINES
from toadstool_games.rooms.logs import audits
from toadstool_games.rooms.system import database, limits
from toadstool_games.rooms.system.pool_files import reading
from toadstool_games.rooms.wire import Problem

ROUND_SECONDS = 120
ARCHIVE_SECONDS = 1200
REPEAT_SECONDS = 10  # a proxy gives up on a reply that is silent for long

_PROGRESS = OpenApiParameter(
    "progress", str, enum=["true"], description="Answer with JSON Lines, one `AuditProgress` a line."
)


class Audits(ApiView):
    authentication_classes = ()

    @extend_schema(
        parameters=[_PROGRESS],
        request={"application/octet-stream": bytes},
        responses={200: wire.ArchiveVerdict, (200, JSON_LINES): wire.AuditProgress},
    )
    def post(self, request: Request) -> HttpResponseBase:
        """Audit a gathering's archive, as `toadstool verify` would. Nothing is stored."""
        self.throttle("analysis")
        content = self.upload(limits.MAX_ARCHIVE_BYTES)
        if len(content) > limits.MAX_UPLOAD_BYTES:
            self.throttle("large_archive")
        steps = _audit(content)
        del content
        if request.query_params.get("progress") != "true":
            return Response(list(steps)[-1].verdict)
        first = next(steps)  # before the headers, while a bad file can still get an error's status
        return StreamingHttpResponse(_lines(first, steps), JSON_LINES, headers={"X-Accel-Buffering": "no"})


def _audit(content: bytes) -> Iterator[wire.AuditProgress]:
    deadline = time.monotonic() + ARCHIVE_SECONDS
    # A file, since each job would otherwise be sent the whole archive.
    with tempfile.TemporaryDirectory(prefix="toadstool-audit-") as folder:
        (file := Path(folder, "archive.zip")).write_bytes(content)
        del content
        try:
            roll = audits.run(reading, file, archive.read_roll)
            totals, installed = Totals(roll), (registry.rulebooks(), registry.referees())
            for checked, round in enumerate(roll.rounds):
                yield wire.AuditProgress(checked, len(roll.rounds))
                if time.monotonic() > deadline:
                    raise audits.too_slow(ARCHIVE_SECONDS)
                found = audits.run(
                    reading, file, archive.audit_round, round, *installed, seconds=ROUND_SECONDS
                )
                totals.add(round, found)
            yield wire.AuditProgress(len(roll.rounds), len(roll.rounds), totals.verdict())
        except Unknown as refusal:
            raise Refusal("cannot_check", f"{CANNOT_CHECK} {refusal.detail}") from None


async def _lines(step: wire.AuditProgress, steps: Iterator[wire.AuditProgress]) -> AsyncIterator[bytes]:
    """If the caller hangs up, no further round is begun."""
    # Not the request's own thread, for which the event loop would wait after a hang-up.
    thread, context = ThreadPoolExecutor(1, "audit"), copy_context()
    try:
        while not (step.verdict or step.problem):
            coming = asyncio.wrap_future(thread.submit(context.run, _after, step, steps))
            while not coming.done():
                yield msgspec.json.encode(step) + b"\n"
                await asyncio.wait([coming], timeout=REPEAT_SECONDS)
            step = coming.result()
    finally:
        thread.shutdown(wait=False)
    yield msgspec.json.encode(step) + b"\n"


def _after(step: wire.AuditProgress, steps: Iterator[wire.AuditProgress]) -> wire.AuditProgress:
    try:
        return database.guarded(steps.__next__)
    except Refusal as refusal:
        return msgspec.structs.replace(step, problem=Problem(refusal.code, refusal.detail))
