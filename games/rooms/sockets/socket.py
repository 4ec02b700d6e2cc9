"""What all of our WebSockets share: a bounded outbox, a place in the hub, and a sure way to close."""

import asyncio
from contextlib import suppress
from typing import Any

from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer

from toadstool.kernel.refusal import Refusal
from toadstool_games.rooms import errors, wire
from toadstool_games.rooms.live.hub import hub
from toadstool_games.rooms.live.outbox import Outbox
from toadstool_games.rooms.pubsub.notices import encode
from toadstool_games.rooms.sockets import handshake
from toadstool_games.rooms.system import limits, metrics, tasks

CLOSE_SECONDS = 2


class Socket(AsyncWebsocketConsumer):
    scope: Any
    client: str
    player: int | None = None
    poller: str | None = None
    outbox: Outbox
    ending: bool

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Replaces Channels' own loop, which would subscribe each socket to the channel layer, and hop to
        a thread before each frame to close database connections. Here the hub subscribes once a room,
        and the database is only used through `in_thread`."""
        self.scope, self.base_send = scope, send
        self.client = limits.client_of(scope["client"][0])
        self.outbox = Outbox(send, self._overflow)
        self.ending = False
        self.answering = False  # a frame is being dealt with, and is owed its answer
        self._task = asyncio.current_task()
        try:
            while True:
                message = await receive()
                await getattr(self, message["type"].replace(".", "_"))(message)
        except (StopConsumer, OSError):
            pass
        except asyncio.CancelledError:
            if not self.ending:
                raise
        finally:
            self.ending = True
            self.outbox.discard()
            hub.leave(self)

    async def connect(self) -> None:
        await self.accept()
        try:
            if cursor := handshake.cursor(self.scope):
                self.poller = cursor.poller
            hub.enter(self)
            await self.begin()
        except Refusal as refusal:
            self.turn_away(refusal)
        self.outbox.release()

    async def begin(self) -> None:
        """Send the first frames."""

    async def websocket_disconnect(self, message: Any) -> None:
        raise StopConsumer

    def tell(self, frame: wire.Frame) -> None:
        self.outbox.put(encode(frame))

    def refuse(self, action_id: str | None, refusal: Refusal) -> None:
        self.tell(wire.RefusedFrame(action_id, refusal.code, refusal.detail))

    def turn_away(self, refusal: Refusal) -> None:
        self.refuse(None, refusal)
        self.end(errors.status_of(refusal))

    def end(self, status: int) -> None:
        """Close with 4000 plus an HTTP status, after what is already queued."""
        if not self.ending:
            self.ending = True
            hub.leave(self)
            tasks.spawn(self._close(4000 + status))

    def _overflow(self) -> None:
        if not self.ending:
            metrics.SLOW_SOCKETS.inc()
            self.outbox.discard()
            self.end(408)

    async def _close(self, code: int) -> None:
        while self.answering:  # noqa: ASYNC110 (an Event for each socket would cost a kilobyte)
            await asyncio.sleep(0.01)
        for step in (self.outbox.flush, lambda: self.close(code)):
            # A peer that has stopped reading takes neither frames nor a goodbye.
            with suppress(TimeoutError, OSError, RuntimeError, asyncio.CancelledError):
                await asyncio.wait_for(step(), CLOSE_SECONDS)
        if self._task:
            self._task.cancel()
