"""Mistakes in how GameRules are declared, which would otherwise show late, obscurely or not at all."""

from collections.abc import Collection
from typing import Any, get_args

import msgspec

from toadstool.kernel.rules import Action, Close, GameRules, Secrets, defines
from toadstool.kernel.seats import Players

RESERVED_TAGS = ("create", "join", "leave", "remove", "take_host", "begin", "close", "time_up", "time_back")


def check(rules: object, answered: Collection[type[Action]] | None = None) -> None:
    """Raises a TypeError that says what to change. Other kinds of rules are left alone.

    `answered` are the actions whose `answer` the variant fills in, if the variant is known.
    """
    if isinstance(rules, type):
        raise TypeError(f"Rules are an instance, so write {rules.__name__}(), with the brackets.")
    if not isinstance(rules, GameRules):
        return
    name = type(rules).__name__
    if not isinstance(getattr(rules, "version", None), str):
        raise TypeError(f'{name} needs a version, such as `version = "chess/1"`.')
    if not isinstance(getattr(rules, "players", None), Players):
        raise TypeError(f"{name} must say how many play, such as `players = Players(2, 4)`.")
    if not isinstance(rules.secrets, Secrets | None):
        raise TypeError(f"To keep secrets, {name} needs `secrets = Secrets()`, with the brackets.")
    if defines(rules, "deadline") and not defines(rules, "time_up"):
        raise TypeError(f"{name} has a `deadline`, so it needs a `time_up`.")
    actions = getattr(rules, "actions", None)
    for action in get_args(actions) or (actions,):
        if not (isinstance(action, type) and issubclass(action, Action)):
            raise TypeError(f"{name} must list its Action classes as a union: `actions = Play | Pass`.")
        if action is not Close:
            _check_action(rules, action, may_be_answered=answered is None or action in answered)


def _check_action(rules: GameRules[Any], action: type[Action], *, may_be_answered: bool) -> None:
    name, fields = action.__name__, action.__struct_encode_fields__
    if (tag := action.__struct_config__.tag) in RESERVED_TAGS:
        raise TypeError(f"The action type {tag!r} is the kernel's. Give {name} another tag.")
    for field in msgspec.structs.fields(action):
        if field.name == "secret" or (field.name == "answer" and (field.required or not may_be_answered)):
            raise TypeError(f"The server drops `{field.name}` from what players send. Rename it in {name}.")
    if not isinstance(action.sealed, tuple | list) or not set(action.sealed) <= set(fields):
        raise TypeError(
            f"{name}.sealed must be a tuple of names from {fields}, with no annotation, such as "
            '`sealed = ("card",)`.'
        )
    if action.sealed and rules.secrets is None:
        raise TypeError(f"{name} has sealed fields, so {type(rules).__name__} needs `secrets = Secrets()`.")
