"""The actions that every room understands, and how any action is read."""

from functools import cache
from typing import Any, get_args

import msgspec

from games.kernel.log import Hash
from games.kernel.refusal import Invalid
from games.kernel.rules import Action, Rules
from games.kernel.shapes import JsonObject, Natural, read, to_json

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


@cache
def _by_type(game_actions: Any) -> dict[str, type[Action]]:
    shapes = (*(get_args(game_actions) or (game_actions,)), Leave, Remove)
    return {str(shape.__struct_config__.tag): shape for shape in shapes}


def read_action(rules: Rules[Any], raw: JsonObject) -> Action:
    """An action as the log holds it."""
    kind = raw.get("type")
    shapes = _by_type(rules.actions)
    if not isinstance(kind, str) or kind not in shapes:
        raise Invalid("unknown_action", f"An action's type must be one of: {', '.join(shapes)}.")
    return read(raw, shapes[kind], f"{kind} action", "bad_action")


def read_request(rules: Rules[Any], raw: JsonObject) -> Action:
    """An action as a player asks for it: without the fields that the server fills in."""
    return read_action(rules, {name: value for name, value in raw.items() if name not in SERVER_FIELDS})


def as_requested(rules: Rules[Any], action: Action | JsonObject) -> Action:
    """What the player asked for, for telling a resend from another action with the same id."""
    return read_request(rules, action if isinstance(action, dict) else to_json(action))
