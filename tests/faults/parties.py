"""A room with its players and spectators, and the check of what they saw against its log."""

import json
import random
from collections import Counter

from tests.faults.clients import Ledger, RestClient, SocketClient
from tests.support.bot import Bot


def spilled_action(state, rng):
    if state["status"] != "playing":
        return {"type": "rewind", "turn": state["turn"], "day": rng.randint(1, len(state["line"]))}
    move = rng.choice(state["moves"])
    if move == "wait":
        return {"type": "wait", "turn": state["turn"]}
    return {"type": "play", "turn": state["turn"], "critter": move[0], "area": move[1]}


def festival_action(state, rng):
    if len(state["guests"]) < 3:
        return {"type": "invite", "name": ""}
    guest = rng.choice(state["guests"])
    if guest["satisfaction"] == 3:
        return {"type": "goodbye", "guest": guest["id"]}
    return {"type": "feed", "guest": guest["id"]} if state["table"]["mushrooms"] else {"type": "forage"}


# A win would end the game, whereas a loss can be rewound for ever.
UNWINNABLE = {
    "critters": ["grizzly", "gopher", "penguin", "goose", "frog", "crocodile", "rhino", "sheep"],
    "locations": [{"type": kind, "mushrooms": 999} for kind in ("beach", "canyon", "jungle")],
}
GAMES = {
    "spilled": ({"puzzle": UNWINNABLE, "mode": "free"}, spilled_action),
    "festival": ({"preset": "classic"}, festival_action),
}


class Party:
    """Three players who use whichever worker answers, and a spectator tied to each worker."""

    def __init__(self, game, urls, seed):
        options, self._choose = GAMES[game]
        self.game, self.seed, self.ledger = game, seed, Ledger()
        self._host, second, third = (Bot(name, urls[0]) for name in ("Ada", "Bo", "Cy"))
        self.room = self._host.create(game, options)
        second.join(self.room)
        third.join(self.room)
        self.players = [
            SocketClient("first", self.room, urls, self._host.token),
            SocketClient("second", self.room, urls[::-1], second.token),
            RestClient("rest", self.room, urls, third.token),
        ]
        self.clients = [*self.players, *(SocketClient(f"spectator at {u}", self.room, [u]) for u in urls)]

    def coroutines(self, playing):
        yield from (client.follow() for client in self.clients)
        for player in self.players:
            yield player.play(self._choose, random.Random(f"{self.seed}/{player.name}"), self.ledger, playing)

    def close(self):
        """Closing a festival reveals its secret, so that the audit checks every draw as well."""
        if self.game == "festival":
            self._host.play(self.room, {"type": "close"}, "close")
            self.ledger.acknowledged.append(("close", self._host.room(self.room)["seq"]))

    def check(self, lines):
        log = [json.loads(line) for line in lines]
        places = {event["id"]: event["seq"] for event in log if event["id"]}
        repeated = [id for id, count in Counter(event["id"] for event in log).items() if id and count > 1]
        assert not repeated, f"In the log more than once: {repeated}"
        lost = [(id, seq) for id, seq in self.ledger.acknowledged if places.get(id) != seq]
        assert not lost, f"Acknowledged, but not at that place in the log: {lost}"
        assert not self.ledger.refused & places.keys(), "An action was refused, and yet is in the log."
        assert places.keys() == dict(self.ledger.acknowledged).keys(), "An event was never acknowledged."
        state = self._host.state(self.room)
        for client in self.clients:
            assert client.events == log, f"{client.name} did not see each event once and in order."
            assert client.state == state, f"{client.name} ended on another state than the server's."
        assert self._host.export(self.room).decode() == "".join(f"{line}\n" for line in lines)
