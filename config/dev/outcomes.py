"""What came of a step, and how that differs from what was recorded."""

import dataclasses
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from enum import Enum
from functools import cache
from typing import Any

import msgspec

from toadstool.kernel.differences import same_json
from toadstool.kernel.rules import Fact
from toadstool.kernel.shapes import JsonObject
from toadstool.testing.dice import as_json


class Difference(msgspec.Struct, frozen=True):
    where: str  # such as "state.points.1"
    before: Any
    now: Any


def first_difference(recorded: bytes, outcome: JsonObject) -> Difference | None:
    for part, before in msgspec.json.decode(recorded).items():
        if not same_json(before, outcome.get(part)):
            return _narrowed(part, before, as_json(outcome.get(part)))
    return None


def _narrowed(where: str, before: Any, now: Any) -> Difference:
    """Goes down to the first value that differs."""
    if isinstance(before, dict) and isinstance(now, dict):
        if keys := [key for key in before | now if (key in before) != (key in now)]:
            return Difference(
                where, *({key: each[key] for key in keys if key in each} for each in (before, now))
            )
        inner = [(f"{where}.{key}", before[key], now[key]) for key in before]
    elif isinstance(before, list) and isinstance(now, list) and len(before) == len(now):
        inner = [(f"{where}[{index}]", *pair) for index, pair in enumerate(zip(before, now, strict=True))]
    else:
        inner = []
    return next(
        (_narrowed(*each) for each in inner if not same_json(*each[1:])), Difference(where, before, now)
    )


def plain(value: Any, inside: tuple[int, ...] = ()) -> Any:
    """Any state, even one that msgspec cannot encode, as JSON that is the same in every process."""
    if isinstance(value, Enum):
        return plain(value.value)
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, bytes):
        return value.hex()
    if id(value) in inside:
        return "(a cycle)"
    inside = (*inside, id(value))
    if isinstance(value, set | frozenset):
        return sorted((plain(each, inside) for each in value), key=repr)
    if (fields := _fields_of(value)) is not None:
        return {str(plain(key)): plain(each, inside) for key, each in fields.items()}
    if isinstance(value, list | tuple | deque):
        return [plain(each, inside) for each in value]
    # A default repr holds an address, which would differ after each save.
    return type(value).__name__ if " at 0x" in repr(value) else repr(value)


def with_sets(facts: list[JsonObject]) -> list[Any]:
    """Each fact as its Fact, if its class declares a set. JSON does not show which lists are unordered."""
    return [_as_declared(fact) for fact in facts]


def _as_declared(fact: JsonObject) -> Any:
    for kind in _facts_with_sets().get(fact.get("type"), ()):
        with suppress(msgspec.ValidationError):
            if same_json(fact, typed := msgspec.convert(fact, kind)):
                return typed
    return fact


@cache
def _facts_with_sets() -> dict[Any, list[type[Fact]]]:
    found: dict[Any, list[type[Fact]]] = {}
    kinds = Fact.__subclasses__()
    for kind in kinds:
        kinds += kind.__subclasses__()
        with suppress(NameError, TypeError):  # its annotations are not ones that msgspec can read
            if "SetType(" in repr(msgspec.inspect.type_info(kind)):
                found.setdefault(kind.__struct_config__.tag, []).append(kind)
    return found


def holds_a_set(value: Any) -> bool:
    """Then the order of its JSON differs from one process to the next."""
    fields = _fields_of(value)
    inner = fields.values() if fields else value if isinstance(value, list | tuple) else ()
    return isinstance(value, set | frozenset) or any(map(holds_a_set, inner))


def _fields_of(value: Any) -> Mapping[Any, Any] | None:
    if isinstance(value, Mapping):
        return value
    if isinstance(value, msgspec.Struct):
        return msgspec.structs.asdict(value)
    if isinstance(value, type | Enum):
        return None
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return dict(zip(value._fields, value, strict=True))
    return getattr(value, "__dict__", None) or None
