"""The two ways in which a roll moves on: deciding a new event, and replaying an old one."""

from typing import assert_never

from msgspec.structs import replace

from toadstool.kernel import log
from toadstool.kernel.log import Event
from toadstool.kernel.refusal import Forbidden, Refusal, Unknown
from toadstool.kernel.shapes import read, to_json
from toadstool_games.gatherings.history.actions import (
    FIRST_FORMAT,
    FORMAT,
    FORMATS,
    AllowedAfterClose,
    AnyAction,
    Close,
    Create,
    EndRound,
    HandOver,
    HostAction,
    Join,
    Leave,
    Lock,
    NewInSecondFormat,
    Purge,
    Remove,
    Restore,
    Rise,
    Score,
    SetClock,
    Sit,
    StartRound,
    TakeHost,
    Upgrade,
)
from toadstool_games.gatherings.history.roll import Chair, Roll, Round


def create(gathering: str, *, class_mode: bool, at: int) -> tuple[Roll, Event]:
    event = _event(gathering, 0, None, 0, Create(FORMAT, class_mode), at)
    return replay(None, event), event


def decide(roll: Roll, member: int, action: AnyAction, at: int) -> tuple[Roll, Event]:
    """The event that `action` makes and the roll after it, or a Refusal."""
    # Servers' clocks may disagree; a log's never runs backwards.
    event = _event(roll.id, roll.seq + 1, roll.head, member, action, max(at, roll.at))
    return replay(roll, event), event


def replay(roll: Roll | None, event: Event) -> Roll:
    at = log.to_milliseconds(event.at)
    if roll is None:
        if event.action.get("format") not in FORMATS or event.seat != 0:
            raise Refusal("bad_format", "A gathering's log begins with member 0 creating a gathering.")
        created = read(event.action, Create, "create action")
        return Roll(event.room, created.format, created.class_mode, 0, event.hash, at)
    action: AnyAction = read(event.action, AnyAction, "action")  # type: ignore[arg-type]
    return replace(_with_onlooker(_step(roll, event.seat, action, at)), seq=event.seq, head=event.hash, at=at)


def require_entry(roll: Roll, member: int) -> None:
    roll.require_open()
    if member in roll.removed:
        raise removed()
    if roll.locked and member != roll.host:
        raise Forbidden("locked", "The host has locked the door. Ask them to open it.")


def removed() -> Forbidden:
    return Forbidden("removed", "The host has removed you from this gathering.")


def _event(id: str, seq: int, prev: str | None, member: int, action: AnyAction | Create, at: int) -> Event:
    return log.hashed(Event(id, seq, log.to_timestamp(at), member, None, to_json(action), [], [], prev, ""))


def _step(roll: Roll, member: int, action: AnyAction, at: int) -> Roll:
    if roll.format == FIRST_FORMAT and isinstance(action, NewInSecondFormat):
        raise Refusal("bad_format", f"{FIRST_FORMAT} has no such action.")
    if not isinstance(action, AllowedAfterClose):
        roll.require_open()
    if isinstance(action, HostAction) or (isinstance(action, Sit | Rise) and action.member != member):
        roll.require_host(member)
    match action:
        case Join():
            require_entry(roll, member)
            if member in roll.players or member > roll.issued:
                raise Refusal("bad_member", f"Member {member} cannot join.")
            return _join(roll, member)
        case Leave():
            _require_player(roll, member)
            return _without(roll, member)
        case Remove():
            if action.member == member:
                raise Refusal("bad_member", "You cannot remove yourself. Hand over first.")
            if action.member >= roll.issued or action.member in roll.removed:
                raise Refusal("bad_member", f"There is no member {action.member} to remove.")
            return replace(
                _without(roll, action.member),
                removed=roll.removed | {action.member},
                removed_players=roll.removed_players | {action.member}.intersection(roll.players),
            )
        case Restore():
            return _restore(roll, action.member)
        case HandOver():
            return _hosted_by(roll, action.member)
        case TakeHost():
            if roll.class_mode:
                raise Forbidden("class_mode", "In a class, only the host can hand over.")
            return _hosted_by(roll, member)
        case Lock():
            return replace(roll, locked=action.locked)
        case StartRound():
            return replace(roll, rounds=(*roll.rounds, _new_round(roll, action, at)))
        case Sit():
            _require_player(roll, action.member)
            if action.room not in roll.require_round().kept_rooms:
                _require_unused(roll, (action.room,))
            return _with_round(roll, _sit(roll.require_round(), action))
        case Rise():
            return _with_round(roll, _rise(roll.require_round(), action.member))
        case SetClock():
            return _with_round(roll, replace(roll.require_round(), ends_at=action.ends_at))
        case EndRound():
            return _with_round(roll, _end(roll.require_round(), action, at))
        case Score():
            return _score(roll, action)
        case Upgrade():
            if action.format not in FORMATS:
                raise Unknown("unknown_format", f"The log goes on in the format {action.format[:80]!r}.")
            if (roll.format, action.format) != (FIRST_FORMAT, FORMAT):
                raise Refusal("bad_format", f"An upgrade leads from {FIRST_FORMAT} to {FORMAT}.")
            return replace(roll, format=action.format)
        case Purge():
            if not any(action.room in round.kept_rooms for round in roll.rounds):
                raise Refusal("no_table", "That room is no table of this gathering.")
            return replace(roll, rounds=tuple(_purge(round, action.room) for round in roll.rounds))
        case Close():
            _require_no_round(roll)
            return replace(roll, closed=True)
    assert_never(action)


def _require_player(roll: Roll, member: int) -> None:
    if member not in roll.players:
        raise Refusal("not_playing", "That is only for somebody who is playing in this gathering.")


def _require_no_round(roll: Roll) -> None:
    if roll.in_play:
        raise Refusal("round_in_play", "A round is still being played.")


def _join(roll: Roll, member: int) -> Roll:
    if (round := roll.in_play) and member not in roll.arrived:
        roll = _with_round(roll, replace(round, newcomers=round.newcomers | {member}))
    issued = max(roll.issued, member + 1)
    return replace(roll, players=(*roll.players, member), arrived=roll.arrived | {member}, issued=issued)


def _restore(roll: Roll, member: int) -> Roll:
    if member not in roll.removed:
        raise Refusal("bad_member", f"Member {member} has not been removed.")
    return replace(
        roll,
        players=(*roll.players, member) if member in roll.removed_players else roll.players,
        removed=roll.removed - {member},
        removed_players=roll.removed_players - {member},
    )


def _without(roll: Roll, member: int) -> Roll:
    return replace(roll, players=tuple(other for other in roll.players if other != member))


def _hosted_by(roll: Roll, member: int) -> Roll:
    if member == roll.host:
        raise Refusal("already_host", "That is the host already.")
    _require_player(roll, member)
    return replace(roll, host=member)


def _with_round(roll: Roll, changed: Round) -> Roll:
    before, after = roll.rounds[: changed.number - 1], roll.rounds[changed.number :]
    return replace(roll, rounds=(*before, changed, *after))


def _with_onlooker(roll: Roll) -> Roll:
    round = roll.in_play
    if round is None or roll.host in round.chairs or roll.host in round.given_up:
        return roll
    return _with_round(roll, replace(round, onlookers=round.onlookers | {roll.host}))


def _new_round(roll: Roll, action: StartRound, at: int) -> Round:
    _require_no_round(roll)
    seated = [member for party in action.tables for member in party.members]
    absent = frozenset(roll.players).difference(seated)
    if absent and roll.format == FIRST_FORMAT:
        raise Refusal("bad_seating", "A round seats every player.")
    if not seated or sorted([*seated, *absent]) != sorted(roll.players):
        raise Refusal("bad_seating", "A round seats only players, and each of them once.")
    if not all(0 < len(party.members) <= action.table_size for party in action.tables):
        raise Refusal("bad_seating", f"A table of this round seats 1 to {action.table_size}.")
    rooms = tuple(party.room for party in action.tables)
    _require_unused(roll, rooms)
    chairs = {
        member: Chair(party.room, seat)
        for party in action.tables
        for seat, member in enumerate(party.members)
    }
    return Round(
        number=len(roll.rounds) + 1,
        rules=action.rules,
        table_size=action.table_size,
        commitment=action.commitment,
        started_at=at,
        ends_at=action.ends_at,
        rooms=rooms,
        chairs=chairs,
        format=roll.format,
        absent=absent,
    )


def _require_unused(roll: Roll, rooms: tuple[str, ...]) -> None:
    unique = set(rooms)
    if len(unique) < len(rooms) or any(not unique.isdisjoint(round.rooms) for round in roll.rounds):
        raise Refusal("bad_seating", "A room is only ever one table of one round.")


def _sit(round: Round, action: Sit) -> Round:
    chair = Chair(action.room, action.seat)
    if action.member in round.chairs or chair in round.chairs.values():
        raise Refusal("bad_seating", "A member has one chair, and a chair has one member.")
    if action.member in round.onlookers:
        raise Refusal("has_watched", "Whoever could watch this round plays from the next.")
    if sum(other.room == action.room for other in round.chairs.values()) >= round.table_size:
        raise Refusal("table_full", f"That table is full: it seats {round.table_size}.")
    rooms = round.rooms if action.room in round.rooms else (*round.rooms, action.room)
    return replace(round, rooms=rooms, chairs={**round.chairs, action.member: chair})


def _rise(round: Round, member: int) -> Round:
    if member not in round.chairs:
        raise Refusal("not_seated", "That member has no table in this round.")
    chairs = {other: chair for other, chair in round.chairs.items() if other != member}
    return replace(round, chairs=chairs, vacated=(*round.vacated, (member, round.chairs[member])))


def _end(round: Round, action: EndRound, at: int) -> Round:
    if [head.room for head in action.heads] != round.kept_rooms:
        raise Refusal("bad_heads", "A round ends with the head of each of its tables, in order.")
    return replace(round, ended_at=at, heads=action.heads)


def _score(roll: Roll, action: Score) -> Roll:
    if not 1 <= action.round <= len(roll.rounds):
        raise Refusal("bad_score", f"There has been no round {action.round}.")
    round = roll.rounds[action.round - 1]
    scores, seated, ended = dict(round.scores), round.members_by_room(), {head.room for head in round.heads}
    for table in action.tables:
        if table.room not in ended or table.room in scores:
            raise Refusal("bad_score", "A table is scored once, after its round has ended.")
        points = scores[table.room] = {award.member: award.points for award in table.awards}
        if len(points) < len(table.awards) or not points.keys() <= set(seated[table.room]):
            raise Refusal("bad_score", "A table's points go only to its members, and to each of them once.")
    return _with_round(roll, replace(round, scores=scores))


def _purge(round: Round, room: str) -> Round:
    if room not in round.rooms:
        return round
    for member in round.members_by_room()[room]:
        round = _rise(round, member)
    heads = tuple(head for head in round.heads if head.room != room)
    scores = {other: points for other, points in round.scores.items() if other != room}
    return replace(round, purged=round.purged | {room}, heads=heads, scores=scores)
