"""A timed game that nobody is connected to. Its clock must outlast every fault."""

import asyncio
import json
import uuid
from collections import Counter

from tests.support.server import patched
from tests.third_game.matches import INSTALL
from tests.third_game.race import RACE
from toadstool.kernel.audit import verify

COMMAND = patched(INSTALL)
_TIME_UPS = "SELECT count(*) FROM rooms_event WHERE room_id = %s AND type = 'time_up'"


class Clockwork:
    def __init__(self, cluster, host, friend):
        self.cluster, self.host, self.friend = cluster, host, friend
        self.id, self.lines = None, []

    async def open(self):
        room = await self.host.post("rooms", {"game": "race", "options": {"seconds": 1, "goal": 10**9}})
        self.id = room["id"]
        await self.friend.post(f"rooms/{self.id}/join", {"invite": room["invite"]})
        await self.host.post(f"rooms/{self.id}/actions", _request("begin"))
        return self

    async def ticks_again(self):
        before = await self._time_ups()
        while await self._time_ups() == before:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        # A game in which nobody ever moves would be closed.
        await self.host.attempt("POST", f"rooms/{self.id}/actions", _request("roll"))

    async def close(self):
        await self.host.post(f"rooms/{self.id}/actions", _request("close"))
        sql = "SELECT line FROM rooms_event WHERE room_id = %s ORDER BY seq"
        self.lines = [line.encode() for (line,) in self.cluster.query(sql, [self.id])]
        return check(self.lines)

    async def _time_ups(self):
        return await asyncio.to_thread(self.cluster.query, _TIME_UPS, [self.id])


def check(lines):
    """The audit rejects a `time_up` that is early, and so a second one for the same deadline."""
    verdict = verify(lines, {RACE.version: RACE})
    assert verdict.sound, f"The timed game is not sound: {verdict.reason}"
    types = Counter(json.loads(line)["action"]["type"] for line in lines)
    return Counter({"deadlines": types["time_up"], "outages given back": types["time_back"]})


def _request(kind):
    return {"id": uuid.uuid4().hex, "action": {"type": kind}}
