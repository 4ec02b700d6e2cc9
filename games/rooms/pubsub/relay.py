"""Carries notices between workers through the channel layer: one subscription a room in each process.

Nothing waits for it, and a failure only loses messages, which the hub's sweep makes good.
Every group's name begins with the site's, as Redis publishes across all of its databases.
"""

import asyncio
import logging
import secrets
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec

from toadstool_games.rooms.pubsub.notices import Cheer, Delivery, Notice
from toadstool_games.rooms.system import metrics, site, tasks

EVERYONE = "everyone"
TIMEOUT_SECONDS = 2
RETRY_SECONDS = 0.5
ECHO_SECONDS = 5
MAX_UNSENT = 10_000

logger = logging.getLogger("toadstool.relay")
# It would print a traceback for every second of an outage, which the relay reports once.
logging.getLogger("channels_redis.pubsub").setLevel(logging.CRITICAL)
_decoder: msgspec.msgpack.Decoder[list[Notice]] = msgspec.msgpack.Decoder(list[Notice])


class Relay:
    def __init__(self, layer: Any, receiver: Callable[[Notice], None]) -> None:
        self.worker = secrets.token_hex(8)
        self.healthy = True
        self._layer = layer
        self._receiver = receiver
        self._unsent: deque[Notice] = deque(maxlen=MAX_UNSENT)
        self._site: str | None = None
        self._groups = {EVERYONE}
        self._changed_groups: set[str] = set()
        self._echo_due: float | None = None
        self._work = asyncio.Event()
        tasks.spawn(self._run())

    def send(self, notice: Notice) -> None:
        self._unsent.append(notice)
        self._work.set()

    def follow(self, room_id: str, wanted: bool) -> None:
        (self._groups.add if wanted else self._groups.discard)(room_id)
        self._changed_groups.add(room_id)
        self._work.set()

    async def _run(self) -> None:
        """After any failure, start again with new connections: the old ones may be dead and not know it."""
        while True:
            try:
                await self._stay_connected()
            except Exception as error:
                metrics.RELAY_FAILURES.inc()
                self._set_health(False, str(error) or "It did not answer.")
            with suppress(Exception):
                await asyncio.wait_for(self._layer.flush(), TIMEOUT_SECONDS)
            await asyncio.sleep(RETRY_SECONDS)
            self._unsent.clear()

    async def _stay_connected(self) -> None:
        """Until the site's name changes."""
        while not site.name():  # noqa: ASYNC110 (once, at start-up)
            await asyncio.sleep(0.01)
        self._site = site.name()
        async with asyncio.timeout(TIMEOUT_SECONDS):
            channel = await self._layer.new_channel()
        self._changed_groups, self._echo_due = set(self._groups), None
        receiving = asyncio.create_task(self._receive(channel))
        try:
            while site.name() == self._site:
                self._work.clear()
                await self._update_groups(channel)
                await self._send_all()
                await self._work.wait()
        finally:
            receiving.cancel()

    async def _update_groups(self, channel: str) -> None:
        while self._changed_groups:
            group = self._changed_groups.pop()
            change = self._layer.group_add if group in self._groups else self._layer.group_discard
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await change(f"{self._site}.{group}", channel)

    async def _send_all(self) -> None:
        by_group: dict[str, list[Notice]] = {}
        while self._unsent:
            notice = self._unsent.popleft()
            group = notice.room if isinstance(notice, Delivery | Cheer) else EVERYONE
            by_group.setdefault(group, []).append(notice)
        if EVERYONE in by_group:
            self._expect_echo()
        for group, notices in by_group.items():
            message = {"type": "notices", "from": self.worker, "body": msgspec.msgpack.encode(notices)}
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await self._layer.group_send(f"{self._site}.{group}", message)

    def _expect_echo(self) -> None:
        """A worker hears its own notices to everyone, so silence means that its subscription is dead."""
        if self._echo_due is None:
            self._echo_due = time.monotonic() + ECHO_SECONDS
        elif time.monotonic() > self._echo_due:
            raise TimeoutError("The subscription has gone silent.")

    async def _receive(self, channel: str) -> None:
        while True:
            try:
                message = await self._layer.receive(channel)
                self._echo_due = None
                self._set_health(True)
                if message["from"] != self.worker:
                    for notice in _decoder.decode(message["body"]):
                        self._receiver(notice)
            except Exception:
                logger.exception("A notice from another worker could not be used")

    def _set_health(self, healthy: bool, cause: str = "") -> None:
        if healthy and not self.healthy:
            logger.info("Redis is back")
        elif self.healthy and not healthy:
            logger.warning("Redis failed, so sockets are fed from the log until it is back: %s", cause)
        self.healthy = healthy
