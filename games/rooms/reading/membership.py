"""Who belongs to which team. Every right that a player has in a team's room is decided from here."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from toadstool.kernel.refusal import Forbidden, Refusal
from toadstool.kernel.seats import ABSENT_AFTER, no_seat
from toadstool_games.rooms import errors
from toadstool_games.rooms.models import Member, Player, Room, Seat
from toadstool_games.rooms.reading import presence
from toadstool_games.rooms.system import clock

MAX_MEMBERS = 30


def members() -> QuerySet[Member]:
    return Member.objects.filter(status=Member.Status.IN)


def find(room: Room, player: Player | None) -> Member | None:
    return members().filter(team=room.team_id, player=player).first() if player and room.team_id else None


def require(room: Room, player: Player) -> Member:
    if room.team_id is None:
        raise errors.gathering_table()
    member = Member.objects.select_related("team").filter(team=room.team_id, player=player).first()
    if refusal := refusal_for(member.status if member else None, past=room.past):
        raise refusal
    assert member is not None
    return member


def refusal_for(status: str | None, *, past: bool) -> Refusal | None:
    """What somebody with this status, or with none, is told when they try to act for the team. In a
    `past` game one who was removed may still seem to have a seat."""
    if status == Member.Status.REMOVED and past:
        return _shut_out()
    return None if status == Member.Status.IN else no_seat()


def require_not_removed(room: Room, player: Player) -> None:
    """For what any spectator may do. Somebody who was removed may only watch."""
    if player.team_places.filter(team=room.team_id, status=Member.Status.REMOVED).exists():
        raise _shut_out()


def require_host(member: Member, to_do: str) -> None:
    if member.team.host_id != member.player_id:
        raise Refusal("host_only", f"Only the host can {to_do}.")


def holds_invite(member: Member) -> bool:
    """A stranger may play on with the team, but cannot bring others to it unless they come to host."""
    return member.walked_in_at is None or member.team.host_id == member.player_id


def held_seats() -> QuerySet[Seat]:
    """The seats that give their players rights. Those in a team's past games stay as they were, whoever has
    left the team since."""
    in_team = members().filter(team=OuterRef("room__team"), player=OuterRef("player"))
    return Seat.objects.filter(Q(room__team=None) | Q(Exists(in_team)), present=True)


def latest_room(team_id: str) -> Room:
    """The team's current game. It is `past` only if staff have purged the one that came after it."""
    room = Room.objects.filter(team=team_id).order_by("number").last()
    if room is None:
        raise errors.no_room()
    return room


def is_away(room: Room, member: Member, seat: int | None) -> bool:
    """Whether nothing has been seen of them for a minute, in their seat or else on the bench."""
    if seat is not None:
        return presence.register.is_absent(room.id, seat)
    # They need time to follow the team to this room, or to come back to it from a seat.
    since = max(room.created, member.benched_at or room.created).timestamp() * 1000
    is_overdue = clock.now() - since >= ABSENT_AFTER
    return is_overdue and presence.register.is_absent(room.id, presence.on_bench(member.id))


def rooms_showing(player: Player) -> list[str]:
    """Where their name is on show: wherever they have sat, and the games whose bench they are on."""
    teams = members().filter(player=player, benched_at__isnull=False).values("team")
    benches = Room.objects.filter(team__in=teams, past=False).values_list("id", flat=True)
    return [*Seat.ever_held_by(player).values_list("room_id", flat=True), *benches]


def _shut_out() -> Forbidden:
    return Forbidden("shut_out", "The host removed you from this team. You need a new invite.")
