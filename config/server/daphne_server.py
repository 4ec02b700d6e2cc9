"""Daphne, with what it lacks: a drain on SIGTERM, bounded request bodies, and back-pressure."""

import asyncio
import os
import signal
import socket
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

# Importing Daphne's server installs Twisted's asyncio reactor, so it comes first.
from daphne.server import Server, twisted_loop  # isort: skip
from autobahn.exception import Disconnected
from autobahn.websocket.protocol import PreparedMessage
from daphne.http_protocol import HTTPFactory, WebRequest
from twisted.internet import reactor

from toadstool_config.server.daphne_flow import SocketValve, Valve
from toadstool_config.server.listener import IDLE_SECONDS
from toadstool_games.rooms.live import runtime
from toadstool_games.rooms.system import limits, tasks
from toadstool_games.rooms.system.asgi_types import Application, Message, Scope

_ROUND_SECONDS = 2
_TURNS = 40


class _BoundedRequest(WebRequest):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Django reads the forms. Twisted would do it again, on the event loop, and with errors of its own.
        super().__init__(*args, parsePOSTFormSubmission=False, **kwargs)

    def handleContentChunk(self, data: bytes) -> None:
        # Daphne spools the whole body before the application sees any. Keep just enough for it to say 413.
        if self.content.tell() <= limits.MAX_ARCHIVE_BYTES:
            super().handleContentChunk(data)

    def process(self) -> Any:
        # Only now is the path known. Daphne is about to read into memory whatever it has spooled.
        enough = limits.body_limit(self.path.decode("latin-1")) + 1
        self.content.truncate(min(self.content.seek(0, os.SEEK_END), enough))
        self.content.seek(0)
        return super().process()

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
    def create_application(self, protocol: Any, scope: Scope) -> Any:
        if scope["type"] != "websocket":
            return super().create_application(protocol, scope)
        valve = SocketValve(protocol.transport)
        scope.setdefault("asgi", {"version": "3.0"})
        consumer = self.application(scope, valve.get, partial(self._send, protocol, valve))
        task = twisted_loop.create_task(consumer)
        self.connections[protocol].update(valve=valve, application_instance=task)
        return valve

    async def _send(self, protocol: Any, valve: SocketValve, message: Message) -> None:
        """Text goes straight to the transport. Autobahn would frame it again for each socket, and colour
        a line for its debug log each time, even with the log off."""
        if not (text := message.get("text")):
            await self.handle_reply(protocol, message)
            return
        if valve.reopened:
            await valve.reopened.wait()
        if protocol.state != protocol.STATE_OPEN or not protocol.transport.connected:
            raise ConnectionError
        _write_now(protocol.transport, _framed(text))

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
            protocol.transport.registerProducer(connection["valve"], True)
        elif kind == "http.response.start":
            protocol.registerProducer(connection.setdefault("valve", Valve()), True)
        if kind == "http.response.body" and not message.get("more_body") and protocol.channel:
            protocol.unregisterProducer()
        try:
            await super().handle_reply(protocol, message)
        except Disconnected as error:
            raise ConnectionError from error  # ASGI's way to say that the client has gone
        if kind == "websocket.accept":
            _forget_handshake(protocol)

    def timeout_checker(self) -> None:
        tasks.every(0, self._check_timeouts)

    async def _check_timeouts(self) -> None:
        """A few at a time. Daphne's own round sends every ping that is due at once, and moves wait for it."""
        protocols = list(self.connections)
        for turn in range(_TURNS):
            for protocol in protocols[turn::_TURNS]:
                if protocol in self.connections:
                    protocol.check_timeouts()
            await asyncio.sleep(_ROUND_SECONDS / _TURNS)

    def kill_all_applications(self) -> None:
        """The drain has ended them."""


def _forget_handshake(protocol: Any) -> None:
    """Autobahn keeps it, raw and parsed, for as long as the socket lasts. We read only the scope's copy."""
    protocol.http_request_data = protocol.http_response_data = b""
    protocol.http_request_params.clear()
    protocol.http_headers.clear()


def _write_now(transport: Any, data: bytes) -> None:
    """As asyncio's transports do. Twisted's first ask the loop whether the socket can be written to, which
    costs more than the write. They still get whatever does not fit, and meet any error for themselves."""
    if not (transport.dataBuffer or transport._tempDataLen):
        with suppress(OSError):
            data = data[transport.socket.send(data) :]
    transport.write(data)


@lru_cache(maxsize=16)
def _framed(text: str) -> bytes:
    return bytes(
        PreparedMessage(text.encode(), isBinary=False, applyMask=False, doNotCompress=True).payloadHybi
    )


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
    factory = _Factory(server)
    factory.timeOut = IDLE_SECONDS
    port = reactor.adoptStreamPort(listener.fileno(), listener.family, factory)
    listener.close()

    async def stop() -> None:
        if not runtime.is_draining():
            port.stopListening()
            await runtime.drain()
            server.stop()

    for number in (signal.SIGTERM, signal.SIGINT):
        # Not the loop's add_signal_handler, which Windows lacks.
        signal.signal(number, lambda *_: twisted_loop.call_soon_threadsafe(lambda: tasks.spawn(stop())))
    twisted_loop.call_soon(runtime.start)
    server.run()
