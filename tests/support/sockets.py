"""A real WebSocket client for tests."""

import json
import socket
import time
import uuid

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE = 30


class Socket:
    def __init__(self, url, token=None, headers=None, **options):
        headers = {**({"Authorization": f"Bearer {token}"} if token else {}), **(headers or {})}
        options = {"max_queue": None, "proxy": None, "open_timeout": PATIENCE, **options}
        self.connection = connect(
            url.replace("http", "ws", 1), additional_headers=headers, **options
        ).__enter__()
        self.seen = []
        self._unclaimed = []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.connection.close()

    def next(self, *types, **fields):
        """The earliest frame not yet returned that has one of these types and these fields."""
        deadline = time.monotonic() + PATIENCE
        while True:
            for frame in self._unclaimed:
                if (not types or frame["type"] in types) and fields.items() <= frame.items():
                    self._unclaimed.remove(frame)
                    return frame
            self._receive(deadline)

    def send(self, action, id=None):
        id = id or uuid.uuid4().hex
        self.connection.send(json.dumps({"type": "act", "id": id, "action": action}))
        return id

    def act(self, action, id=None):
        return self.next("ack", "refused", id=self.send(action, id))

    def close_code(self):
        """Reads until the server closes the socket."""
        deadline = time.monotonic() + PATIENCE
        try:
            while True:
                self._receive(deadline)
        except ConnectionClosed as closed:
            return closed.rcvd.code if closed.rcvd else None

    def _receive(self, deadline):
        frame = json.loads(self.connection.recv(max(0, deadline - time.monotonic())))
        self.seen.append(frame)
        self._unclaimed.append(frame)


def connect_without_reading(deaf, server, path):
    deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    deaf.connect(("127.0.0.1", server.port))
    deaf.sendall(
        f"GET /ws/v1/{path} HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n"
        "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
    )
