"""Daphne, with what it lacks: a drain on SIGTERM, bounded request bodies, and a `send` that waits."""

import asyncio
import signal
import socket
from typing import Any

# Importing Daphne's server installs Twisted's asyncio reactor, so it comes first.
from daphne.server import Server, twisted_loop  # isort: skip
from daphne.http_protocol import HTTPFactory, WebRequest
from twisted.internet import reactor

from games.rooms import limits
from games.rooms.asgi_types import Application, Message
from games.rooms.live import runtime, tasks


class _Valve:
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


class _BoundedRequest(WebRequest):  # type: ignore[misc]
    def handleContentChunk(self, data: bytes) -> None:
        # Daphne spools the whole body before the application sees any. Keep just enough for it to say 413.
        if self.content.tell() <= limits.MAX_UPLOAD_BYTES:
            super().handleContentChunk(data)

    def handle_exception(self, exception: Exception) -> None:
        # Mid-reply, Daphne's own would raise: the client would hang, and no connection be reaped again.
        if not self._response_started:
            super().handle_exception(exception)
        elif self.channel:
            self.transport.abortConnection()


class _Factory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, address: Any) -> Any:
        protocol = super().buildProtocol(address)
        protocol.requestFactory = _BoundedRequest
        return protocol


class _Server(Server):  # type: ignore[misc]
    async def handle_reply(self, protocol: Any, message: Message) -> None:
        connection = self.connections.get(protocol)
        if connection is None or "disconnected" in connection:
            return
        kind = message["type"]
        if kind in ("websocket.send", "http.response.body"):
            valve = connection.get("valve")
            if valve and valve.reopened:
                await valve.reopened.wait()
        elif kind == "websocket.accept":
            # The HTTP channel that was upgraded is still registered.
            protocol.transport.unregisterProducer()
            protocol.transport.registerProducer(connection.setdefault("valve", _Valve()), True)
        elif kind == "http.response.start":
            protocol.registerProducer(connection.setdefault("valve", _Valve()), True)
        if kind == "http.response.body" and not message.get("more_body") and protocol.channel:
            protocol.unregisterProducer()
        await super().handle_reply(protocol, message)

    def kill_all_applications(self) -> None:
        """The drain has ended them."""


def serve(application: Application, listener: socket.socket) -> None:
    server = _Server(
        application,
        endpoints=["adopted below"],
        signal_handlers=False,
        websocket_timeout=-1,
        request_buffer_size=2**16,
        server_name="toadstool",
    )
    server.endpoints = []
    listener.setblocking(False)
    port = reactor.adoptStreamPort(listener.fileno(), listener.family, _Factory(server))
    listener.close()

    async def stop() -> None:
        if not runtime.is_draining():
            port.stopListening()
            await runtime.drain()
            server.stop()

    for number in (signal.SIGTERM, signal.SIGINT):
        twisted_loop.add_signal_handler(number, lambda: tasks.spawn(stop()))
    twisted_loop.call_soon(runtime.start)
    server.run()
