"""Back-pressure, which Daphne lacks: by itself it buffers without limit in both directions."""

import asyncio
from typing import Any

from toadstool_games.rooms.system.asgi_types import Message
from toadstool_games.rooms.system.limits import MAX_MESSAGE_BYTES

_MESSAGE_OVERHEAD = 256  # so that empty frames count too


class Valve:
    """A Twisted push producer: the transport pauses it while the peer is not reading."""

    __slots__ = ("reopened",)

    def __init__(self) -> None:
        self.reopened: asyncio.Event | None = None

    def pauseProducing(self) -> None:
        self.reopened = self.reopened or asyncio.Event()

    def resumeProducing(self) -> None:
        if self.reopened:
            self.reopened.set()
            self.reopened = None

    stopProducing = resumeProducing


class SocketValve(Valve):
    """Also a socket's queue of received messages. It stops reading while the consumer is behind, and
    while the peer is, since each of its pings would add a pong to what it is not reading."""

    __slots__ = ("_arrival", "_messages", "_reading", "_size", "_transport")

    def __init__(self, transport: Any) -> None:
        super().__init__()
        self._transport = transport
        self._messages: list[Message] = []
        self._size = 0
        self._reading = True
        self._arrival: asyncio.Future[None] | None = None

    def pauseProducing(self) -> None:
        super().pauseProducing()
        self._regulate()

    def resumeProducing(self) -> None:
        super().resumeProducing()
        self._regulate()

    def put_nowait(self, message: Message) -> None:
        self._messages.append(message)
        self._size += _size_of(message)
        self._regulate()
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    async def get(self) -> Message:
        if not self._messages:
            self._arrival = asyncio.get_running_loop().create_future()
            await self._arrival
        message = self._messages.pop(0)
        self._size -= _size_of(message)
        self._regulate()
        return message

    def _regulate(self) -> None:
        wanted = self.reopened is None and self._size <= MAX_MESSAGE_BYTES
        if wanted != self._reading:
            self._reading = wanted
            (self._transport.resumeProducing if wanted else self._transport.pauseProducing)()


def _size_of(message: Message) -> int:
    return _MESSAGE_OVERHEAD + len(message.get("text") or message.get("bytes") or "")
