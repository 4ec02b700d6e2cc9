"""The games in the storm, and how its players choose their moves."""

from collections.abc import Callable
from typing import NamedTuple

from toadstool_festival.engine.rules import RULES as FESTIVAL
from toadstool_festival.feast.rules import FEAST
from toadstool_games.spilled.engine.rules import RULES as SPILLED
from toadstool_games.spilled.hands.rules import HANDS

RULEBOOKS = {rules.version: rules for rules in (SPILLED, HANDS, FESTIVAL, FEAST)}

# A win would end the game, whereas a loss can be rewound for ever.
UNWINNABLE = {
    "critters": ["grizzly", "gopher", "penguin", "goose", "frog", "crocodile", "rhino", "sheep"],
    "locations": [{"type": kind, "mushrooms": 999} for kind in ("beach", "canyon", "jungle")],
}


def day_action(state, rng):
    if not state["moves"]:
        return None
    move = rng.choice(state["moves"])
    if move == "wait":
        return {"type": "wait", "turn": state["turn"]}
    return {"type": "play", "turn": state["turn"], "critter": move[0], "area": move[1]}


def spilled_action(state, rng):
    if state["status"] != "playing":
        return {"type": "rewind", "turn": state["turn"], "day": rng.randint(1, len(state["line"]))}
    return day_action(state, rng)


def festival_action(state, rng):
    if len(state["guests"]) < 3:
        return {"type": "invite", "name": ""}
    guest = rng.choice(state["guests"])
    if guest["satisfaction"] == 3:
        return {"type": "goodbye", "guest": guest["id"]}
    return {"type": "feed", "guest": guest["id"]} if state["table"]["mushrooms"] else {"type": "forage"}


def feast_action(state, rng):
    return rng.choice(state["choices"]) if state["choices"] else None


def hands_awaits(state, seat):
    return state["awaiting"] is not None and seat in state["awaiting"]["seats"]


def feast_awaits(state, seat):
    return state["status"] == "playing" and seat not in state["chosen"]


class Game(NamedTuple):
    title: str
    request: dict
    choose: Callable  # from a player's view to an action, or None
    awaits: Callable | None = None  # for a sealed game: whether a view shows that a seat owes a move

    @property
    def sealed(self):
        return self.awaits is not None


PUZZLE = Game(
    "Spilled", {"game": "spilled", "options": {"puzzle": UNWINNABLE, "mode": "free"}}, spilled_action
)
SANDBOX = Game("Festival", {"game": "festival", "options": {"preset": "classic"}}, festival_action)
HANDS_GAME = Game("Hands", {"game": "spilled", "options": {"mode": "hands"}}, day_action, hands_awaits)
FEAST_GAME = Game("Feast", {"game": "festival", "options": {"preset": "feast"}}, feast_action, feast_awaits)
GAMES = (PUZZLE, SANDBOX, HANDS_GAME, FEAST_GAME)
OVER_REST = (SANDBOX, FEAST_GAME)  # where one player has no socket
