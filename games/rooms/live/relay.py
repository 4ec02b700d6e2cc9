"""Carries notices between workers through the channel layer: one subscription a room in each process.

Nothing waits for it, and a failure only loses messages, which the hub's sweep makes good.
"""

import asyncio
import logging
import secrets
from collections import deque
from collections.abc import Callable
from typing import Any

import msgspec

from games.rooms import metrics
from games.rooms.live import tasks
from games.rooms.live.notices import Delivery, Notice

EVERYONE = "everyone"
TIMEOUT_SECONDS = 2
MAX_UNSENT = 10_000

logger = logging.getLogger("toadstool.relay")
_decoder: msgspec.msgpack.Decoder[list[Notice]] = msgspec.msgpack.Decoder(list[Notice])


class Relay:
    def __init__(self, layer: Any, receiver: Callable[[Notice], None]) -> None:
        self.worker = secrets.token_hex(8)
        self.healthy = True
        self._layer = layer
        self._receiver = receiver
        self._channel: str | None = None
        self._unsent: deque[Notice] = deque(maxlen=MAX_UNSENT)
        self._memberships: dict[str, bool] = {EVERYONE: True}  # changes still to be made
        self._work = asyncio.Event()
        self._work.set()
        tasks.spawn(self._run())

    def send(self, notice: Notice) -> None:
        self._unsent.append(notice)
        self._work.set()

    def follow(self, room_id: str, wanted: bool) -> None:
        self._memberships[room_id] = wanted
        self._work.set()

    async def _run(self) -> None:
        while True:
            await self._work.wait()
            self._work.clear()
            try:
                await self._update_memberships()
                await self._send_all()
            except Exception as error:
                metrics.RELAY_FAILURES.inc()
                self._set_health(False, error)
                self._unsent.clear()
                await asyncio.sleep(0.5)

    async def _update_memberships(self) -> None:
        if self._channel is None:
            self._channel = await asyncio.wait_for(self._layer.new_channel(), TIMEOUT_SECONDS)
            tasks.spawn(self._receive())
        for group, wanted in list(self._memberships.items()):
            change = self._layer.group_add if wanted else self._layer.group_discard
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await change(group, self._channel)
            if self._memberships[group] == wanted:
                del self._memberships[group]

    async def _send_all(self) -> None:
        by_group: dict[str, list[Notice]] = {}
        while self._unsent:
            notice = self._unsent.popleft()
            by_group.setdefault(notice.room if isinstance(notice, Delivery) else EVERYONE, []).append(notice)
        for group, notices in by_group.items():
            message = {"type": "notices", "from": self.worker, "body": msgspec.msgpack.encode(notices)}
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await self._layer.group_send(group, message)
            self._set_health(True)

    async def _receive(self) -> None:
        while True:
            message = await self._layer.receive(self._channel)
            try:
                if message["from"] != self.worker:
                    for notice in _decoder.decode(message["body"]):
                        self._receiver(notice)
            except Exception:
                logger.exception("A notice from another worker could not be used")

    def _set_health(self, healthy: bool, error: Exception | None = None) -> None:
        if healthy and not self.healthy:
            logger.info("Redis is back")
        elif self.healthy and not healthy:
            logger.warning("Redis failed, so sockets are fed from the log until it is back: %r", error)
        self.healthy = healthy
