"""Who plays a team's next game, when there may not be a place for everybody."""

from typing import NamedTuple

from toadstool.kernel.seats import MAX_PLAYERS
from toadstool_games.rooms.models import Member, Player, Room
from toadstool_games.rooms.reading import membership


class Candidate(NamedTuple):
    player: Player
    seat: int | None  # in the last game
    member: Member | None  # a bot has none


def candidates(last: Room, asker: Member) -> list[Candidate]:
    """In the order in which they get a place: the host, the bench, the others by how lately they sat out,
    anybody who is away, and the bots. Whoever is away from the bench stays there."""
    present = (
        last.seats.filter(present=True, player__isnull=False).select_related("player").order_by("number")
    )
    seats = {seat.player_id: seat for seat in present}
    people = [
        Candidate(
            member.player, seats[member.player_id].number if member.player_id in seats else None, member
        )
        for member in membership.members().filter(team=last.team_id).select_related("player")
    ]

    def is_away(each: Candidate) -> bool:
        assert each.member is not None
        return each.member != asker and membership.is_away(last, each.member, each.seat)

    def rank(each: Candidate) -> tuple[bool, bool, float, int]:
        assert each.member is not None
        benched = each.member.benched_at.timestamp() if each.member.benched_at else 0
        waited = benched if each.seat is None else -benched
        return is_away(each), each.seat is not None, waited, each.seat or 0

    coming = [each for each in people if each.seat is not None or not is_away(each)]
    # If a bot or nobody was left hosting, whoever asks for the next game hosts it.
    hosts = (
        each for host in (asker.team.host_id, asker.player_id) for each in people if each.player.id == host
    )
    host = next(hosts)
    bots = [
        Candidate(seat.player, seat.number, None) for seat in seats.values() if seat.player and seat.is_bot
    ]
    return [host, *sorted((each for each in coming if each != host), key=rank), *bots][:MAX_PLAYERS]


def round_the_table(chosen: list[Candidate]) -> list[Candidate]:
    """The host first. Those who played keep their order, and newcomers and bots come after them."""
    host, *others = chosen
    return [host, *sorted(others, key=lambda each: (each.member is None, each.seat is None, each.seat or 0))]
