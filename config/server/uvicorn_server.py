"""Uvicorn, draining in the same way as Daphne does here."""

import socket

import uvicorn
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from toadstool_config.server.listener import IDLE_SECONDS
from toadstool_games.rooms.live import runtime
from toadstool_games.rooms.system.asgi_types import Application
from toadstool_games.rooms.system.limits import MAX_UNSENT_BYTES


class _Socket(WebSocketsSansIOProtocol):
    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        # Pongs bypass the outbox, so a peer that pings without reading would pile them up.
        if self.transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            self.transport.abort()


class _Server(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        runtime.start()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for server in self.servers:
            server.close()
        await runtime.drain()
        await super().shutdown(sockets)

    def handle_exit(self, sig: int, frame: object) -> None:
        # Uvicorn's own would raise the signal again after the drain, and so exit as if killed.
        self.should_exit = True


def serve(application: Application, listener: socket.socket) -> None:
    config = uvicorn.Config(
        application,
        interface="asgi3",
        lifespan="off",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        backlog=4096,
        ws=_Socket,
        ws_max_size=2**20,
        # Compressing costs more than everything else in a delivery, as it is done for each socket.
        ws_per_message_deflate=False,
        timeout_keep_alive=IDLE_SECONDS,
        timeout_graceful_shutdown=2,
    )
    _Server(config).run([listener])
