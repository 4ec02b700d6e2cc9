"""The actions that every room understands, and how any action is read."""

from functools import cache
from typing import Any, get_args

import msgspec

from toadstool.kernel.log import Event, Hash
from toadstool.kernel.refusal import Invalid, Unknown
from toadstool.kernel.rules import Action, AnyRules, Close, GameRules
from toadstool.kernel.shapes import JsonObject, Natural, read, to_json

SERVER_FIELDS = ("secret", "answer")


class Parent(msgspec.Struct, frozen=True):
    """The event that a fork starts from."""

    room: str
    seq: Natural
    hash: Hash


class Create(Action, frozen=True, tag="create"):
    """Event 0. Its setup holds all the content that the game will ever need."""

    format: str
    rules: str
    commitment: Hash
    setup: JsonObject
    parent: Parent | None = None


class Join(Action, frozen=True, tag="join"):
    """The event's seat is taken."""


class Leave(Action, frozen=True, tag="leave"):
    """Give up your seat. If you were the host, the next player to have arrived takes over."""


class Remove(Action, frozen=True, tag="remove"):
    """The host takes another player's seat away."""

    seat: Natural


class TakeHost(Action, frozen=True, tag="take_host"):
    """Become the host in place of one who is absent. They keep their seat."""

    # Filled in by the server with the host's seat if a bot holds it. Nobody then has to wait.
    answer: Natural | None = None


class Reveal(Action, frozen=True, tag="close"):
    """The `close` that follows an ending. It has no id, and leaves the game as it is."""

    secret: str = ""


class Begin(Action, frozen=True, tag="begin"):
    """The host ends the waiting room, and the game starts with those who are seated."""


class TimeUp(Action, frozen=True, tag="time_up"):
    """The deadline that the rules named has passed."""


class TimeBack(Action, frozen=True, tag="time_back"):
    """The server was down, so the game's clock goes back by this many milliseconds."""

    ms: Natural


# The server's own events under GameRules. They have no id, and seat 0 whether or not anybody is in it.
ClockAction = TimeUp | TimeBack
CLOCK_ACTIONS: dict[str, type[Action]] = {"time_up": TimeUp, "time_back": TimeBack}

# What any room does by itself, whatever its game.
Seating = Join | Leave | Remove | TakeHost


def _by_type(rules: AnyRules) -> dict[str, type[Action]]:
    return _shapes(rules.actions, isinstance(rules, GameRules))


@cache
def _shapes(game_actions: Any, is_match: bool) -> dict[str, type[Action]]:
    own = {_type_of(shape): shape for shape in get_args(game_actions) or (game_actions,)}
    common: list[type[Action]] = [Leave, Remove, TakeHost]
    if is_match:
        common += [Begin, Close]
    return own | {_type_of(shape): shape for shape in common}


def _type_of(shape: type[Action]) -> str:
    return str(shape.__struct_config__.tag)


def lists_close(rules: AnyRules) -> bool:
    return "close" in _by_type(rules)


def shape_of(rules: AnyRules, raw: JsonObject) -> type[Action]:
    kind = raw.get("type")
    shapes = _by_type(rules)
    if not isinstance(kind, str) or kind not in shapes:
        refusal = Unknown if isinstance(kind, str) and kind != "create" else Invalid
        raise refusal("unknown_action", f"An action's type must be one of: {', '.join(shapes)}.")
    return shapes[kind]


def read_action(rules: AnyRules, raw: JsonObject) -> Action:
    """An action as the log holds it."""
    shape = shape_of(rules, raw)
    return read(raw, shape, f"{raw['type']} action", "bad_action")


def read_recorded(rules: AnyRules, event: Event) -> Action:
    """The action of any event but the first, including those that no client can send."""
    kind = event.action.get("type")
    if kind == "close" and event.id is None:
        return read(event.action, Reveal, "close action", "bad_action")
    if isinstance(rules, GameRules) and isinstance(kind, str) and kind in CLOCK_ACTIONS:
        return read(event.action, CLOCK_ACTIONS[kind], f"{kind} action", "bad_action")
    return Join() if kind == "join" else read_action(rules, event.action)


def read_request(rules: AnyRules, raw: JsonObject) -> Action:
    """An action as a player asks for it: without the fields that the server fills in."""
    return read_action(rules, {name: value for name, value in raw.items() if name not in SERVER_FIELDS})


def as_requested(rules: AnyRules, action: Action | JsonObject) -> Action:
    """What the player asked for, for telling a resend from another action with the same id."""
    return read_request(rules, action if isinstance(action, dict) else to_json(action))
