"""Digests of a game's state. A log records no state, so these are how an edit that changes only the state is
noticed: one is kept beside each log, and a later replay must arrive at the same."""

import dataclasses
import hashlib
import inspect
from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import date
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, ClassVar, Literal, Union, get_args, get_origin, get_type_hints

import msgspec

from toadstool.kernel.table import Table

_HALF = 16
_UNENCODABLE = (TypeError, OverflowError, RecursionError)
_SCALARS = (NoneType, bool, int, float, str, bytes, date, ...)


def of(table: Table) -> str | None:
    """A digest of the state. Its first half covers the event, the state's field names and the encoding, and
    its second half covers the values. None for a state that cannot be encoded."""
    state = table.state
    if (values := _encoded(state)) is None:
        return None
    if table.match:  # the deadline and the results follow from the rules, and are in no log either
        values += msgspec.json.encode([table.match.deadline, table.match.results])
    kind: type = type(state)
    return _digest(f"{table.head} {_layout(kind)} {_undeclared_fields(state)}".encode()) + _digest(values)


def contradicts(kept: str, table: Table) -> bool:
    """Fingerprints whose first halves differ cannot be compared. A state that has gained, lost or renamed a
    field may mean just what it did."""
    now = of(table)
    if now is None or now == kept or now[:_HALF] != kept[:_HALF]:
        return False
    return not _has_unsortable_sets(table.state)


def snapshot(state: Any) -> bytes | None:
    """Quick, and only for comparing with another that this process has taken."""
    try:
        return msgspec.msgpack.encode(state)
    except _UNENCODABLE:
        return None


def checksum(state: Any) -> int | bytes | None:
    """For noticing a change in place: take one before and one after. None if there is no telling."""
    kind: type = type(state)
    if _hash_covers(kind):
        with suppress(TypeError):  # it holds a list, say, whatever it declares
            return hash(state)
    return snapshot(state)


@cache
def _hash_covers(kind: type) -> bool:
    """Hashing is several times as quick as encoding, but an ordinary object's hash ignores its contents."""
    return _is_frozen(kind, set())


def _is_frozen(hint: Any, seen: set[type]) -> bool:
    origin = get_origin(hint)
    if origin in (tuple, frozenset, Union, UnionType):
        return all(_is_frozen(each, seen) for each in get_args(hint))
    if origin in (Literal, ClassVar) or hint in _SCALARS:
        return True
    if not isinstance(hint, type):
        return False
    if hint in seen or issubclass(hint, Enum):
        return True
    seen.add(hint)
    config = getattr(hint, "__struct_config__", None) or getattr(hint, "__dataclass_params__", None)
    is_value = config is not None and config.frozen and config.eq
    return is_value and all(_is_frozen(each, seen) for each in _hints(hint).values())


def _encoded(state: Any) -> bytes | None:
    """The same bytes in every process, whatever order it keeps sets in."""
    with suppress(*_UNENCODABLE):
        # msgspec sorts only keys that are text, and its way round that is several times slower.
        parts = [sorted(each.items()) if type(each) is dict else each for each in _parts(state) or [state]]
        return msgspec.msgpack.encode(parts, order="deterministic")
    with suppress(*_UNENCODABLE):
        return msgspec.msgpack.encode(msgspec.to_builtins(state, str_keys=True, order="deterministic"))
    return None


def _parts(value: Any) -> Collection[Any]:
    if isinstance(value, msgspec.Struct):
        return msgspec.structs.astuple(value)
    if dataclasses.is_dataclass(value):
        return [getattr(value, field.name) for field in dataclasses.fields(value)]
    return ()


def _undeclared_fields(state: Any) -> object:
    if isinstance(state, dict):
        return sorted(map(repr, state))
    return len(state) if isinstance(state, tuple | list) else None


def _has_unsortable_sets(value: Any, *, is_sorted: bool = False) -> bool:
    """`<` between sets means "subset", so sorting whatever holds them gives no fixed order."""
    if isinstance(value, set | frozenset):
        return is_sorted or any(_has_unsortable_sets(each, is_sorted=True) for each in value)
    if isinstance(value, dict) and any(_has_unsortable_sets(key, is_sorted=True) for key in value):
        return True
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    return any(_has_unsortable_sets(each, is_sorted=is_sorted) for each in inner or _parts(value))


@cache
def _layout(kind: type) -> str:
    """The declared fields, and a sample of the encoding, which an upgrade of msgspec may change."""
    struct = msgspec.defstruct("Sample", ["b", "a"], tag=True)
    dataclass = dataclasses.make_dataclass("Sample", ["b", "a"])
    values = {"b": 1.5, "a": {"b", "a"}}, {10: b"", 9: None}
    samples = [_encoded([struct(each, dataclass(True, -1))]) for each in values]
    return _digest(repr([*_fields(kind, set()), samples]).encode())


def _fields(kind: Any, seen: set[type]) -> Iterator[tuple[str, Any]]:
    """The names and types of a class's fields, and of those of the classes that they hold."""
    for each in _within(kind):
        if _has_fields(each) and each not in seen:
            seen.add(each)
            for name, hint in _hints(each).items():
                yield name, hint
                yield from _fields(hint, seen)


def _hints(kind: type) -> dict[str, Any]:
    try:
        return get_type_hints(kind)
    except NameError:  # a type that is imported only for the type checker
        return inspect.get_annotations(kind)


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
