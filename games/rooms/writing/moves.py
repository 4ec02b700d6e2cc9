"""Makes events under the guard, and proves before they are saved that they can be audited and shown."""

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any, NamedTuple

from msgspec.structs import replace

from toadstool.kernel import chain, fingerprints
from toadstool.kernel import table as kernel
from toadstool.kernel.actions import Join, Parent
from toadstool.kernel.differences import first_difference
from toadstool.kernel.log import Event
from toadstool.kernel.refusal import Refusal
from toadstool.kernel.rules import Action, AnyRules
from toadstool.kernel.shapes import JsonObject
from toadstool.kernel.table import Table
from toadstool_games.rooms import errors, guard, registry
from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.pubsub.notices import Delivery, delivery
from toadstool_games.rooms.system.limits import MAX_FRAME_BYTES
from toadstool_games.rooms.writing import projections


class Move(NamedTuple):
    """All that a game's code has to say about one action."""

    appended: Sequence[tuple[Table, Event]]  # its event, and any that it led to, such as a `close`
    deliveries: Sequence[Delivery]
    listing: projections.ListingValues


class BrokenRules(Exception):
    """The rules did something that they must not. The message is for their author."""


def create(
    room: str, rules: AnyRules, setup: JsonObject, *, secret: bytes, at: int, parent: Parent | None = None
) -> tuple[Table, Event]:
    """Event 0 of a new room."""

    def start() -> tuple[Table, Event]:
        table, event = kernel.create(room, rules, setup, secret=secret, at=at, parent=parent)
        _require_sound(None, event, table, secret)
        return guard.guarded_table(table), event

    table, event = guard.call(guard.Where("start", rules.version, room, 0), start)
    _deliverable(event, table, quiet=False)
    return table, event


def decide(
    table: Table,
    seat: int,
    action: Action,
    *,
    action_id: str | None,
    secret: bytes,
    at: int,
    quiet: bool = False,
) -> Move:
    """Raises the rules' Refusal, or a GameFault. It saves nothing."""
    where = guard.Where("step", table.rules.version, table.room, table.seq + 1, (seat, action))
    checksum = fingerprints.checksum(table.state)

    def checked_step() -> list[tuple[Table, Event]]:
        # With no checksum a change in place would go unnoticed, so each run gets a state of its own.
        given, before = (_copy(table), _copy(table)) if checksum is None else (table, table)
        appended = kernel.decide_all(given, seat, action, action_id=action_id, secret=secret, at=at)
        for after, event in appended:
            _require_sound(before, event, after, secret)
            before = after
        return appended

    try:
        appended = guard.call(where, checked_step)
    finally:
        if checksum is not None and fingerprints.checksum(table.state) != checksum:
            tables.forget(table.room)
            fault = guard.report(where, BrokenRules("They changed the state that they were given."))
            raise errors.StateSpoiled(fault.detail, table.room)
    if isinstance(action, Join):
        _require_place(table, seat)
    deliveries = [_deliverable(event, after, quiet) for after, event in appended]
    return Move(appended, deliveries, projections.listing_values(appended[-1][0]))


def _require_place(table: Table, seat: int) -> None:
    """Asked after the rules, whose refusal may say more. One who comes back may have a place of their own."""
    if table.revealed:
        return
    variant = registry.variant_of(table.rules)
    is_full = not table.match and len(table.seats.occupied) >= variant.players.most
    if is_full or (seat == table.seats.issued and variant.free_places(table) <= 0):
        raise Refusal("room_full", "Every place in this game is taken. You can still watch.")


def _copy(table: Table) -> Table:
    return replace(table, state=deepcopy(table.state))


def _require_sound(before: Table | None, event: Event, after: Table, secret: bytes) -> None:
    """Does what the audit would do with this event, so that none is committed that it would reject."""
    try:
        chain.require_loggable(event, after.opening.format)
        again = kernel.rerun(before, event, {after.rules.version: after.rules}, secret)
    except Refusal as refusal:
        raise BrokenRules(f"The audit would reject this event. {refusal.detail}") from None
    if first_difference(before, again) or not _same_state(after.state, again.table.state):
        raise BrokenRules("Run twice, they gave two results. Take chance and time from `context` alone.")


def _same_state(one: Any, other: Any) -> bool:
    """`==` is quick, as the two share most of their parts, but not every state compares by value."""
    with suppress(ValueError):  # as from an array
        if one == other:
            return True
    return fingerprints.snapshot(one) == fingerprints.snapshot(other)


def _deliverable(event: Event, table: Table, quiet: bool) -> Delivery:
    made = delivery(event, table, quiet)
    if (size := max(len(frame.encode()) for frame in (made.frame, *made.private.values()))) > MAX_FRAME_BYTES:
        limit = f"An event and the view that it leaves can take {MAX_FRAME_BYTES:,} bytes"
        try:
            raise BrokenRules(f"{limit}, and these take {size:,}.")
        except BrokenRules as error:
            guard.report(guard.Where("view", table.rules.version, table.room, table.seq), error)
        raise errors.GameFault(f"That would make this game too large. {limit}.", table.room)
    return made
