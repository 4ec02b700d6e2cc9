"""Coming into a team by any of its rooms, and finding out beforehand what that would bring."""

from toadstool.kernel.actions import Join
from toadstool.kernel.refusal import Refusal
from toadstool_games.rooms import errors, registry, wire
from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.models import Member, Player, Room
from toadstool_games.rooms.people import accounts, identity
from toadstool_games.rooms.reading import access, details, membership, presence
from toadstool_games.rooms.system import clock
from toadstool_games.rooms.writing import moves, seating, teams


def join(room: Room, player: Player, asked: wire.Knock) -> wire.Joined:
    """Joins the room's team, and takes a seat in its current game or a place on its bench. A refusal changes
    nothing."""
    if room.team_id is None:
        return wire.Joined(room.id, _seat_at_gathering(room, player))
    while True:
        # The rules are asked first with nothing locked, so that slow or broken ones hold up nobody.
        expected = membership.latest_room(room.team_id)
        must_wait = _rehearse(room, expected, player, asked) is not None
        with teams.locked(room.team_id) as current:
            if current.id == expected.id:
                return _enter(room, current, player, asked, must_wait)


def knock(room_id: str, player: Player | None, asked: wire.Knock) -> wire.Door:
    """What would happen if this player joined. It changes nothing."""
    room = details.find_room(room_id)
    door = wire.Door(None, False, None)
    try:
        if room.team_id is None:
            door.seat = _seat_at_gathering(room, player)
            return door
        status = Member.objects.filter(team=room.team_id, player=player).values_list("status", flat=True)
        door.in_team, door.removed = Member.Status.IN in status, Member.Status.REMOVED in status
        teams.check_admission(room, player, asked.invite)
        current = membership.latest_room(room.team_id)
        door.next_room = None if current.id == room.id else current.id
        door.seat = _seat_of(current, player)
        if variant := registry.variant_with(current.listing.rules):
            door.game, door.variant = current.game, variant.name
        if reason := _rehearse(room, current, player, asked):
            door.bench = wire.Problem(reason.code, reason.detail)
    except errors.Unavailable:
        raise
    except Refusal as refusal:
        door.refusal = wire.Problem(refusal.code, refusal.detail)
    return door


def join_renamed(room: Room, player: Player, asked: wire.Knock, name: str) -> wire.Joined:
    """Renames the player and then joins, so that the others see the new name at once. If the join is refused,
    the rename is undone."""
    if room.team_id is None or membership.find(room, player):
        return join(room, player, asked)
    _rehearse(room, membership.latest_room(room.team_id), player, asked)
    with accounts.renamed(player, name):
        return join(room, player, asked)


def join_as_guest(room: Room, asked: wire.Knock, name: str) -> tuple[wire.Joined, str]:
    """Also gives the new guest's token. A refusal leaves no guest behind."""
    if room.team_id is None:
        raise errors.gathering_table()
    _rehearse(room, membership.latest_room(room.team_id), None, asked)
    guest, token = identity.new_guest(name)
    try:
        return join(room, guest, asked), token
    except Refusal:
        accounts.erase(guest)
        raise


def _enter(door: Room, current: Room, player: Player, asked: wire.Knock, must_wait: bool) -> wire.Joined:
    was_in = membership.find(door, player) is not None
    member = teams.admit(door, player, asked.invite)
    seat = _seat_of(current, player)
    if seat is None and not must_wait:
        try:
            seat = seating.sit(current, player)
        except Refusal as refusal:  # somebody else was quicker
            _require_may_wait(refusal, door, asked, stranger=not was_in and member.walked_in_at is not None)
    if seat is None and not was_in:
        teams.send_to_bench([member.id])
    presence.register.acted(current.id, [presence.on_bench(member.id) if seat is None else seat])
    return wire.Joined(current.id, seat)


def _rehearse(door: Room, current: Room, player: Player | None, asked: wire.Knock) -> Refusal | None:
    """Why they would go to the bench, or None if they can sit. It raises whatever would keep them out."""
    stranger = teams.check_admission(door, player, asked.invite)
    if _seat_of(current, player) is not None:
        return None
    try:
        if current.past or (_would_wait(door, asked) and not current.listing.playing):
            raise seating.game_over()
        table = tables.current(current.id)
        own = current.seats.filter(player=player).first() if player else None
        number = own.number if own else table.seats.issued
        if number not in table.seats.occupied:  # as it is if their other tab has just sat down
            secret = bytes.fromhex(current.secret)
            moves.decide(table, number, Join(), action_id=None, secret=secret, at=clock.now())
    except Refusal as refusal:
        _require_may_wait(refusal, door, asked, stranger=stranger)
        return refusal
    return None


def _would_wait(door: Room, asked: wire.Knock) -> bool:
    return door.past if asked.bench is None else asked.bench


def _require_may_wait(reason: Refusal, door: Room, asked: wire.Knock, *, stranger: bool) -> None:
    """An open table offers a stranger only its free places."""
    if stranger or not _would_wait(door, asked) or isinstance(reason, errors.Unavailable):
        raise reason


def _seat_of(room: Room, player: Player | None) -> int | None:
    return None if room.past else access.seats_of(player, [room.id]).get(room.id)


def _seat_at_gathering(room: Room, player: Player | None) -> int:
    seat = _seat_of(room, player)
    if seat is None:
        raise errors.gathering_table()
    return seat
