"""Clients that behave as the API docs ask: they reconnect with `since`, and resend an action by its id."""

import asyncio
import json
from dataclasses import dataclass, field
from itertools import count

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

RETRY_SECONDS = 0.2
POLL_SECONDS = 0.3
# How often a player acts as if an acknowledgement had been lost.
RESEND_ODDS = 0.1


@dataclass
class Ledger:
    """What one room's players were told, by action id."""

    acknowledged: list[tuple[str, int]] = field(default_factory=list)
    refused: set[str] = field(default_factory=set)
    unanswered: set[str] = field(default_factory=set)
    resends: int = 0


class Client:
    """Given several workers, it tries the next one after each failure. With no token it only watches."""

    def __init__(self, name, room, urls, token=None):
        self.name = name
        self.room_id = room["id"]
        self.state = room["state"]
        self.events = []
        self._urls = list(urls)
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}

    @property
    def seq(self):
        return self.events[-1]["seq"] if self.events else -1

    async def play(self, choose, rng, ledger, playing):
        for number in count():
            await asyncio.sleep(rng.uniform(0.02, 0.25))
            await playing.wait()
            action_id, action = f"{self.name}-{number}", choose(self.state, rng)
            ledger.unanswered.add(action_id)
            for repeat in range(1 + (rng.random() < RESEND_ODDS)):
                ledger.resends += repeat
                if not await self._settle(action_id, action, ledger):
                    break
            ledger.unanswered.remove(action_id)

    async def _settle(self, action_id, action, ledger):
        """Send until there is an answer. True if it was accepted."""
        while (answer := await self.attempt(action_id, action)) is None:
            ledger.resends += 1
            await asyncio.sleep(RETRY_SECONDS)
        if answer == "refused":
            ledger.refused.add(action_id)
            return False
        ledger.acknowledged.append((action_id, answer))
        return True

    def _move_on(self):
        self._urls.append(self._urls.pop(0))


class SocketClient(Client):
    _socket = None
    _answer = None

    async def follow(self):
        while True:
            url = f"{self._urls[0].replace('http', 'ws')}/ws/v1/rooms/{self.room_id}?since={self.seq}"
            try:
                async with connect(url, additional_headers=self._headers, proxy=None) as self._socket:
                    async for text in self._socket:
                        self._read(json.loads(text))
            except (OSError, WebSocketException):
                pass
            self._socket = None
            self._resolve(None)
            self._move_on()
            await asyncio.sleep(RETRY_SECONDS)

    async def attempt(self, action_id, action):
        """The event's number, "refused", or None if the outcome is unknown."""
        if self._socket is None:
            return None
        self._answer = asyncio.get_running_loop().create_future()
        try:
            await self._socket.send(json.dumps({"type": "act", "id": action_id, "action": action}))
        except (OSError, WebSocketException):
            return None
        return await self._answer

    def _read(self, frame):
        assert frame["type"] != "room", f"{self.name} was reset instead of being sent what it missed."
        if frame["type"] == "event":
            self.events.append(frame["event"])
            self.state = frame["state"]
        elif frame["type"] == "ack":
            self._resolve(frame["seq"])
        elif frame["type"] == "refused":
            assert frame["code"] not in ("server_fault", "id_reused", "no_seat", "not_signed_in"), frame
            self._resolve(None if frame["code"] == "unavailable" else "refused")

    def _resolve(self, answer):
        if self._answer and not self._answer.done():
            self._answer.set_result(answer)


class RestClient(Client):
    """It takes the workers in turn, as behind a load balancer, and polls the log."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._http = httpx.AsyncClient(headers=self._headers, timeout=60, verify=False, trust_env=False)

    async def follow(self):
        async with self._http:
            while True:
                log = await self._request("GET", f"/log?after={self.seq}")
                if log and log.content and (room := await self._request("GET", "")):
                    self.events += map(json.loads, log.content.splitlines())
                    self.state = room.json()["state"]
                await asyncio.sleep(POLL_SECONDS)

    async def attempt(self, action_id, action):
        reply = await self._request("POST", "/actions", json={"id": action_id, "action": action})
        if reply is None:
            return None
        return reply.json()["event"]["seq"] if reply.is_success else "refused"

    async def _request(self, method, path, **options):
        self._move_on()
        url = f"{self._urls[0]}/api/v1/rooms/{self.room_id}{path}"
        try:
            reply = await self._http.request(method, url, **options)
        except httpx.TransportError:
            return None
        if reply.status_code == 503 and reply.json()["code"] == "unavailable":
            return None
        assert reply.status_code in (200, 409), f"{method} {url}: {reply.status_code} {reply.text}"
        return reply
