"""A room's whole state, and the two ways it moves on: deciding a new event, and replaying an old one."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec

from games.kernel import chance, log
from games.kernel.actions import Create, Join, Leave, Parent, Remove, read_action
from games.kernel.chance import Dice
from games.kernel.log import Event
from games.kernel.refusal import Refusal
from games.kernel.rules import Action, Close, Context, Fact, Rules
from games.kernel.seats import Seats
from games.kernel.shapes import JsonObject, read, to_json

MAX_EVENTS = 20_000

Rulebooks = Mapping[str, Rules[Any]]  # by version


class Table(msgspec.Struct, frozen=True):
    """A room just after event `seq`."""

    room: str
    rules: Rules[Any]
    opening: Create
    state: Any
    seats: Seats
    seq: int
    head: str
    at: int
    draws_used: int
    closed: bool = False

    def view(self) -> JsonObject:
        view = to_json(self.rules.view(self.state, self.seats))
        return {**view, "seats": list(self.seats.occupied), "host": self.seats.host}


def create(
    room: str, rules: Rules[Any], setup: JsonObject, *, secret: bytes, at: int, parent: Parent | None = None
) -> tuple[Table, Event]:
    """Event 0 of a new room, whose creator has seat 0."""
    opening = Create(log.LOG_FORMAT, rules.version, chance.commitment(secret), setup, parent)
    context = Context(0, at, Seats(), Dice.from_secret(secret))
    state = rules.start(setup, context)
    event = _record(room, None, opening, None, context, ())
    return Table(room, rules, opening, state, context.seats, 0, event.hash, at, len(event.draws)), event


def decide(
    table: Table, seat: int, action: Action, *, action_id: str | None, secret: bytes, at: int
) -> tuple[Table, Event]:
    """The event that `action` makes and the table after it, or a Refusal."""
    if isinstance(action, Close):
        action = Close(secret.hex())
    # Servers' clocks may disagree; a log's never runs backwards.
    at = max(at, table.at)
    state, facts, context = _step(table, seat, action, at, Dice.from_secret(secret, table.draws_used))
    event = _record(table.room, table, action, action_id, context, facts)
    return _after(table, action, state, context, event.hash), event


def replay(table: Table | None, event: Event, rulebooks: Rulebooks) -> Table:
    """The table after a recorded event. `table` is None for event 0."""
    return rerun(table, event, rulebooks)[0]


def replay_all(events: Iterable[Event], rulebooks: Rulebooks) -> Table:
    table = None
    for event in events:
        table = replay(table, event, rulebooks)
    if table is None:
        raise Refusal("empty_log", "The log has no events.")
    return table


def rerun(table: Table | None, event: Event, rulebooks: Rulebooks) -> tuple[Table, Action, Sequence[Fact]]:
    """Replay an event, and also give its action and facts as the rules see them."""
    at, dice = log.to_milliseconds(event.at), Dice.recorded(event.draws)
    if table is None:
        opening, rules = _read_opening(event, rulebooks)
        state = rules.start(opening.setup, Context(0, at, Seats(), dice))
        first = Table(event.room, rules, opening, state, Seats(), 0, event.hash, at, len(dice.drawn))
        return first, opening, ()
    action = Join() if event.action.get("type") == "join" else read_action(table.rules, event.action)
    state, facts, context = _step(table, event.seat, action, at, dice)
    return _after(table, action, state, context, event.hash), action, facts


def _read_opening(event: Event, rulebooks: Rulebooks) -> tuple[Create, Rules[Any]]:
    if event.action.get("type") != "create" or event.seat != 0:
        raise Refusal("bad_opening", "Event 0 must be a create action by seat 0.")
    if event.action.get("format") != log.LOG_FORMAT:
        raise Refusal("unknown_format", f"This version of Toadstool reads only the format {log.LOG_FORMAT}.")
    opening = read(event.action, Create, "create action")
    if opening.rules not in rulebooks:
        known = ", ".join(rulebooks)
        raise Refusal("unknown_rules", f"The rules {opening.rules[:40]!r} are not among those here: {known}.")
    return opening, rulebooks[opening.rules]


def _step(
    table: Table, seat: int, action: Action, at: int, dice: Dice
) -> tuple[Any, Sequence[Fact], Context]:
    if not isinstance(action, Join):
        table.seats.require_seated(seat)
    if table.closed and not isinstance(action, Leave | Remove):
        raise Refusal("closed", "This room is closed.")
    if isinstance(action, Close):
        table.seats.require_host(seat, "close the room")
    elif table.seq + 1 >= MAX_EVENTS:
        raise Refusal("log_full", f"This room has reached its limit of {MAX_EVENTS:,} events.")

    if isinstance(action, Join | Leave | Remove):
        context = Context(seat, at, _reseated(table.seats, seat, action), dice)
        # People may still go after the close, but the game is final, and its secret is out.
        state, facts = (table.state, ()) if table.closed else table.rules.reseat(table.state, context)
        return state, facts, context
    context = Context(seat, at, table.seats, dice)
    return *table.rules.step(table.state, action, context), context


def _reseated(seats: Seats, seat: int, action: Join | Leave | Remove) -> Seats:
    if isinstance(action, Join):
        return seats.join(seat)
    if isinstance(action, Leave):
        return seats.vacate(seat)
    seats.require_host(seat, "remove a player")
    if action.seat == seat:
        raise Refusal("bad_seat", "To give up your own seat, leave the room.")
    return seats.vacate(action.seat)


def _record(
    room: str,
    before: Table | None,
    action: Action,
    action_id: str | None,
    context: Context,
    facts: Sequence[Fact],
) -> Event:
    unsealed = Event(
        room=room,
        seq=before.seq + 1 if before else 0,
        at=log.to_timestamp(context.at),
        seat=context.seat,
        id=action_id,
        action=to_json(action),
        draws=context.dice.drawn,
        facts=[to_json(fact) for fact in facts],
        prev=before.head if before else None,
        hash="",
    )
    return log.sealed(unsealed)


def _after(table: Table, action: Action, state: Any, context: Context, head: str) -> Table:
    return msgspec.structs.replace(
        table,
        state=state,
        seats=context.seats,
        seq=table.seq + 1,
        head=head,
        at=context.at,
        draws_used=table.draws_used + len(context.dice.drawn),
        closed=table.closed or isinstance(action, Close),
    )
