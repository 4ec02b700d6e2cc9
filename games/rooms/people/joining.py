"""Coming into a team by any of its rooms, and finding out beforehand what that would bring."""

from games.kernel.actions import Join
from games.kernel.refusal import Refusal
from games.rooms import errors, wire
from games.rooms.logs import tables
from games.rooms.models import Member, Player, Room
from games.rooms.people import accounts, identity
from games.rooms.reading import access, details, membership, presence
from games.rooms.system import clock
from games.rooms.writing import moves, seating, teams


def join(room: Room, player: Player, asked: wire.Knock) -> wire.Joined:
    """Into the team, and to a seat in its current game or to its bench. A refusal changes nothing."""
    if room.team_id is None:
        return wire.Joined(room.id, _seat_at_gathering(room, player))
    with teams.locked(room.team_id) as current:
        was_in = membership.find(room, player) is not None
        member = teams.admit(room, player, asked.invite)
        stranger = member.walked_in_at is not None and not was_in
        seat = _seat_of(current, player)
        if seat is None and not _reason_to_wait(room, current, player, asked, stranger):
            seat = seating.sit(current, player)
        elif seat is None and not was_in:
            teams.send_to_bench([member.id])
    presence.register.acted(current.id, [presence.on_bench(member.id) if seat is None else seat])
    return wire.Joined(current.id, seat)


def knock(room_id: str, player: Player | None, asked: wire.Knock) -> wire.Door:
    """What a join would meet. It changes nothing."""
    room = details.find_room(room_id)
    door = wire.Door(None, False, None)
    try:
        if room.team_id is None:
            door.seat = _seat_at_gathering(room, player)
            return door
        status = Member.objects.filter(team=room.team_id, player=player).values_list("status", flat=True)
        door.in_team, door.removed = Member.Status.IN in status, Member.Status.REMOVED in status
        stranger = teams.check_admission(room, player, asked.invite)
        current = membership.latest_room(room.team_id)
        door.next_room = None if current.id == room.id else current.id
        door.seat = _seat_of(current, player)
        if door.seat is None and (reason := _reason_to_wait(room, current, player, asked, stranger)):
            door.bench = wire.Problem(reason.code, reason.detail)
    except errors.Unavailable:
        raise
    except Refusal as refusal:
        door.refusal = wire.Problem(refusal.code, refusal.detail)
    return door


def join_renamed(room: Room, player: Player, asked: wire.Knock, name: str) -> wire.Joined:
    """The name comes first, so that the table greets the player by it. A lost race takes it back."""
    if membership.find(room, player) or room.team_id is None:
        return join(room, player, asked)
    _rehearse(room, player, asked)
    with accounts.renamed(player, name):
        return join(room, player, asked)


def join_as_guest(room: Room, asked: wire.Knock, name: str) -> tuple[wire.Joined, str]:
    """Also gives the new guest's token. A refusal leaves no guest behind."""
    _rehearse(room, None, asked)
    guest, token = identity.new_guest(name)
    try:
        return join(room, guest, asked), token
    except Refusal:
        accounts.erase(guest)
        raise


def _rehearse(room: Room, player: Player | None, asked: wire.Knock) -> None:
    if room.team_id is None:
        raise errors.gathering_table()
    stranger = teams.check_admission(room, player, asked.invite)
    _reason_to_wait(room, membership.latest_room(room.team_id), player, asked, stranger)


def _reason_to_wait(
    door: Room, current: Room, player: Player | None, asked: wire.Knock, stranger: bool
) -> Refusal | None:
    """Why they would go to the bench, or None if they can sit down. It is raised if they do not want to
    wait, or are a `stranger` at an open table, which offers only its free places."""
    may_wait = not stranger and (door.past if asked.bench is None else asked.bench)
    try:
        if current.past or (may_wait and not current.listing.playing):
            raise seating.game_over()
        # Deciding is pure, so the rules can be asked and their event thrown away.
        table = tables.current(current.id)
        number = (
            current.seats.filter(player=player).values_list("number", flat=True).first() if player else None
        )
        number = table.seats.issued if number is None else number
        if number not in table.seats.occupied:  # as it is if their other tab has just sat down
            moves.decide(
                table, number, Join(), action_id=None, secret=bytes.fromhex(current.secret), at=clock.now()
            )
    except Refusal as refusal:
        if may_wait and not isinstance(refusal, errors.Unavailable):
            return refusal
        raise
    return None


def _seat_of(room: Room, player: Player | None) -> int | None:
    return None if room.past else access.seats_of(player, [room.id]).get(room.id)


def _seat_at_gathering(room: Room, player: Player | None) -> int:
    seat = _seat_of(room, player)
    if seat is None:
        raise errors.gathering_table()
    return seat
