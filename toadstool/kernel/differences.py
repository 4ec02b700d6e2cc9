"""Compares what an event recorded with what the installed rules make of it now."""

import dataclasses
from collections.abc import Iterator
from typing import Any, Literal

import msgspec

from toadstool.kernel.actions import Reveal
from toadstool.kernel.log import Event
from toadstool.kernel.refusal import Refusal
from toadstool.kernel.rules import Fact
from toadstool.kernel.table import Rerun, Rulebooks, Table, rerun

Part = Literal["outcome", "action", "facts", "draws", "ending", "state"]


class Difference(msgspec.Struct, frozen=True):
    """The two values are JSON or a few words. They may hold what a sealed game keeps secret."""

    seq: int
    part: Part
    recorded: Any
    replayed: Any


class Diverged(Exception):
    def __init__(self, difference: Difference) -> None:
        super().__init__(difference)
        self.difference = difference


def replay_as_recorded(
    before: Table | None, event: Event, rulebooks: Rulebooks, secret: bytes | None = None
) -> Table:
    """The table after a recorded event. Raises Diverged unless the rules give just what was recorded."""
    try:
        again = rerun(before, event, rulebooks, secret)
    except Refusal as refusal:
        if refusal.code == "missing_draw":
            found = Difference(event.seq, "draws", "fewer draws", "more draws")
        else:
            found = Difference(event.seq, "outcome", "accepted", f"refused: {refusal.detail}")
        raise Diverged(found) from None
    if difference := first_difference(before, again):
        raise Diverged(difference)
    return again.table


def first_difference(before: Table | None, again: Rerun) -> Difference | None:
    table, event = again.table, again.opened
    if before and before.seal and (overdue := unrevealed_ending(before)) and type(again.action) is not Reveal:
        return overdue
    facts = in_recorded_order(again)
    if not same_json([event.action, event.facts], [again.action, facts]):
        if not same_json(event.action, again.action):
            return Difference(event.seq, "action", event.action, msgspec.to_builtins(again.action))
        return Difference(event.seq, "facts", event.facts, msgspec.to_builtins(facts))
    if (used := table.draws_used - (before.draws_used if before else 0)) != len(event.draws):
        return Difference(event.seq, "draws", f"{len(event.draws)} drawn", f"{used} drawn")
    return None


def unrevealed_ending(table: Table) -> Difference | None:
    """For a table that the log does not follow with a `close`, as it does every end of a sealed game."""
    if table.keeps_secrets and table.reveal_is_due:
        return Difference(table.seq, "ending", "not over", "over")
    return None


def unknown_name(again: Rerun) -> str | None:
    """A field, or a type of fact, that the event records and the installed rules have never heard of."""
    event = again.opened
    known = {kind.__struct_config__.tag for kind in _subclasses(Fact)}
    types = (fact.get("type") for fact in event.facts)
    new_types = [each for each in types if isinstance(each, str) and each not in known]
    new_fields = _unknown_fields([event.action, event.facts], [again.action, in_recorded_order(again)])
    return next(iter([*new_types, *new_fields]), None)


def in_recorded_order(again: Rerun) -> list[Fact]:
    """An opened event has its sealed facts after the others."""
    return sorted(again.facts, key=lambda fact: fact.sealed) if again.table.seal else list(again.facts)


def same_json(recorded: Any, replayed: Any) -> bool:
    """As bytes, because Python holds True equal to 1. The first test is enough unless the order differs."""
    encoded = msgspec.json.encode(replayed)
    if msgspec.json.encode(recorded) == encoded:
        return True
    now = msgspec.json.decode(encoded)
    if _with_keys_sorted(recorded) == _with_keys_sorted(now):
        return True
    recorded, now = _with_sets_sorted(recorded, replayed), _with_sets_sorted(now, replayed)
    return _with_keys_sorted(recorded) == _with_keys_sorted(now)


def _with_sets_sorted(value: Any, model: Any) -> Any:
    """`value` is JSON, and `model` shows which of its lists are sets. Each process has its own order for
    the members of a set, so the order in which they were recorded means nothing."""
    if isinstance(value, dict):
        fields = _fields_of(model)
        return {name: _with_sets_sorted(each, fields.get(name)) for name, each in value.items()}
    if isinstance(value, list) and isinstance(model, set | frozenset):
        member = next(iter(model), None)
        return sorted((_with_sets_sorted(each, member) for each in value), key=_with_keys_sorted)
    if isinstance(value, list) and isinstance(model, list | tuple) and len(value) == len(model):
        return list(map(_with_sets_sorted, value, model))
    return value


def _with_keys_sorted(value: Any) -> bytes:
    return msgspec.json.encode(value, order="sorted")


def _fields_of(model: Any) -> dict[str, Any]:
    """By their names in JSON."""
    if isinstance(model, msgspec.Struct):
        return dict(zip(model.__struct_encode_fields__, msgspec.structs.astuple(model), strict=True))
    if dataclasses.is_dataclass(model):
        return {field.name: getattr(model, field.name) for field in dataclasses.fields(model)}
    if isinstance(model, dict):
        return {str(msgspec.to_builtins(key)): each for key, each in model.items()}
    return {}


def _unknown_fields(recorded: Any, replayed: Any) -> Iterator[str]:
    if isinstance(recorded, list) and isinstance(replayed, list | tuple):
        for pair in zip(recorded, replayed, strict=False):
            yield from _unknown_fields(*pair)
    elif isinstance(recorded, dict) and isinstance(replayed, msgspec.Struct):
        config = replayed.__struct_config__
        if config.tag_field and recorded.get(config.tag_field) != config.tag:
            return
        fields = _fields_of(replayed)
        for name, value in recorded.items():
            if name in fields:
                yield from _unknown_fields(value, fields[name])
            elif name != config.tag_field:
                yield name


def _subclasses(kind: type[Fact]) -> Iterator[type[Fact]]:
    for each in kind.__subclasses__():
        yield each
        yield from _subclasses(each)
