"""Logs going out and coming in: exports, reels and audits."""

import zlib
from collections.abc import AsyncIterator, Iterator
from itertools import islice

import msgspec
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from toadstool.kernel.audit import Verdict
from toadstool.kernel.receipt_file import enclosed_receipt, receipt_in
from toadstool.kernel.reel import CheckedLog, stills
from toadstool_games.rooms.api.base import ApiView
from toadstool_games.rooms.logs import audits, store, tables
from toadstool_games.rooms.reading import access, replay_file
from toadstool_games.rooms.system import database, limits

JSON_LINES = "application/x-ndjson"
LINES_PER_CHUNK = 200

_GZIP = {"Content-Encoding": "gzip"}
_AFTER = OpenApiParameter("after", int, description="Start after this event.")
_RECEIPT = OpenApiParameter("receipt", str, description="A `Receipt`, as JSON, to hold the log against.")
_AS = OpenApiParameter(
    "as", str, description="Whose view, once a sealed game is over: a seat's number, `spectator` or `all`."
)


class _LinesView(ApiView):
    def after(self) -> int:
        given = self.number("after", minimum=-1)
        return -1 if given is None else given

    def stream(self, lines: Iterator[str]) -> HttpResponseBase:
        first = _next_chunk(lines)  # before the headers, while a failure can still be a 503
        database.release()
        if "gzip" not in self.request.headers.get("Accept-Encoding", ""):
            return StreamingHttpResponse(_chunks(first, lines), JSON_LINES)
        return StreamingHttpResponse(_gzipped(_chunks(first, lines)), JSON_LINES, headers=_GZIP)


class Log(_LinesView):
    @extend_schema(parameters=[_AFTER], responses={(200, JSON_LINES): str})
    def get(self, request: Request, room_id: str) -> HttpResponseBase:
        """The log as JSON Lines, one `Event` a line."""
        room = self.room(room_id)
        response = self.stream(store.lines(room.id, self.after()))
        response["Content-Disposition"] = f'attachment; filename="{room.game}-{room.id}.jsonl"'
        return response


class Reel(_LinesView):
    @extend_schema(parameters=[_AFTER, _AS], responses={(200, JSON_LINES): str})
    def get(self, request: Request, room_id: str) -> HttpResponseBase:
        """JSON Lines, one `Still` a line: each event with the edits that it makes to the state."""
        room, after = self.room(room_id), self.after()
        now = tables.current(room.id)
        viewer = access.viewer(now, self.seat(room), request.query_params.get("as"))
        # Every room page reads a short reel, for its journal.
        if now.seq - after > LINES_PER_CHUNK:
            self.throttle("analysis")
        view = tables.at(room.id, after).view(viewer) if after >= 0 else None
        reel = stills(tables.history(room.id, after), view, viewer)
        return self.stream(msgspec.json.encode(still).decode() for still in reel)


class RoomAudit(ApiView):
    @extend_schema(responses=Verdict)
    def get(self, request: Request, room_id: str) -> Response:
        """Audit the stored log, as `toadstool verify` would."""
        room = self.room(room_id)
        self.throttle("analysis")
        return Response(audits.audit_room(room.id))


class ReplayFile(ApiView):
    @extend_schema(responses={(200, "text/html"): str})
    def get(self, request: Request, room_id: str) -> HttpResponseBase:
        """One HTML file that replays the game with no server, and holds its log and receipt."""
        room = self.room(room_id)
        self.throttle("analysis")
        response = HttpResponse(replay_file.replay_page(room))
        response["Content-Disposition"] = f'attachment; filename="{room.game}-{room.id}.html"'
        return response


class Audits(ApiView):
    authentication_classes = ()

    @extend_schema(parameters=[_RECEIPT], request={"application/octet-stream": bytes}, responses=CheckedLog)
    def post(self, request: Request) -> HttpResponse:
        """Audit a log file from any server, and get its reel. Nothing is stored."""
        self.throttle("analysis")
        content, given = self.upload(limits.MAX_UPLOAD_BYTES), request.query_params.get("receipt")
        receipt = enclosed_receipt(content) if given is None else receipt_in(given.encode())
        return HttpResponse(audits.check_file(content, receipt), "application/json")


async def _chunks(first: str, lines: Iterator[str]) -> AsyncIterator[str]:
    """Django reads a synchronous iterator whole before sending any of it."""
    yield first
    while chunk := await database.in_thread(_next_chunk, lines):
        yield chunk


async def _gzipped(chunks: AsyncIterator[str]) -> AsyncIterator[bytes]:
    """As one gzip member. GZipMiddleware makes one for each chunk, and Chromium reads only the first."""
    compressor = zlib.compressobj(wbits=31)
    async for chunk in chunks:
        yield compressor.compress(chunk.encode())
    yield compressor.flush()


def _next_chunk(lines: Iterator[str]) -> str:
    return "".join(f"{line}\n" for line in islice(lines, LINES_PER_CHUNK))
