"""A reel is a log with each event's effect on the view, so that a browser can replay it without the rules."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, Literal

import msgspec

from toadstool.kernel.audit import Audit, Verdict
from toadstool.kernel.chain import split_lines
from toadstool.kernel.log import Event
from toadstool.kernel.receipts import Comparison, Finding, Receipt
from toadstool.kernel.referee import Referees
from toadstool.kernel.rules import Viewer
from toadstool.kernel.shapes import JsonObject
from toadstool.kernel.table import Rulebooks, Table

Path = list[str | int]

MAX_SEAT_REELS = 20  # a room's seat numbers rise without bound as people come and go


class Change(msgspec.Struct, omit_defaults=True):
    """One edit, as in RFC 6902 but with the path as a list. An empty path is the whole value."""

    op: Literal["add", "remove", "replace"]
    path: Path
    value: Any = None


class Still(msgspec.Struct):
    """One line of a reel: an event, and the edits that it makes to the state."""

    event: Event
    changes: list[Change]


class CheckedLog(msgspec.Struct):
    """A log's verdict, and a reel of the events that could be replayed."""

    verdict: Verdict
    game: str | None
    reel: list[Still]  # of a sealed game: with all that was hidden, and empty until it is over
    # Of a sealed game: by seat number, the changes to that seat's own view at each event.
    by_seat: list[list[list[Change]]] = []
    as_spectator: list[list[Change]] = []  # and the same for a spectator's
    finding: Finding | None = None  # if a receipt came with the log


def stills(
    history: Iterable[tuple[Event, Table]], view: JsonObject | None = None, viewer: Viewer = None
) -> Iterator[Still]:
    """`view` is the state that the reader already has."""
    for event, table in history:
        before, view = view, table.view(viewer)
        yield Still(event, list(changes(before, view, [])))


def check_log(
    content: bytes, rulebooks: Rulebooks, referees: Referees | None = None, receipt: Receipt | None = None
) -> bytes:
    """A CheckedLog, already encoded so that it is cheap to pass between processes."""
    audit = Audit(rulebooks, referees=referees)
    chunks = [content[start : start + 2**16] for start in range(0, len(content), 2**16)]  # read up to a fault
    history = audit.run(split_lines(chunks))
    first = list(islice(history, 1))
    if first and first[0][1].seal:
        opened = [*first, *history]
        seats = range(min(opened[-1][1].seats.issued, MAX_SEAT_REELS))
        reel = list(stills(opened, viewer="all"))
        as_spectator, *by_seat = (
            [still.changes for still in stills(opened, viewer=v)] for v in (None, *seats)
        )
    else:
        reel, by_seat, as_spectator = list(stills(chain(first, history))), [], []
    game = reel[0].event.action["rules"].partition("/")[0] if reel else None
    finding = Comparison(receipt, split_lines(chunks)).finding() if receipt else None
    return msgspec.json.encode(CheckedLog(audit.verdict, game, reel, by_seat, as_spectator, finding))


def changes(before: Any, after: Any, path: Path) -> Iterator[Change]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        yield from (Change("remove", [*path, key]) for key in before if key not in after)
        for key, value in after.items():
            if key not in before:
                yield Change("add", [*path, key], value)
            elif before[key] != value:
                yield from changes(before[key], value, [*path, key])
    elif isinstance(before, list) and isinstance(after, list):
        yield from _list_changes(before, after, path)
    else:
        yield Change("replace", path, after)


def _list_changes(before: list[Any], after: list[Any], path: Path) -> Iterator[Change]:
    # Set the common tail aside, so that one item leaving the middle is one edit.
    old, new = len(before), len(after)
    while old and new and before[old - 1] == after[new - 1]:
        old, new = old - 1, new - 1
    for index in range(min(old, new)):
        if before[index] != after[index]:
            yield from changes(before[index], after[index], [*path, index])
    yield from (Change("remove", [*path, new]) for _ in range(new, old))
    yield from (Change("add", [*path, index], after[index]) for index in range(old, new))
