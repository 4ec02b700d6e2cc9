"""Every change to who is in a team. Each is made with the team's latest room locked, so that it happens
wholly before or after any move there."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from toadstool.kernel.refusal import Forbidden, Refusal
from toadstool_games.rooms.models import Member, Player, Room, Seat, Team, new_code
from toadstool_games.rooms.pubsub import announce, revisions
from toadstool_games.rooms.reading import access, membership
from toadstool_games.rooms.system import room_locks, row_queue

ROOMS_TOLD = 10


@contextmanager
def locked(team_id: str) -> Iterator[Room]:
    """A transaction that holds the team's latest room."""
    while True:
        room_id = membership.latest_room(team_id).id
        with row_queue.atomic(room_id):
            room_locks.take([room_id])
            # Whoever held the lock may have opened the next game.
            if (latest := membership.latest_room(team_id)).id == room_id:
                yield latest
                return


def changed(team_id: str) -> None:
    """Tell the team's open pages. Only the current game's revision rises, so that a line of chat does not
    write to every room that the team has had. A page still on one of the last few is told as a courtesy."""
    newest = Room.objects.filter(team=team_id).order_by("-number").values_list("id", flat=True)
    latest, *earlier = newest[:ROOMS_TOLD]
    revisions.changed([latest])
    if earlier:
        transaction.on_commit(lambda: announce.details_changed(earlier, None))


def found(room: Room, founder: Seat) -> None:
    """Give a new room a team of its own."""
    assert founder.player_id is not None
    room.team = Team.objects.create(host_id=founder.player_id)
    Member.objects.create(team=room.team, player_id=founder.player_id)


def check_admission(room: Room, player: Player | None, invite: str) -> bool:
    """Refuses anybody who may not join the team through this room. Returns True for a stranger at an open
    table."""
    assert room.team_id is not None
    everyone = Member.objects.filter(team=room.team_id)
    status = everyone.filter(player=player).values_list("status", flat=True).first() if player else None
    if status == Member.Status.IN:
        return False
    invited = access.is_invite(invite, Team.objects.get(id=room.team_id).invite)
    if not invited and (status == Member.Status.REMOVED or not access.is_open_table(room.id)):
        raise Forbidden("bad_invite", "That invite is wrong or out of date. Ask a player for a new link.")
    if everyone.filter(status=Member.Status.IN).count() >= membership.MAX_MEMBERS:
        raise Refusal("team_full", f"This team is full: it has {membership.MAX_MEMBERS} people already.")
    return not invited


def admit(room: Room, player: Player, invite: str) -> Member:
    """Their place in the team, which they may have had already. They have no seat yet."""
    stranger, now = check_admission(room, player, invite), timezone.now()
    member = Member.objects.filter(team=room.team_id, player=player).first()
    if member is None or member.status != Member.Status.IN:
        if stranger and member and member.walked_in_at:
            member.walked_in_at = now  # what the team said while they were gone was not meant for them
        member = member or Member(team_id=room.team_id, player=player, walked_in_at=now if stranger else None)
        member.status, member.named_at = Member.Status.IN, now
        member.save()
        Seat.ever_held_by(player).filter(room__team=room.team_id).update(alias="")  # as `dismiss` set it
        note_meeting(member.team_id)
        changed(member.team_id)
    if member.walked_in_at and access.is_invite(invite, member.team.invite):
        member.walked_in_at = None
        member.save(update_fields=["walked_in_at"])
        changed(member.team_id)
    return member


def dismiss(team_id: str, player: Player, status: Member.Status) -> None:
    """They have left or been removed. The team's games keep the name that they had, whatever they call
    themselves afterwards."""
    Member.objects.filter(team=team_id, player=player).update(status=status, claimed_seat=None)
    Seat.ever_held_by(player).filter(room__team=team_id).update(alias=player.shown_name)
    Team.objects.filter(id=team_id, host=player).update(host=None)
    if status == Member.Status.REMOVED:
        renew_invite(team_id)  # they know the old one
    else:
        changed(team_id)


def renew_invite(team_id: str) -> str:
    """Replaces the invite and closes the table to strangers. Members who had left need the new invite too."""
    invite = new_code()
    Team.objects.filter(id=team_id).update(invite=invite)
    Member.objects.filter(team=team_id, status=Member.Status.LEFT).delete()
    Room.objects.filter(team=team_id, past=False).update(open=False)
    changed(team_id)
    return invite


def invite_for(player: Player, room: Room) -> str:
    """The invite, if they were given it and it has not been renewed since they left. Otherwise nothing."""
    places = player.team_places.filter(team=room.team_id, walked_in_at=None).exclude(
        status=Member.Status.REMOVED
    )
    return places.values_list("team__invite", flat=True).first() or ""


def follow_host(team_id: str, room_id: str, seat: int | None) -> None:
    """The current game's log has made this seat the host."""
    holder = None if seat is None else Seat.objects.get(room=room_id, number=seat).player_id
    Team.objects.filter(id=team_id).update(host=holder)


def send_to_bench(member_ids: Sequence[int]) -> None:
    Member.objects.filter(id__in=member_ids).update(benched_at=timezone.now())


def note_meeting(team_id: str) -> None:
    together = membership.members().filter(team=team_id)
    if together.count() > 1:
        together.update(met_at=timezone.now())


def show_present_name(player: Player) -> None:
    """Undo what `dismiss` did to their seats, in the teams that they are in again."""
    teams = membership.members().filter(player=player).values("team")
    Seat.ever_held_by(player).filter(room__team__in=teams).exclude(alias="").update(alias="")


def note_new_name(player: Player) -> None:
    membership.members().filter(player=player, met_at__isnull=False).update(named_at=timezone.now())


def evaded_by(guest: Player, account: Player) -> list[str]:
    """The teams that removed the account, and that its owner has walked into again as this guest."""
    removed_from = account.team_places.filter(status=Member.Status.REMOVED).values("team")
    walked_into = membership.members().filter(player=guest, team__in=removed_from, walked_in_at__isnull=False)
    return list(walked_into.values_list("team", flat=True))


def hand_over(guest: Player, account: Player) -> None:
    """For a guest who has logged in, with their rooms locked. Where both were known to a team, the account
    is in it if either was, since a host often removes somebody's second browser."""
    shared = account.team_places.values("team")
    for theirs in guest.team_places.filter(team__in=shared).exclude(status=Member.Status.LEFT):
        weaker = account.team_places.filter(team=theirs.team_id).exclude(status=Member.Status.IN)
        kept = ("status", "named_at", "walked_in_at", "benched_at", "met_at")
        weaker.update(**{name: getattr(theirs, name) for name in kept})
    guest.team_places.exclude(team__in=shared).update(player=account)
    Team.objects.filter(host=guest).update(host=account)
    guest.messages.update(player=account)
