"""A gathering whose host starts rounds in mid-fault, and the check of its record."""

import asyncio
import json
import re
from collections import Counter

from tests.faults.clients import SocketClient, connections, frames, polled_frames
from tests.faults.games import FEAST_GAME, UNWINNABLE, Game, day_action
from tests.faults.parties import Party

MOST_ROUNDS = 40
# A table has one attempt, and a deal of its own: while it plays, other rooms of that deal are shut to it.
_DEAL = {"puzzle": UNWINNABLE | {"critters": UNWINNABLE["critters"][::-1]}, "mode": "free"}
ROUNDS = (Game("Spilled", {"game": "spilled", "options": _DEAL}, day_action), FEAST_GAME)


class Gathering:
    """Three members at tables of two, so that in Feast one has a bot for company."""

    def __init__(self, host, members):
        self.host, self.members = host, members
        self.round = 0  # the last that the host was told has begun
        self.places = {}  # by member: where their socket last sent them
        self.seated = {}  # by round: each member's room, in the order of `members`

    async def open(self):
        made = await self.host.post("gatherings", {"title": "Storm"})
        self.id, self.path = made["id"], f"gatherings/{made['id']}"
        for member in self.members:
            await member.post("gatherings/join", {"code": made["code"]})
        await self.start_round()
        return self

    async def follow(self, member):
        async for frame in self._frames_for(member):
            if frame["type"] == "place":
                self.places[member] = frame["place"]

    async def _frames_for(self, member):
        """The first member polls, and the others have sockets."""
        if member is self.members[0]:
            async for frame in polled_frames(member, lambda: self.path):
                yield frame
        async for socket in connections(member.urls, lambda: self.path, member.headers):
            async for frame in frames(socket):
                yield frame

    async def start_round(self, delay=0):
        """Pressed until it is answered, and then once more."""
        await asyncio.sleep(delay)
        number = self.round + 1
        plan = ROUNDS[number % 2].request | {"table_size": 2, "round": number}
        for _ in range(2):
            told = (await self.host.post(f"{self.path}/rounds", plan))["round"]
            assert told == number, f"The host asked for round {number}, and got round {told}."
        self.round = number

    def behind(self):
        late = [member for member in self.members if self.places.get(member, {}).get("round") != self.round]
        return [f"{member.name} in the gathering" for member in late]

    async def take_seats(self):
        """The parties of a round that the members have not yet gone to."""
        if self.round in self.seated:
            return []
        self.seated[self.round] = [self.places[member]["room"] for member in self.members]
        rooms, players = {}, {}
        for member, room_id in zip(self.members, self.seated[self.round], strict=True):
            room = rooms[room_id] = await member.get(f"rooms/{room_id}")
            players.setdefault(room_id, []).append(SocketClient(member, room_id, room["seat"]))
        return [Party(ROUNDS[self.round % 2], room, players[room_id]) for room_id, room in rooms.items()]

    async def close(self):
        self.standings = (await self.host.post(f"{self.path}/close"))["standings"]
        self.archive = (await self.host.insist("GET", f"{self.path}/archive.zip")).content

    def check(self, cluster):
        sql = "SELECT line FROM gatherings_entry WHERE gathering_id = %s ORDER BY seq"
        actions = [json.loads(line)["action"] for (line,) in cluster.query(sql, [self.id])]
        rounds = [action["tables"] for action in actions if action["type"] == "start_round"]
        assert len(rounds) == self.round, f"The host began {self.round} rounds; the log has {len(rounds)}."
        for number, tables in enumerate(rounds, start=1):
            rooms = {member: table["room"] for table in tables for member in table["members"]}
            logged = [rooms[member] for member in sorted(rooms)]
            assert logged == self.seated[number], f"In round {number}, somebody went to the wrong table."
        stored = {id for (id,) in cluster.query("SELECT id FROM rooms_room WHERE gathering = %s", [self.id])}
        assert stored == {table["room"] for tables in rounds for table in tables}, "A table is in no round."

        worker = cluster.workers[0]
        (worker.data_dir / "archive.zip").write_bytes(self.archive)
        verdict = worker.manage("verify", "archive.zip").stdout
        assert verdict.startswith("Sound:"), verdict
        audited = dict(re.findall(r"member (\d+): ([\d,]+)", verdict))
        shown = {str(row["member"]): f"{row['points']:,}" for row in self.standings}
        assert shown == audited, f"The standings are {shown}, but the archive gives {audited}."
        return Counter(gatherings=1, rounds=self.round)
