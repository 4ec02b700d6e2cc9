"""A team: its page, its games, and who sits where. Only its members are answered."""

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from toadstool_games.rooms import wire
from toadstool_games.rooms.api.base import ApiView
from toadstool_games.rooms.api.play import RoomsView
from toadstool_games.rooms.models import Member
from toadstool_games.rooms.people import bench
from toadstool_games.rooms.reading import lobby, team_pages


class _TeamView(ApiView):
    def member(self, team_id: str) -> Member:
        return team_pages.place_in(team_id, self.player())

    def enter(self, team_id: str) -> None:
        self.member(team_id)
        self.throttle("action")

    def describe_team(self, team_id: str) -> Response:
        return Response(team_pages.describe(self.member(team_id)))


class MyTeams(ApiView):
    @extend_schema(responses=wire.TeamOutlines)
    def get(self, request: Request) -> Response:
        """The last few teams in which you have played with other people."""
        return Response(wire.TeamOutlines(team_pages.teams_of(self.player())))


class OneTeam(_TeamView):
    @extend_schema(responses=wire.Team)
    def get(self, request: Request, team_id: str) -> Response:
        """Its members, its current game and its results so far."""
        return self.describe_team(team_id)


class Games(RoomsView):
    @extend_schema(
        parameters=[OpenApiParameter("cursor", str), OpenApiParameter("brief", str, enum=["true"])],
        responses=wire.ListingPage,
    )
    def get(self, request: Request, team_id: str) -> Response:
        """The team's games, newest activity first."""
        games = team_pages.games_of(team_pages.place_in(team_id, self.player()))
        return self.page(*lobby.rooms_among(games, self.wanted()))


class Leave(_TeamView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, team_id: str) -> Response:
        """Leave the team, from a seat or from the bench."""
        self.enter(team_id)
        bench.leave(team_id, self.player())
        return Response(status=204)


class Claim(_TeamView):
    @extend_schema(request=wire.SeatChoice, responses=wire.Team)
    def post(self, request: Request, team_id: str) -> Response:
        """From the bench, tell the host that a seat is yours from another browser. Null takes that back."""
        self.enter(team_id)
        bench.claim(team_id, self.player(), self.body(wire.SeatChoice).seat)
        return self.describe_team(team_id)


class GiveSeat(_TeamView):
    @extend_schema(request=wire.SeatChoice, responses=wire.Team)
    def post(self, request: Request, team_id: str, member: int) -> Response:
        """Seat a member from the bench: in a free place, or instead of whoever is in `seat`."""
        self.enter(team_id)
        bench.seat(team_id, self.player(), member, self.body(wire.SeatChoice).seat)
        return self.describe_team(team_id)


class SitOut(_TeamView):
    @extend_schema(request=None, responses=wire.Team)
    def post(self, request: Request, team_id: str, member: int) -> Response:
        """Go to the bench, or as the host send somebody there."""
        self.enter(team_id)
        bench.sit_out(team_id, self.player(), member)
        return self.describe_team(team_id)


class Remove(_TeamView):
    @extend_schema(request=None, responses=wire.Team)
    def post(self, request: Request, team_id: str, member: int) -> Response:
        """The host removes somebody from the team. That renews the invite."""
        self.enter(team_id)
        bench.remove(team_id, self.player(), member)
        return self.describe_team(team_id)
