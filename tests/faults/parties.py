"""A room with its players, bots and spectators, and the check of what they saw against its log."""

import asyncio
import json
from collections import Counter
from contextlib import suppress

import msgspec

from tests.faults.clients import Ledger
from tests.faults.games import PUZZLE, RULEBOOKS
from toadstool.kernel.audit import Audit

# A game with no end gives way to a new one after this many, so that a long run costs no more a fault.
MOST_EVENTS = 400


class Party:
    def __init__(self, game, room, players, spectators=()):
        self.game, self.id, self.ledger = game, room["id"], Ledger()
        self.bots = [player["seat"] for player in room["players"] if player.get("bot")]
        self.players, self.clients = players, [*players, *spectators]

    @property
    def is_over(self):
        first = self.clients[0]
        return first.state["status"] != "playing" if self.game.sealed else first.seq >= MOST_EVENTS

    async def keep_playing(self, player, rng, stop):
        while not stop.is_set():
            if player.state and (action := self.game.choose(player.state, rng)):
                await player.act(action, rng, self.ledger)
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), rng.uniform(0.02, 0.5))

    async def play_once(self, player, rng, stop):
        """A short game is spent a move at a time, close to the fault."""
        await asyncio.sleep(rng.uniform(0, 0.35))
        while not stop.is_set():
            if player.state and (action := self.game.choose(player.state, rng)):
                await player.act(action, rng, self.ledger)
                return
            await asyncio.sleep(0.05)

    async def close(self, rng):
        """Closing reveals the secret, so that the audit checks every draw and sealed value as well."""
        if self.game is not PUZZLE and self.clients[0].state["status"] == "playing":
            await self.players[0].act({"type": "close"}, rng, self.ledger)

    def behind(self, head):
        head = max(head, *(client.seq for client in self.clients))
        late = [client for client in self.clients if client.seq < head]
        for client in late:
            client.curious.set()
        return list(map(str, late))

    def idle_bots(self):
        owing = [seat for seat in self.bots if self.game.awaits(self.clients[0].state, seat)]
        return [f"the bot in seat {seat} of room {self.id}" for seat in owing]

    def check(self, lines):
        """Holds all that its clients were told against the stored log, and gives counts for the report."""
        log = [json.loads(line) for line in lines]
        self._check_answers(log)
        self._check_bots(log)
        audit = Audit(RULEBOOKS)
        tables = [table for _, table in audit.run(line.encode() for line in lines)]
        assert audit.verdict.sound, f"Room {self.id} is not sound: {audit.verdict.reason}"
        assert audit.verdict.draws != "sealed", f"Room {self.id} never revealed its secret."
        for client in self.clients:
            assert client.events == log, f"{client} did not see each event once and in order."
            assert client.shown[-1][0] == len(log) - 1, f"{client} was left with an old view."
            for seq, state in client.shown if self.game.sealed else client.shown[-1:]:
                view = json.loads(msgspec.json.encode(tables[seq].view(client.seat)))
                assert state == view, f"{client} was not shown its own view of event {seq}."
        return Counter(
            {
                self.game.title: 1,
                "actions": len(dict(self.ledger.acknowledged)),
                "resends": self.ledger.resends,
                "bot moves": sum(event["seat"] in self.bots and _is_move(event) for event in log),
                "clients": len(self.clients),
                "sealed views": self.game.sealed * sum(len(client.shown) for client in self.clients),
            }
        )

    def _check_answers(self, log):
        ids = Counter(event["id"] for event in log if event["id"])
        assert max(ids.values(), default=1) == 1, f"In the log more than once: {ids.most_common(1)}"
        places = {event["id"]: event["seq"] for event in log}
        lost = [(id, seq) for id, seq in self.ledger.acknowledged if places.get(id) != seq]
        assert not lost, f"Acknowledged, but not at that place in the log of {self.id}: {lost}"
        assert not (both := self.ledger.refused & ids.keys()), f"Refused, and yet in {self.id}: {both}"
        moves = {event["id"] for event in log if _is_move(event) and event["seat"] not in self.bots}
        unheard = moves - dict(self.ledger.acknowledged).keys()
        assert not unheard, f"In the log of {self.id}, but never acknowledged: {unheard}"

    def _check_bots(self, log):
        """Every worker may ask a bot. In Feast it may choose again, but only once a pin has told it more."""
        chosen = set()
        for event in log:
            action = event["action"]
            if action["type"] == "pin_clue":
                chosen.clear()
            elif action["type"] == "choose" and event["seat"] in self.bots:
                choice = event["seat"], action["round"]
                assert choice not in chosen, f"A bot chose twice, at event {event['seq']} of {self.id}."
                chosen.add(choice)


def _is_move(event):
    return event["action"]["type"] not in ("create", "join", "close")
