"""Digests of a game's state. A log records no state, so these are how an edit that changes only the state is
noticed: one is kept beside each log, and a later replay must arrive at the same."""

import dataclasses
import hashlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any, get_args, get_type_hints

import msgspec

from games.kernel.table import Table

_HALF = 16


def of(table: Table) -> str | None:
    """Its first half stands for the event and the state's declared fields, and its second for their values.
    None for a state that declares no fields, or that cannot be encoded."""
    kind: type = type(table.state)
    fields = _declared_fields(kind)
    values = encoded(table.state) if fields else None
    return None if values is None else _digest(f"{table.head} {fields}".encode()) + _digest(values)


def disagree(kept: str | None, now: str | None) -> bool:
    """A state that has gained, lost or renamed a field cannot be compared, and may mean just what it did."""
    return kept is not None and now is not None and kept[:_HALF] == now[:_HALF] and kept != now


def encoded(state: Any) -> bytes | None:
    """The same bytes in every process, whatever order it keeps sets in."""
    with suppress(TypeError, OverflowError, RecursionError):
        try:
            return msgspec.msgpack.encode(state, order="deterministic")
        except TypeError:  # this slower way also sorts keys that are numbers
            return msgspec.msgpack.encode(msgspec.to_builtins(state, str_keys=True, order="deterministic"))
    return None


@cache
def _declared_fields(kind: type) -> str:
    fields = list(_fields(kind, set()))
    return _digest(repr(fields).encode()) if fields else ""


def _fields(kind: Any, seen: set[type]) -> Iterator[tuple[str, Any]]:
    """The names and types of a class's fields, and of those of the classes that they hold."""
    for each in _within(kind):
        if _has_fields(each) and each not in seen:
            seen.add(each)
            with suppress(NameError):  # a type that is imported only for the type checker
                for name, hint in get_type_hints(each).items():
                    yield name, hint
                    yield from _fields(hint, seen)


def _has_fields(kind: Any) -> bool:
    return isinstance(kind, type) and (
        issubclass(kind, msgspec.Struct | tuple) or dataclasses.is_dataclass(kind)
    )


def _within(hint: Any) -> Iterator[Any]:
    yield hint
    for argument in get_args(hint):
        yield from _within(argument)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:_HALF]
