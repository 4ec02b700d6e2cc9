"""Clients that behave as the API docs ask: they reconnect with `since`, and resend an action by its id."""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, cycle

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

RETRY_SECONDS = 0.2
POLL_SECONDS = 3
# How often a player acts as if an acknowledgement had been lost.
RESEND_ODDS = 0.1


class Person:
    """Somebody's token. Over HTTP they take the workers in turn, as behind a load balancer."""

    def __init__(self, name, urls):
        self.name, self.urls, self.headers = name, urls, {}
        self.http = httpx.AsyncClient(timeout=60, verify=False, trust_env=False)
        self._workers = cycle(urls)

    async def sign_in(self):
        guest = await self.post("guests", {"name": self.name})
        self.headers["Authorization"] = f"Bearer {guest['token']}"
        return self

    async def attempt(self, method, path, body=None):
        """The reply, or None if the outcome is unknown."""
        url = f"{next(self._workers)}/api/v1/{path}"
        try:
            reply = await self.http.request(method, url, json=body, headers=self.headers)
        except httpx.TransportError:
            return None
        if reply.status_code == 503 and reply.json()["code"] in ("unavailable", "busy"):
            return None
        assert reply.status_code in (200, 201, 409), f"{method} {url}: {reply.status_code} {reply.text}"
        return reply

    async def insist(self, method, path, body=None):
        while (reply := await self.attempt(method, path, body)) is None:  # noqa: ASYNC110
            await asyncio.sleep(RETRY_SECONDS)
        assert reply.is_success, f"{method} {path}: {reply.text}"
        return reply

    async def get(self, path):
        return (await self.insist("GET", path)).json()

    async def post(self, path, body=None):
        return (await self.insist("POST", path, body)).json()


async def connections(urls, path, headers):
    """One socket after another, each to the next worker. `path` is asked afresh for each."""
    for url in cycle(urls):
        try:
            address = f"{url.replace('http', 'ws')}/ws/v1/{path()}"
            async with connect(address, additional_headers=headers, proxy=None) as socket:
                yield socket
        except (OSError, WebSocketException):
            pass
        await asyncio.sleep(RETRY_SECONDS)


async def frames(socket):
    try:
        async for text in socket:
            yield json.loads(text)
    except (OSError, WebSocketException):
        return


async def polled_frames(person, path):
    """The frames of long polls, each sent to the next worker. After a failure it keeps its cursor."""
    opened, cursor = path(), {}
    for url in cycle(person.urls):
        address = httpx.URL(f"{url}/poll/v1/{opened}").copy_merge_params(cursor)
        try:
            reply = (await person.http.get(address, headers=person.headers)).raise_for_status().json()
        except httpx.TransportError:
            await asyncio.sleep(RETRY_SECONDS)
            continue
        for frame in reply["frames"]:
            yield frame
        cursor = {"cursor": reply["cursor"]}
        if reply["close"]:
            await asyncio.sleep(RETRY_SECONDS)
            opened, cursor = path(), {}


@dataclass
class Ledger:
    """What one room's players were told, by action id."""

    acknowledged: list[tuple[str, int]] = field(default_factory=list)
    refused: set[str] = field(default_factory=set)
    resends: int = 0


class Client:
    def __init__(self, person, room_id, seat):
        self.person, self.room_id, self.seat = person, room_id, seat
        self.events = []
        self.state = None
        self.shown = []  # every state that it was sent, with that event's number
        self.curious = asyncio.Event()  # one that polls looks at once; a socket must be told
        self._numbers = count()

    def __str__(self):
        return f"{self.person.name} in room {self.room_id}"

    @property
    def seq(self):
        return self.events[-1]["seq"] if self.events else -1

    async def act(self, action, rng, ledger):
        action_id = f"{self.person.name}-{next(self._numbers)}"
        for repeat in range(1 + (rng.random() < RESEND_ODDS)):
            ledger.resends += repeat
            while (answer := await self.attempt(action_id, action)) is None:
                ledger.resends += 1
                await asyncio.sleep(RETRY_SECONDS)
            if answer == "refused":
                ledger.refused.add(action_id)
                return
            ledger.acknowledged.append((action_id, answer))

    def _see(self, seq, state):
        self.state = state
        self.shown.append((seq, state))


class SocketClient(Client):
    _socket = None
    _answer = None

    async def follow(self):
        person = self.person
        async for socket in connections(person.urls, self._path, person.headers):
            self._socket = socket
            async for frame in frames(socket):
                self._read(frame)
            self._socket = None
            self._resolve(None)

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

    def _path(self):
        return f"rooms/{self.room_id}?since={self.seq}"

    def _read(self, frame):
        if frame["type"] == "event":
            self.events.append(frame["event"])
            self._see(self.seq, frame["state"])
        elif frame["type"] == "room":  # a sealed game sends its view again
            assert frame["room"]["seq"] == self.seq, f"{self} was reset instead of being sent what it missed."
            self._see(self.seq, frame["room"]["state"])
        elif frame["type"] == "ack":
            self._resolve(frame["seq"])
        elif frame["type"] == "refused":
            assert frame["code"] not in ("server_fault", "id_reused", "no_seat", "not_signed_in"), frame
            self._resolve(None if frame["code"] == "unavailable" else "refused")

    def _resolve(self, answer):
        if self._answer and not self._answer.done():
            self._answer.set_result(answer)


class PollingClient(SocketClient):
    """It long-polls the workers in turn, and posts its actions."""

    async def follow(self):
        async for frame in polled_frames(self.person, self._path):
            self._read(frame)

    async def attempt(self, action_id, action):
        body = {"id": action_id, "action": action}
        reply = await self.person.attempt("POST", f"rooms/{self.room_id}/actions", body)
        if reply is None:
            return None
        return reply.json()["event"]["seq"] if reply.is_success else "refused"


class RestClient(Client):
    """It polls the log, but seldom unless it is curious, as polling would be most of the storm's work."""

    async def follow(self):
        while True:
            log = await self.person.attempt("GET", f"rooms/{self.room_id}/log?after={self.seq}")
            if log is None:
                await asyncio.sleep(RETRY_SECONDS)
            elif log.content and (reply := await self.person.attempt("GET", f"rooms/{self.room_id}")):
                self.events += map(json.loads, log.content.splitlines())
                room = reply.json()
                self._see(room["seq"], room["state"])
            self.curious.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self.curious.wait()

    async def attempt(self, action_id, action):
        body = {"id": action_id, "action": action}
        reply = await self.person.attempt("POST", f"rooms/{self.room_id}/actions", body)
        if reply is None:
            return None
        if not reply.is_success:
            self.curious.set()
            return "refused"
        self.state = reply.json()["state"]
        return reply.json()["event"]["seq"]
