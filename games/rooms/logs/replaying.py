"""Replays a stored log under the installed rules, and refuses the room if they tell another story.

The log records each action, its draws and its facts. It does not record the state or the outcome, so those
are held against what was derived when the events were committed: the room's results and its listing.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from toadstool.kernel import differences, fingerprints
from toadstool.kernel.differences import Difference, Diverged
from toadstool.kernel.log import Event
from toadstool.kernel.table import Table
from toadstool_games.rooms import errors, guard, registry
from toadstool_games.rooms.logs import store
from toadstool_games.rooms.models import Result
from toadstool_games.rooms.system.database import query

EVENTS_AT_ONCE = 50  # a guarded call for each event would make a long log a third slower to load


class Outcome(NamedTuple):
    """How a room stood just after one of its events, when that was committed."""

    status: str
    fingerprint: str | None


Outcomes = dict[str, Outcome]  # by the event's hash


def outcomes_of(room_id: str, after: int = -1) -> Outcomes:
    """What was recorded of the room at each ending, and at its last event."""
    rows = query(
        """SELECT 0, head, CASE WHEN MIN(status) = MAX(status) THEN MIN(status) ELSE 'finished' END, NULL
           FROM rooms_result WHERE room_id = %s AND seq > %s AND status <> %s GROUP BY head
           UNION SELECT 1, head, status, fingerprint FROM rooms_listing WHERE room_id = %s ORDER BY 1""",
        [room_id, after, Result.LEFT, room_id],
    )
    return {head: Outcome(status, fingerprint) for _, head, status, fingerprint in rows}


def replay(table: Table | None, events: Iterable[Event], outcomes: Outcomes) -> Iterator[tuple[Event, Table]]:
    """Each event with the table that it leaves. Raises RulesChanged at the first difference."""
    events = iter(events)
    while some := list(islice(events, EVENTS_AT_ONCE)):
        first = some[0]
        version = table.rules.version if table else str(first.action.get("rules"))
        if table is None:
            registry.require_rules(version)
        secret = store.secret(first.room) if table is None and first.sealed else None
        where = guard.Where("replay", version, first.room, first.seq)
        tables: list[Table] = []
        try:
            difference = guard.call(where, _replay_into, tables, table, some, secret, outcomes)
        except errors.Overrun:
            raise
        except errors.GameFault as fault:
            seq = first.seq + len(tables)
            difference = Difference(seq, "outcome", "accepted", f"failed: {fault.__cause__!r}")
        if difference:
            raise errors.RulesChanged(version, difference)
        yield from zip(some, tables, strict=True)
        table = tables[-1]


def _replay_into(
    tables: list[Table], table: Table | None, events: list[Event], secret: bytes | None, outcomes: Outcomes
) -> Difference | None:
    rulebooks = registry.rulebooks()
    for event in events:
        try:
            table = differences.replay_as_recorded(table, event, rulebooks, secret)
        except Diverged as diverged:
            return diverged.difference
        if event.seq == 0:
            table = guard.guarded_table(table)
        if (then := outcomes.get(event.hash)) and (difference := _other_outcome(table, then)):
            return difference
        tables.append(table)
        guard.next_event()
    return None


def _other_outcome(table: Table, then: Outcome) -> Difference | None:
    if (status := registry.variant_of(table.rules).status(table)) != then.status:
        return Difference(table.seq, "ending", then.status, status)
    if then.fingerprint and fingerprints.contradicts(then.fingerprint, table):
        now = fingerprints.of(table)
        return Difference(table.seq, "state", f"fingerprint {then.fingerprint}", f"fingerprint {now}")
    return differences.unrevealed_ending(table) if then.status == "playing" else None
