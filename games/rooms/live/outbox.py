"""One socket's unsent frames. Adding one never waits, so a slow reader holds up nobody else."""

import asyncio
from collections.abc import Callable

from toadstool_games.rooms.system.asgi_types import Send
from toadstool_games.rooms.system.limits import MAX_UNSENT_BYTES


class Outbox:
    __slots__ = ("_frames", "_held", "_on_overflow", "_send", "_sender", "_size")

    def __init__(self, send: Send, on_overflow: Callable[[], None]) -> None:
        self._send = send
        self._on_overflow = on_overflow
        self._frames: list[str] = []
        self._size = 0
        self._held = True
        self._sender: asyncio.Task[None] | None = None

    def put(self, frame: str) -> None:
        self._size += len(frame)
        if self._size > MAX_UNSENT_BYTES:
            self._on_overflow()
            return
        self._frames.append(frame)
        if self._sender is None and not self._held:
            self._sender = asyncio.create_task(self._drain())

    def release(self) -> None:
        """Start sending. Until now frames have waited behind the socket's catch-up."""
        self._held = False
        self._sender = asyncio.create_task(self._drain())

    async def flush(self) -> None:
        if self._sender:
            await self._sender

    def discard(self) -> None:
        self._held = True
        self._frames = []
        if self._sender:
            self._sender.cancel()

    async def _drain(self) -> None:
        try:
            while self._frames:
                frames, self._frames = self._frames, []
                for frame in frames:
                    await self._send({"type": "websocket.send", "text": frame})
                    self._size -= len(frame)
        except (OSError, RuntimeError):
            pass  # the socket has closed, and its consumer hears of that separately
        self._sender = None
