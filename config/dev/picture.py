"""All that the page shows of one position. frontend/src/dev/types.ts describes it."""

from collections.abc import Sequence
from functools import cache
from typing import Any, get_args

import msgspec

from toadstool.kernel.actions import Begin, Leave
from toadstool.kernel.rules import AnyRules, Close, GameRules
from toadstool.kernel.shapes import JsonObject
from toadstool.kernel.table import Table
from toadstool.testing.dice import as_json
from toadstool.variants import ResolvedVariant
from toadstool_config.dev import as_test
from toadstool_config.dev.limits import timed, traceback_of
from toadstool_config.dev.outcomes import plain
from toadstool_config.dev.replay import Failure, Replay, Step
from toadstool_config.dev.script import Position

ROWS_AROUND = 150  # of the timeline, on each side of the cursor
MOST_MOVES = 200  # for one seat


def draw(variant: ResolvedVariant, position: Position, replay: Replay, refused: Failure | None) -> JsonObject:
    """`refused` is a move that has just been tried here. It is no step, but the test expects its refusal."""
    script, cursor, failure = position.script, position.cursor, replay.failure
    steps, failed_at = replay.steps[: cursor + 1], len(replay.steps)
    changed = next((index for index, step in enumerate(replay.steps) if step.difference), None)
    near = range(max(0, cursor - ROWS_AROUND), min(len(script.inputs), cursor + ROWS_AROUND))
    picture = {
        "variant": variant.name,
        "rules": replay.rules.version,
        "new": script.new,
        "cursor": cursor,
        "length": len(script.inputs),
        "rows": [_row(index, position, replay) for index in near],
        "changed": None
        if changed is None
        else {"step": changed, "difference": replay.steps[changed].difference},
        "failure": failure and {"step": failed_at, "code": failure.code, "detail": failure.detail},
        "actions": _action_schemas(replay.rules),
        "moment": None,
    }
    if steps:
        ending = failure if cursor >= failed_at else refused
        test = timed(as_test.write, variant, script, steps, ending, seconds=10)
        picture["moment"] = _moment(variant, steps) | {"test": test, "elapsed": steps[-1].now - script.start}
    return picture


def _row(index: int, position: Position, replay: Replay) -> JsonObject:
    given = position.script.inputs[index]
    if index < len(replay.steps):
        status = "differs" if replay.steps[index].difference else "same"
    else:
        status = "failed" if index == len(replay.steps) else "unreached"
    loaded = bool(given.dice or given.draws) and not given.logged
    return {
        "step": index,
        "seat": given.seat,
        "action": given.action,
        "wait": given.wait,
        "status": status,
        "loaded": loaded,
    }


def _moment(variant: ResolvedVariant, steps: Sequence[Step]) -> JsonObject:
    step = steps[-1]
    table, playing = step.table, step.table.begun and not step.table.revealed
    public_facts = [fact for event in step.events for fact in event.facts]
    timed_action = timed(variant.timed_action, table) if playing else None
    return {
        "step": len(steps) - 1,
        "seq": table.seq,
        "now": step.now,
        "due": timed_action.at if timed_action else table.deadline,
        "event": msgspec.structs.replace(step.events[0], facts=public_facts) if step.events else None,
        "panes": [_pane(table, viewer) for viewer in (*sorted(table.seats.occupied), None)],
        "free_seat": table.seats.issued if _has_room(variant, table) else None,
        "state": plain(table.state),
        "facts": step.facts,
        "dice": as_json(step.dice),
        "draws": step.draws,
        "difference": step.difference,
    }


def _has_room(variant: ResolvedVariant, table: Table) -> bool:
    return (
        not table.revealed and (timed(variant.free_places, table) if table.begun else table.free_places) > 0
    )


def _pane(table: Table, viewer: int | None) -> JsonObject:
    pane: JsonObject = {"seat": viewer, "view": None, "moves": [], "crash": None}
    try:
        pane["view"] = timed(table.view, viewer)
        if viewer is not None:
            pane["moves"] = timed(table.legal_moves, viewer)[:MOST_MOVES]
    except Exception as error:
        pane["crash"] = traceback_of(error)
    return pane


def _action_schemas(rules: AnyRules) -> dict[str, Any]:
    own = get_args(rules.actions) or (rules.actions,)
    kinds = (*own, *((Begin, Close) if isinstance(rules, GameRules) else ()), Leave)
    return {str(kind.__struct_config__.tag): _schema_of(kind) for kind in kinds}


@cache
def _schema_of(kind: type) -> JsonObject:
    schema = msgspec.json.schema(kind)
    return {**schema["$defs"][schema["$ref"].rpartition("/")[2]], "$defs": schema["$defs"]}
