"""A room's whole state, and the two ways it moves on: deciding a new event, and replaying an old one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, cast

import msgspec

from toadstool.kernel import chance, log, match, sealing
from toadstool.kernel.actions import (
    Begin,
    ClockAction,
    Create,
    Join,
    Leave,
    Parent,
    Remove,
    Reveal,
    Seating,
    TakeHost,
    TimeBack,
    read_recorded,
)
from toadstool.kernel.chance import Dice
from toadstool.kernel.log import Event
from toadstool.kernel.match import Match
from toadstool.kernel.refusal import Refusal, Unknown
from toadstool.kernel.results import SeatResult, together
from toadstool.kernel.rules import (
    Action,
    AnyRules,
    Close,
    Context,
    Fact,
    GameRules,
    Proposal,
    Rules,
    SealedRules,
    View,
    Viewer,
    defines,
    players_of,
)
from toadstool.kernel.sealing import Seal
from toadstool.kernel.seats import ABSENT_AFTER, MAX_SEATED, Seats, host_is_there
from toadstool.kernel.shapes import JsonObject, read, to_json, to_json_fields

MAX_EVENTS = 20_000

Rulebooks = Mapping[str, AnyRules]  # by version


class Table(msgspec.Struct, frozen=True):
    """A room just after event `seq`."""

    room: str
    rules: AnyRules
    opening: Create  # with its whole setup
    state: Any  # None until it has `begun`
    seats: Seats
    seq: int
    head: str
    at: int
    draws_used: int
    closed: bool = False
    revealed: bool = False  # the log holds the secret
    seal: Seal | None = None
    acted_at: Mapping[int, int] = {}  # the time of each seated player's last event
    match: Match | None = None  # under GameRules
    last_played: tuple[int, ...] = (0,)  # who was seated when the game last moved on

    def view(self, viewer: Viewer = None) -> JsonObject:
        """What somebody is shown. With no viewer, a spectator."""
        return self._view(viewer, to_json)

    def view_to_send(self, viewer: Viewer = None) -> JsonObject:
        """`view`, with the game's fields left as JSON. It can only be compared and encoded, but quickly."""
        return self._view(viewer, to_json_fields)

    def _view(self, viewer: Viewer, fields_of: Callable[[View], JsonObject]) -> JsonObject:
        """The one way from a state to what anybody is shown."""
        seats = self.seats
        return {
            **(fields_of(self.game_view(viewer)) if self.begun else {}),
            **(self.match.view(cast(GameRules[Any], self.rules)) if self.match else {}),
            "seats": list(seats.occupied),
            "host": seats.host,
            "revealed": self.revealed,
        }

    def game_view(self, viewer: Viewer) -> View:
        """The rules' own part of a view, once the game has begun."""
        if self.match and (seats := self.match.seats):
            # The rules never hear of a seat that is not playing, such as one taken after the end.
            knows_more = self.seal and (viewer == "all" or viewer in seats.occupied)
            return cast(GameRules[Any], self.rules).view(self.state, seats, viewer if knows_more else None)
        if self.seal:
            return cast(SealedRules[Any], self.rules).view(self.state, self.seats, viewer)
        return cast(Rules[Any], self.rules).view(self.state, self.seats)

    @property
    def begun(self) -> bool:
        """False in a waiting room, and in one that was closed. There is no state then."""
        return self.match is None or self.match.seats is not None

    @property
    def status(self) -> str:
        """It is "playing" until the game is over, in a waiting room too."""
        return self.match.status if self.match else str(self.view()["status"])

    @property
    def deadline(self) -> int | None:
        """When `time_up` is due, on the server's clock."""
        return self.match.deadline if self.match else None

    @property
    def is_full(self) -> bool:
        """Whether the log can take no more moves. It can still be closed."""
        return self.seq + 1 >= MAX_EVENTS

    @property
    def results(self) -> Sequence[SeatResult] | None:
        """None until the game is over. Unless the rules give results, the seated share the room's status."""
        if self.match and self.match.results is not None:
            return self.match.results
        status = self.status
        return None if status == "playing" else together(self.last_played, won=status == "won")

    @property
    def free_places(self) -> int:
        """How many more the kernel would seat now."""
        players = players_of(self.rules)
        return players.most - len(self.seats.occupied) if players.drop_in or not self.begun else 0

    @property
    def has_fixed_players(self) -> bool:
        """Whether the game is between its `begin` and its end, so that nobody can take a leaver's place."""
        return self.begun and not self.revealed and not players_of(self.rules).drop_in

    @property
    def lists_moves(self) -> bool:
        return defines(self.rules, "legal_moves")

    def legal_moves(self, seat: int) -> list[JsonObject]:
        """What the game awaits from this seat, as a client would send it."""
        return [to_json(move.action if isinstance(move, Proposal) else move) for move in self.listed(seat)]

    def listed(self, seat: int) -> list[Action | Proposal]:
        """`legal_moves`, as the rules give them."""
        if self.revealed or seat not in self.seats.occupied:
            return []
        if not self.begun:
            ready = len(self.seats.occupied) >= players_of(self.rules).least
            return [Begin()] if ready and seat == self.seats.host else []
        if not self.lists_moves:
            return []
        view = self.game_view(seat)
        if getattr(self.match or view, "status", None) != "playing":
            return []
        return list(cast(GameRules[Any], self.rules).legal_moves(view, seat))

    def opened(self, event: Event) -> Event:
        """One of this room's events with nothing sealed. Never for a reader."""
        return self.seal.open(event) if self.seal else event

    @property
    def keeps_secrets(self) -> bool:
        return self.seal is not None and not self.revealed

    @property
    def reveal_is_due(self) -> bool:
        if self.match:
            return self.match.status != "playing" and not self.revealed
        is_over = getattr(self.rules, "is_over", None)
        return is_over is not None and not self.revealed and bool(is_over(self.state))


class Rerun(NamedTuple):
    """A recorded event, run again."""

    table: Table
    action: Action  # as the rules read it
    facts: Sequence[Fact]  # as the rules give them now
    opened: Event  # as it was recorded, with nothing sealed


class _Step(NamedTuple):
    context: Context
    match: Match | None
    state: Any
    facts: Sequence[Fact]


def create(
    room: str,
    rules: AnyRules,
    setup: JsonObject,
    *,
    secret: bytes,
    at: int,
    parent: Parent | None = None,
    dice: Dice | None = None,
) -> tuple[Table, Event]:
    """Event 0 of a new room, whose creator has seat 0."""
    opening = Create(sealing.format_of(rules), rules.version, chance.commitment(secret), setup, parent)
    context = Context(0, at, Seats(), dice or Dice.from_secret(secret))
    table = _start(room, rules, opening, _seal(rules, secret), context)
    event = _record(table, None, opening, None, context, ())
    return msgspec.structs.replace(table, head=event.hash), event


def decide(
    table: Table,
    seat: int,
    action: Action,
    *,
    action_id: str | None,
    secret: bytes,
    at: int,
    dice: Dice | None = None,
) -> tuple[Table, Event]:
    """The event that `action` makes and the table after it, or a Refusal. A test may load the `dice`."""
    if isinstance(action, Close | Reveal):
        action = type(action)(secret.hex())
    # Servers' clocks may disagree; a log's never runs backwards.
    at = max(at, table.at)
    step = _step(table, seat, action, at, dice or Dice.from_secret(secret, table.draws_used))
    event = _record(table, table.head, action, action_id, step.context, step.facts)
    return _after(table, action, step, event.hash), event


def decide_all(
    table: Table,
    seat: int,
    action: Action,
    *,
    action_id: str | None,
    secret: bytes,
    at: int,
    dice: Dice | None = None,
) -> list[tuple[Table, Event]]:
    """`decide`, and then the `close` that reveals the secret if that ended the game. Commit them together."""
    table, event = decide(table, seat, action, action_id=action_id, secret=secret, at=at, dice=dice)
    if not table.reveal_is_due:
        return [(table, event)]
    return [(table, event), decide(table, seat, Reveal(), action_id=None, secret=secret, at=at)]


def replay(table: Table | None, event: Event, rulebooks: Rulebooks, secret: bytes | None = None) -> Table:
    """The table after a recorded event. For event 0 `table` is None, and a sealed log needs its `secret`."""
    return rerun(table, event, rulebooks, secret).table


def replay_all(events: Iterable[Event], rulebooks: Rulebooks, secret: bytes | None = None) -> Table:
    table = None
    for event in events:
        table = replay(table, event, rulebooks, secret)
    if table is None:
        raise Refusal("empty_log", "The log has no events.")
    return table


def rerun(table: Table | None, event: Event, rulebooks: Rulebooks, secret: bytes | None = None) -> Rerun:
    at = log.to_milliseconds(event.at)
    if table is None:
        opening = read_opening(event)
        rules = rules_of(opening, rulebooks)
        if seal := _seal(rules, secret):
            event = seal.open(event)
            opening = read_opening(event)
        first = _start(event.room, rules, opening, seal, Context(0, at, Seats(), Dice.recorded(event.draws)))
        return Rerun(msgspec.structs.replace(first, head=event.hash), opening, (), event)
    event = table.opened(event)
    action = read_recorded(table.rules, event)
    step = _step(table, event.seat, action, at, Dice.recorded(event.draws))
    return Rerun(_after(table, action, step, event.hash), action, step.facts, event)


def read_opening(event: Event) -> Create:
    if event.action.get("type") != "create" or event.seat != 0:
        raise Refusal("bad_opening", "Event 0 must be a create action by seat 0.")
    require_format(event.action, log.FORMATS)
    return read(event.action, Create, "create action")


def require_format(opening: JsonObject, known: Sequence[str]) -> None:
    """`opening` is the action of event 0."""
    named = opening.get("format")
    if named not in known:
        kind = Unknown if isinstance(named, str) else Refusal
        raise kind(
            "unknown_format",
            f"The format {str(named)[:40]!r} is not one that this release reads: {', '.join(known)}.",
        )


def rules_of(opening: Create, rulebooks: Rulebooks) -> AnyRules:
    if opening.rules not in rulebooks:
        known = ", ".join(rulebooks) or "none"
        raise Unknown(
            "unknown_rules", f"The game {opening.rules[:40]!r} is not installed. These are: {known}."
        )
    rules = rulebooks[opening.rules]
    if opening.format != sealing.format_of(rules):
        raise Refusal(
            "unknown_format", f"A log of {rules.version} has the format {sealing.format_of(rules)}."
        )
    return rules


def seats_after(seats: Seats, seat: int, action: Action, most: int = MAX_SEATED) -> Seats:
    """Who is seated once `seat` has done this, or a Refusal if it is not theirs to do. It needs no rules."""
    if isinstance(action, Join):
        return seats.join(seat, most)
    if isinstance(action, Reveal | ClockAction):
        return seats  # the server's own, whose seat may be empty
    seats.require_seated(seat)
    if isinstance(action, Leave):
        return seats.vacate(seat)
    if isinstance(action, Remove):
        seats.require_host(seat, "remove a player")
        if action.seat == seat:
            raise Refusal("bad_seat", "To give up your own seat, leave the room.")
        return seats.vacate(action.seat)
    if isinstance(action, TakeHost):
        return seats.hosted_by(seat)
    if isinstance(action, Close):
        seats.require_host(seat, "close the room")
    if isinstance(action, Begin):
        seats.require_host(seat, "begin the game")
    return seats


def _seal(rules: AnyRules, secret: bytes | None) -> Seal | None:
    secrets = sealing.secrets_of(rules)
    if secrets is None:
        return None
    if secret is None:
        raise Refusal("sealed", "This log cannot be replayed without its room's secret.")
    return Seal.of(secrets, secret, begins=isinstance(rules, GameRules))


def _start(room: str, rules: AnyRules, opening: Create, seal: Seal | None, context: Context) -> Table:
    if isinstance(rules, GameRules):
        started, state, _ = match.start(rules, opening.setup, context)
    else:
        # A copy through JSON, so that `start` sees what a replay will show it, and cannot alter the event.
        started, state = None, rules.start(to_json(opening)["setup"], context)
    return Table(
        room,
        rules,
        opening,
        state,
        context.seats,
        0,
        "",
        context.at,
        len(context.dice.drawn),
        seal=seal,
        acted_at={0: context.at},
        match=started,
    )


def _step(table: Table, seat: int, action: Action, at: int, dice: Dice) -> _Step:
    if not isinstance(action, Join | Reveal | ClockAction):
        table.seats.require_seated(seat)
    if table.closed and not isinstance(action, Leave | Remove | TakeHost):
        raise Refusal("closed", "This room is closed.")
    context = Context(seat, at, seats_after(table.seats, seat, action, players_of(table.rules).most), dice)
    # Only a host can close a full log, so there is room left to replace them.
    limit = MAX_EVENTS + MAX_SEATED if isinstance(action, TakeHost) else MAX_EVENTS
    if table.seq + 1 >= limit and not isinstance(action, Close | Reveal):
        raise Refusal("log_full", f"This room has reached its limit of {MAX_EVENTS:,} events.")
    if isinstance(action, TakeHost):
        host = table.seats.occupied[0]
        # The log shows only how long ago the host last acted. Whether they had a socket open is checked by
        # the server.
        if action.answer != host and at - table.acted_at[host] < ABSENT_AFTER:
            raise host_is_there()
    if isinstance(action, TimeBack) and action.ms > at - table.at:
        raise Refusal("bad_time", "The clock cannot go back to before the last event.")

    unchanged = _Step(context, table.match, table.state, ())
    if isinstance(action, Reveal):
        if not table.reveal_is_due:
            raise Refusal("not_over", "Only the host can close a game that has not just ended.")
        return unchanged
    if table.revealed:
        # People may still come and go, but a game whose secret is out is final.
        if isinstance(action, Seating):
            return unchanged
        # A host who has always closed their game after winning it may still do so.
        if table.seal or table.match or not isinstance(action, Close):
            raise Refusal("game_over", "This game is over. Play again for another.")
    if table.match:
        if table.reveal_is_due:
            raise Refusal("game_over", "This game is over, so its `close` must come next.")
        rules, setup = cast(GameRules[Any], table.rules), table.opening.setup
        return _Step(context, *match.step(rules, table.match, table.state, setup, action, context))
    if isinstance(action, Seating):
        return _Step(context, None, *table.rules.reseat(table.state, context))
    return _Step(context, None, *table.rules.step(table.state, action, context))


def _record(
    table: Table,
    prev: str | None,
    action: Action,
    action_id: str | None,
    context: Context,
    facts: Sequence[Fact],
) -> Event:
    whole = Event(
        room=table.room,
        seq=table.seq + 1 if prev else 0,
        at=log.to_timestamp(context.at),
        seat=context.seat,
        id=action_id,
        action=to_json(action),
        draws=context.dice.drawn,
        facts=msgspec.json.decode(msgspec.json.encode(list(facts))),
        prev=prev,
        hash="",
    )
    return log.hashed(table.seal.close(whole, action, facts) if table.seal else whole)


def _after(table: Table, action: Action, step: _Step, head: str) -> Table:
    context = step.context
    by_server = isinstance(action, ClockAction) or (table.match and isinstance(action, Reveal))
    # A leaver can end a game, as when theirs was the vote that the others were waiting for.
    may_end = not isinstance(action, Seating) or (isinstance(action, Leave | Remove) and bool(step.facts))
    moved_on = may_end and not table.revealed
    acted_at = table.acted_at if by_server else {**table.acted_at, context.seat: context.at}
    return msgspec.structs.replace(
        table,
        state=step.state,
        match=step.match,
        last_played=context.seats.occupied if moved_on else table.last_played,
        seats=context.seats,
        seq=table.seq + 1,
        head=head,
        at=context.at,
        acted_at={seat: acted_at[seat] for seat in context.seats.occupied},
        draws_used=table.draws_used + len(context.dice.drawn),
        closed=table.closed or isinstance(action, Close),
        revealed=table.revealed or isinstance(action, Close | Reveal),
    )
