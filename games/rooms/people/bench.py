"""What a team's members can do about who sits, who waits and who goes."""

from toadstool.kernel.refusal import Invalid, Refusal
from toadstool_games.rooms import errors
from toadstool_games.rooms.models import Member, Player, Room, Seat
from toadstool_games.rooms.reading import membership, presence
from toadstool_games.rooms.writing import seating, teams


def seat(team_id: str, asker: Player, member_id: int, instead_of: int | None) -> None:
    """Give a member a free place, or the place of whoever is in the seat `instead_of`."""
    with teams.locked(team_id) as room:
        me, member = membership.require(room, asker), _member(team_id, member_id)
        if seating.seat_of(room, member.player_id) is not None:
            return  # a second press
        if not room.listing.playing:
            raise seating.game_over()
        sitter = None if instead_of is None else _taken(room, instead_of)
        if member != me or (sitter and not _is_there_for_the_taking(room, me, sitter)):
            membership.require_host(me, "choose who plays")
        if sitter and member.claimed_seat == instead_of and seating.must_keep_seats(room, member.player):
            number = seating.hand_over(room, sitter, member.player)
        else:
            number = seating.sit(room, member.player, instead_of)
        if sitter and (displaced := membership.find(room, sitter.player)):
            if member.claimed_seat == instead_of:
                # It was this same person's other browser, which should not linger on the bench.
                teams.dismiss(team_id, displaced.player, Member.Status.LEFT)
            else:
                teams.send_to_bench([displaced.id])
    presence.register.acted(room.id, [number])


def sit_out(team_id: str, asker: Player, member_id: int) -> None:
    """A member goes to the bench, by their own choice or the host's."""
    with teams.locked(team_id) as room:
        me, member = membership.require(room, asker), _member(team_id, member_id)
        if member != me:
            membership.require_host(me, "choose who plays")
        if (number := seating.seat_of(room, member.player_id)) is not None:
            seating.stand(room, number)
            teams.send_to_bench([member.id])


def claim(team_id: str, asker: Player, number: int | None) -> None:
    """Ask the host for a seat that one holds from another browser, or with None take that back."""
    with teams.locked(team_id) as room:
        me = membership.require(room, asker)
        if number is not None and (
            _taken(room, number).is_bot or seating.seat_of(room, asker.id) is not None
        ):
            raise Refusal("bad_seat", "From the bench, you can ask for the seat of another person.")
        Member.objects.filter(id=me.id).update(claimed_seat=number)
        teams.changed(team_id)


def remove(team_id: str, asker: Player, member_id: int) -> None:
    with teams.locked(team_id) as room:
        me = membership.require(room, asker)
        membership.require_host(me, "remove a player")
        if member_id == me.id:
            raise Invalid("bad_member", "To go yourself, leave the team.")
        if not Member.objects.filter(team=team_id, id=member_id, status=Member.Status.REMOVED).exists():
            # One who has just left is removed all the same, or the old invite would let them back.
            seating.remove(room, asker, _member(team_id, member_id, or_left=True).player)


def leave(team_id: str, player: Player) -> None:
    with teams.locked(team_id) as room:
        if membership.find(room, player):
            seating.leave(room, player)


def renew_invite(team_id: str, asker: Player) -> str:
    with teams.locked(team_id) as room:
        membership.require_host(membership.require(room, asker), "renew the invite")
        return teams.renew_invite(team_id)


def _member(team_id: str, member_id: int, *, or_left: bool = False) -> Member:
    among = Member.objects.all() if or_left else membership.members()
    member = among.select_related("player").filter(team=team_id, id=member_id).first()
    if member is None:
        raise errors.NotFound("no_member", "That person is no longer in this team.")
    return member


def _taken(room: Room, number: int) -> Seat:
    sitter = room.seats.select_related("player").filter(number=number, present=True).first()
    if sitter is None:
        raise Refusal("bad_seat", f"Nobody is in seat {number}.")
    return sitter


def _is_there_for_the_taking(room: Room, me: Member, sitter: Seat) -> bool:
    """Whether a member on the bench may take this seat without asking. Otherwise, with the host away, bots
    and absent players could keep them out for ever."""

    def is_gone(seat: Seat | None) -> bool:
        return seat is None or seat.is_bot or presence.register.is_absent(room.id, seat.number)

    host = room.seats.filter(player=me.team.host_id, present=True).first() if me.team.host_id else None
    return membership.holds_invite(me) and is_gone(host) and is_gone(sitter)
