"""Long polling, for networks that block WebSockets: `GET /poll/v1/PATH` gives the frames of `/ws/v1/PATH`.

It plays the part of the web server to the socket's own consumer, so rights, presence and limits are the
socket's. The consumer stays open between polls. A worker that has none opens one at the client's cursor, as
if the client had reconnected, so polls need not all reach one worker.
"""

import asyncio
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import urlencode

import msgspec

from toadstool.kernel.refusal import Invalid
from toadstool_games.rooms import errors, wire
from toadstool_games.rooms.live import runtime
from toadstool_games.rooms.live.heartbeats import HEARTBEAT_SECONDS
from toadstool_games.rooms.sockets import handshake
from toadstool_games.rooms.sockets.backlog import Backlog
from toadstool_games.rooms.sockets.cursor import NO_EVENT, Cursor
from toadstool_games.rooms.system import clock, metrics, tasks
from toadstool_games.rooms.system.asgi_types import Application, Message, Receive, Scope, Send, header

PREFIX = "/poll/v1/"
WAIT_SECONDS = HEARTBEAT_SECONDS  # well inside the 30 s after which some proxies cut a silent request
LINGER_SECONDS = 6  # after a reply, how long a client counts as connected without polling again
# How long a reply waits if it holds no event. This also paces a client whose workers disagree on presence.
GATHER_SECONDS = 0.2
# A new consumer sends presence, chat and a gathering's frame a moment after it opens.
SETTLE_SECONDS = 0.4

_HEADERS = [
    (b"content-type", b"application/json"),
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
]


class Reply(msgspec.Struct):
    frames: list[msgspec.Raw]
    cursor: str
    close: int | None  # the code with which the socket would have closed


class LongPolling:
    """An ASGI application for HTTP, made from one for WebSockets."""

    def __init__(self, sockets: Any) -> None:
        self._sockets: Application = sockets
        self._sessions: dict[Hashable, Session] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] != "GET":
            raise Invalid("bad_request", "A poll is a GET. Send moves to POST /api/v1/rooms/ID/actions.")
        cursor = handshake.cursor(scope) or Cursor.new(handshake.since(scope))
        may_wait = cursor.replies == 0 or handshake.query(scope).get("wait") != ["false"]
        session, is_new = self._session_for(scope, cursor)
        seconds = WAIT_SECONDS if may_wait else SETTLE_SECONDS if is_new else 0
        hang_up = asyncio.create_task(_end_on_disconnect(receive, session))
        try:
            body = msgspec.json.encode(await session.poll(cursor, seconds))
        finally:
            hang_up.cancel()
        metrics.POLLS.inc()
        headers = [*_HEADERS, (b"content-length", b"%d" % len(body))]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": body})

    def _session_for(self, scope: Scope, cursor: Cursor) -> tuple["Session", bool]:
        """Also whether it is new. One that is replaced lingers, so its player is never missing."""
        query = handshake.query(scope)
        # A lean frame builds on the one before, which the client may have had from another worker.
        for name in ("cursor", "wait", "lean"):
            query.pop(name, None)
        # With the credentials in the key, a cursor gives nobody the rights of whoever first had it.
        asker = header(scope, b"authorization"), header(scope, b"cookie")
        key = cursor.poller, scope["path"], urlencode(query, doseq=True), asker
        if (session := self._sessions.get(key)) and session.can_resume(cursor):
            return session, False
        if runtime.is_draining():
            raise errors.Unavailable("unavailable", "This server is restarting. Try again in a moment.")
        query["cursor"] = [cursor.encode()]
        if cursor.seq != NO_EVENT:
            query["since"] = [str(cursor.seq)]
        session = self._sessions[key] = Session(cursor, partial(self._forget, key))
        tasks.spawn(session.run(self._sockets, _as_socket(scope, urlencode(query, doseq=True))))
        return session, True

    def _forget(self, key: Hashable, session: "Session") -> None:
        if self._sessions.get(key) is session:
            del self._sessions[key]


class Session:
    """One consumer, and the frames that it has sent since the client's last poll of this worker."""

    def __init__(self, cursor: Cursor, on_end: Callable[["Session"], None]) -> None:
        self._on_end = on_end
        self._backlog = Backlog()
        self._seq, self._replies = cursor.seq, cursor.replies  # as of this session's last reply
        self._connected = self._begun = False
        self._close: int | None = None
        self._expiry: asyncio.TimerHandle | None = None  # None while a poll is waiting
        self._news, self._space, self._ended = asyncio.Event(), asyncio.Event(), asyncio.Event()

    def can_resume(self, cursor: Cursor) -> bool:
        """Not if a reply was lost, as its events are no longer here."""
        return self._expiry is not None and cursor.replies >= self._replies and cursor.seq >= self._seq

    async def run(self, sockets: Application, scope: Scope) -> None:
        try:
            await sockets(scope, self._receive, self._send)
        finally:
            self._close = self._close or 1011  # as a socket closes if its consumer fails
            self._news.set()

    async def poll(self, cursor: Cursor, seconds: float) -> Reply:
        if self._expiry:
            self._expiry.cancel()
            self._expiry = None
        if cursor.replies != self._replies:
            self._backlog.skip_to(cursor)
        try:
            frames = await self._collect(cursor, time.monotonic() + seconds)
        finally:
            self._expiry = asyncio.get_running_loop().call_later(LINGER_SECONDS, self.end)
        cursor.replies += 1
        self._seq, self._replies = cursor.seq, cursor.replies
        if self._close:
            self.end()
        frames.append(msgspec.json.encode(wire.HeartbeatFrame(clock.now())))
        return Reply([msgspec.Raw(frame) for frame in frames], cursor.encode(), self._close)

    def end(self) -> None:
        """The client has gone."""
        for event in (self._ended, self._space, self._news):
            event.set()
        self._on_end(self)

    async def _collect(self, cursor: Cursor, deadline: float) -> list[bytes]:
        frames: list[bytes] = []
        while not self._ended.is_set():
            self._news.clear()
            # A consumer's first frames go together, and so do a refusal and the close that follows it.
            is_whole = self._begun and not self._backlog.ends_in_refusal
            if is_whole or self._close or self._backlog.is_full:
                queued = self._backlog.take_queued(cursor)
                frames += queued + self._backlog.take_changed(cursor)
                self._space.set()
                if queued or self._close or cursor.replies == 0:
                    break
                if frames:
                    deadline = min(deadline, time.monotonic() + GATHER_SECONDS)
            if time.monotonic() >= deadline:
                break
            with suppress(TimeoutError):
                async with asyncio.timeout(deadline - time.monotonic()):
                    await self._news.wait()
        return frames

    async def _receive(self) -> Message:
        if not self._connected:
            self._connected = True
            return {"type": "websocket.connect"}
        # A consumer asks for its second message once its first frames are in its outbox. Let that empty.
        await asyncio.sleep(0)
        self._begun = True
        self._news.set()
        await self._ended.wait()
        return {"type": "websocket.disconnect", "code": 1001}

    async def _send(self, message: Message) -> None:
        """It waits while the backlog is full, so a slow client overflows its outbox as on a socket."""
        if message["type"] == "websocket.send":
            while self._backlog.is_full and not self._ended.is_set():
                self._space.clear()
                await self._space.wait()
            if self._ended.is_set():
                raise ConnectionError
            self._backlog.add(message["text"].encode())
        elif message["type"] == "websocket.close":
            self._close = message["code"]
        self._news.set()


def _as_socket(scope: Scope, query: str) -> Scope:
    return scope | {
        "type": "websocket",
        "scheme": "wss" if scope.get("scheme") == "https" else "ws",
        "path": f"/ws/v1/{scope['path'].removeprefix(PREFIX)}",
        "query_string": query.encode(),
    }


async def _end_on_disconnect(receive: Receive, session: Session) -> None:
    with suppress(errors.TooLarge):  # a poll has no use for a body
        while (await receive())["type"] != "http.disconnect":
            pass
    session.end()
