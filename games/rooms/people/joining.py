"""Taking a seat under a name, and finding out beforehand whether there is one to take."""

from games.kernel.actions import Join
from games.kernel.refusal import Refusal
from games.kernel.table import decide
from games.rooms import wire
from games.rooms.logs import tables
from games.rooms.models import Credential, Player, Room, Seat
from games.rooms.news import revisions
from games.rooms.people import accounts, identity
from games.rooms.reading import access, details
from games.rooms.system import clock, turns
from games.rooms.writing import submit, teams


def knock(room_id: str, player: Player | None, invite: str) -> wire.Door:
    """What a join would meet. It changes nothing."""
    room = details.find_room(room_id)
    seat = _seat_of(room, player)
    if seat and seat.present:
        return wire.Door(seat.number, False, None)
    removed = seat is not None and _was_removed(seat)
    try:
        _rehearse(room, player, invite)
    except Refusal as refusal:
        moved_on = room.next_room_id and access.is_invite(invite, room.invite)
        latest = teams.latest_room(room.id).id if moved_on else None
        return wire.Door(None, removed, wire.Problem(refusal.code, refusal.detail), latest)
    return wire.Door(None, removed, None)


def join_renamed(room_id: str, credential: Credential, invite: str, name: str) -> int:
    """The name comes first, so that the table greets the player by it. A lost race takes it back."""
    room, player = details.find_room(room_id), credential.player
    seat = _seat_of(room, player)
    if seat and seat.present:
        return seat.number
    _rehearse(room, player, invite)
    with accounts.renamed(player, name):
        return submit.join(room_id, credential.digest, invite)


def join_as_guest(room_id: str, invite: str, name: str) -> tuple[int, str]:
    """The seat, and the new guest's token. A refusal leaves no guest behind."""
    _rehearse(details.find_room(room_id), None, invite)
    guest, token = identity.new_guest(name)
    try:
        return submit.join(room_id, identity.digest(token), invite), token
    except Refusal:
        accounts.erase(guest)
        raise


def set_open(room: Room, seat: int, wanted: bool) -> None:
    tables.current(room.id).seats.require_host(seat, "open the table to strangers")
    if wanted and (room.restricted or room.visibility != Room.Visibility.PUBLIC):
        raise Refusal("not_public", "Strangers come from the lobby, and this game is not shown there.")
    with turns.atomic(room.id):
        revisions.changed([room.id])
        Room.objects.filter(id=room.id).update(open=wanted)


def _seat_of(room: Room, player: Player | None) -> Seat | None:
    return room.seats.filter(player=player).first() if player else None


def _rehearse(room: Room, player: Player | None, invite: str) -> None:
    """Deciding is pure, so the rules can be asked and their event thrown away."""
    access.require_invite(invite, room.invite, room.id, player.id if player else None)
    table, seat = tables.current(room.id), _seat_of(room, player)
    number = seat.number if seat else table.seats.issued
    if number not in table.seats.occupied:  # as it is if their other tab has just sat down
        decide(table, number, Join(), action_id=None, secret=bytes.fromhex(room.secret), at=clock.now())


def _was_removed(empty: Seat) -> bool:
    """Whoever did not leave by their own event was removed by another's."""
    comings_and_goings = empty.room.events.filter(seat=empty.number, type__in=["join", "leave"])
    return comings_and_goings.order_by("-seq").values_list("type", flat=True).first() != "leave"
