"""A team as its own page shows it, and the list of a player's teams."""

from collections import defaultdict

from django.db.models import Count, Q
from msgspec import UNSET

from toadstool_games.rooms import errors, wire
from toadstool_games.rooms.models import Listing, Member, Player, Result, Room
from toadstool_games.rooms.reading import details, membership, namesakes

TEAMS_SHOWN = 12


def place_in(team_id: str, player: Player | None) -> Member:
    """The refusal does not say whether the team exists."""
    member = membership.members().select_related("team").filter(team=team_id, player=player).first()
    if member is None:
        raise errors.NotFound("no_team", "There is no such team, or you are not in it.")
    return member


def games_of(member: Member) -> Q:
    """For listings. A stranger who walked in is not shown the games that the team finished before that."""
    since = int(member.walked_in_at.timestamp() * 1000) if member.walked_in_at else 0
    return Q(room__team=member.team_id, updated__gte=since) & ~Q(room__hidden=True, room__past=True)


def describe(me: Member) -> wire.Team:
    room = membership.latest_room(me.team_id)
    known = details.of(room)
    assert known.team is not None
    finished = Listing.objects.filter(games_of(me), playing=False)
    won = Result.objects.filter(room__in=finished.values("room"), status="won")
    wins = dict(won.values_list("person").annotate(Count("room", distinct=True)))
    seats = {} if room.past else known.seats
    members = [
        wire.TeamMember(member.id, known.authors[player].name, seats.get(player), wins.get(player, 0))
        for player, member in known.team.members.items()
    ]
    waiting = [each.member for each in known.team.bench]
    members.sort(
        key=lambda each: (waiting.index(each.member) if each.member in waiting else -1, each.seat or 0)
    )
    host = known.team.members.get(me.team.host_id or 0)
    return wire.Team(
        id=me.team_id,
        room=room.id,
        playing=room.listing.playing and not room.past,
        members=members,
        host=host.id if host else None,
        me=me.id,
        **finished.aggregate(games=Count("pk"), won=Count("pk", filter=Q(status="won"))),
        link=details.link_to(room, me.team.invite) if membership.holds_invite(me) else UNSET,
    )


def teams_of(player: Player) -> list[wire.TeamOutline]:
    """Those in which they have had company, the most recent first."""
    mine = list(
        membership.members().filter(player=player, met_at__isnull=False).order_by("-met_at")[:TEAMS_SHOWN]
    )
    teams = [member.team_id for member in mine]
    others = defaultdict(list)
    for member in membership.members().filter(team__in=teams).select_related("player").order_by("named_at"):
        if member.player_id != player.id:
            others[member.team_id].append(member.name)
    games = dict(Room.objects.filter(team__in=teams).values_list("team").annotate(Count("id")))
    return [
        wire.TeamOutline(
            each.team_id, namesakes.told_apart(others[each.team_id]), games[each.team_id], each.met_at
        )
        for each in mine
        if each.met_at and others[each.team_id]
    ]
