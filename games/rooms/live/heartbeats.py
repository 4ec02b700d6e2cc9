"""Signs of life, so that a client can tell a quiet room from a dead connection."""

import time
from collections import deque

from toadstool_games.rooms import wire
from toadstool_games.rooms.live.peers import Peer
from toadstool_games.rooms.pubsub.notices import encode
from toadstool_games.rooms.system import clock

HEARTBEAT_SECONDS = 10


class Heartbeats:
    """Each socket's heartbeats are timed from when it connected. They are thus spread out, and a move never
    waits behind a heartbeat to every socket."""

    def __init__(self) -> None:
        self._due: deque[tuple[float, Peer]] = deque()

    def add(self, socket: Peer) -> None:
        self._due.append((time.monotonic() + HEARTBEAT_SECONDS, socket))

    async def send_due(self) -> None:
        now, frame = time.monotonic(), encode(wire.HeartbeatFrame(clock.now()))
        while self._due and self._due[0][0] <= now:
            due, socket = self._due.popleft()
            if not socket.ending:
                socket.outbox.put(frame)
                # Beats missed in a stall are skipped. Counting from now instead would bunch sockets up.
                self._due.append((now + HEARTBEAT_SECONDS - (now - due) % HEARTBEAT_SECONDS, socket))
