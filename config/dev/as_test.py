"""Writes the steps so far as a test that passes as pasted."""

import json
import keyword
import sys
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import msgspec

from toadstool.game import Variant
from toadstool.kernel.rules import AnyRules, players_of
from toadstool.kernel.shapes import JsonObject
from toadstool_config.dev.outcomes import holds_a_set, with_sets
from toadstool_config.dev.replay import Failure, Step
from toadstool_config.dev.script import Input, Script

WIDTH = 100
LONGEST_FIELD = 300  # of a view, in characters of JSON. A longer one would bury what the test is about.


def write(variant: Variant, script: Script, steps: Sequence[Step], failure: Failure | None) -> str:
    """The test expects a `failure` that is a refusal. With a crash, it fails until that is fixed."""
    imported, rules = _import_of(steps[0].table.rules, variant)
    maker, opening, used = _given(rules, script, steps)
    lines = [opening]
    for before, step in pairwise(steps[used - 1 :]):
        view = _changes(before, step) if step is steps[-1] else {}
        facts = [
            _without_sets(fact, typed) for fact, typed in zip(step.facts, with_sets(step.facts), strict=True)
        ]
        lines += _when(step.input, _loaded(step), "then", facts, view)
    if failure:
        loaded = _named(dice=failure.input.dice, draws=failure.input.draws)
        ending = ("then_refused", [failure.code]) if failure.code else ("then", [])
        lines += _when(failure.input, loaded, *ending, {})
    elif used == len(steps):
        view = _changes(None, steps[-1])
        viewer = _viewer(steps[-1].input)
        lines += [f"assert room.view_of({viewer})[{_literal(key)}] == {_literal(view[key])}" for key in view]
    last = (failure.input if failure else steps[-1].input).action or {"type": "sleep"}
    name = "".join(c if c.isascii() and c.isalnum() else "_" for c in str(last.get("type")))
    body = "".join(f"    {line}\n" for line in "\n".join(lines).split("\n"))
    number = len(steps) - (failure is None)
    return (
        f"from toadstool.testing import {maker}\n{imported}\n\n\ndef test_{name}_at_step_{number}():\n{body}"
    )


def _import_of(rules: AnyRules, variant: Variant) -> tuple[str, str]:
    """An import statement, and the expression that then gives these rules."""
    module = type(rules).__module__
    for name, value in vars(sys.modules[module]).items():
        if value is rules:
            return f"from {module} import {name}", name
    kind, place = type(variant), list(variant.versions).index(rules)
    return f"from {kind.__module__} import {kind.__name__}", f"{kind.__name__}.versions[{place}]"


def _given(rules: str, script: Script, steps: Sequence[Step]) -> tuple[str, str, int]:
    """The function that makes the room, its call, and how many of the steps that covers."""
    first = steps[0]
    arguments = [rules, *([_literal(script.setup)] if script.setup else [])]
    if script.new is None or first.input.draws is not None:
        arguments += [f'secret=bytes.fromhex("{script.secret.hex()}")', f"now={script.start}"]
        return "Room", _call("room = Room", arguments + _loaded(first)), 1
    players = 1
    while _is_plain(steps, players, "join") and steps[players].input.seat == players:
        players += 1
    arguments += [f"players={players}", f"seed={script.new.seed}"]
    if players_of(first.table.rules).drop_in:
        return "given", _call("room = given", arguments + _loaded(first)), players
    if _is_plain(steps, players, "begin"):
        return "given", _call("room = given", arguments + _loaded(steps[players])), players + 1
    return "given", _call("room = given", [*arguments, "begin=False"]), players


def _is_plain(steps: Sequence[Step], index: int, kind: str) -> bool:
    """Whether `given` would make this step."""
    if index >= len(steps):
        return False
    given = steps[index].input
    fair = given.draws is None and (kind == "begin" or not given.dice)
    return given.action == {"type": kind} and given.wait == 0 and fair


def _when(given: Input, loaded: list[str], ending: str, values: Sequence[Any], view: JsonObject) -> list[str]:
    lines = []
    if given.action is None:
        call = f"room.sleep({(given.wait or 0) / 1000:.3f}".rstrip("0").rstrip(".") + ")"
    elif given.wait is None and given.draws is None:
        call = _call("room.time_up", loaded)
    else:
        if given.wait != 0:
            lines.append(f"room.now += {given.wait}" if given.wait else "room.now = room.table.deadline")
        call = _call("room.when", [_literal(given.action), f"seat={given.seat}", *loaded])
    expected = [*map(_literal, values), *(f"{key}={_literal(value)}" for key, value in view.items())]
    return [*lines, _call(f"{call}.{ending}", expected)]


def _loaded(step: Step) -> list[str]:
    """Only as much as the rules used, since the test kit insists that all is used."""
    given = step.input
    return _named(dice=given.dice[: len(step.dice)], draws=step.draws if given.draws else None)


def _named(**values: Any) -> list[str]:
    return [f"{name}={_literal(value)}" for name, value in values.items() if value]


def _viewer(given: Input) -> int | None:
    """Whose view the test kit checks after this input."""
    return None if given.action is None or (given.wait is None and given.draws is None) else given.seat


def _changes(before: Step | None, step: Step) -> JsonObject:
    """The fields of the actor's view that this step changed, and the status."""
    viewer, table = _viewer(step.input), step.table
    old = before.table.view(viewer) if before else {}
    view = _without_sets(table.view(viewer), table.game_view(viewer) if table.begun else None)
    return {
        key: value
        for key, value in view.items()
        if key == "status" or (value != old.get(key) and key not in ("revealed", "deadline", "self"))
        if key.isidentifier() and not keyword.iskeyword(key) and len(json.dumps(value)) <= LONGEST_FIELD
    }


def _without_sets(fields: JsonObject, typed: Any) -> JsonObject:
    if not isinstance(typed, msgspec.Struct):
        return fields
    values = dict(zip(typed.__struct_encode_fields__, msgspec.structs.astuple(typed), strict=True))
    return {key: value for key, value in fields.items() if not holds_a_set(values.get(key))}


def _call(start: str, arguments: list[str], brackets: str = "()") -> str:
    """On one line if that fits, and otherwise with a line for each argument."""
    opener, closer = brackets[0], brackets[1]
    short = f"{start}{opener}{', '.join(arguments)}{closer}"
    if not arguments or (len(short.rpartition("\n")[2]) <= WIDTH and "\n" not in "".join(arguments)):
        return short
    inner = "".join(f"{argument},\n" for argument in arguments)
    return f"{start}{opener}\n" + "".join(f"    {line}\n" for line in inner.split("\n")[:-1]) + closer


def _literal(value: Any) -> str:
    if isinstance(value, dict):
        return _call("", [f"{_literal(key)}: {_literal(each)}" for key, each in value.items()], "{}")
    if isinstance(value, list):
        return _call("", [_literal(each) for each in value], "[]")
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)
