"""What spectators can do: react, and vote on the crowd's moves."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from toadstool.kernel.refusal import Forbidden, Refusal
from toadstool_games.rooms import wire
from toadstool_games.rooms.api import qr
from toadstool_games.rooms.api.base import ApiView
from toadstool_games.rooms.bots import crowd, polls
from toadstool_games.rooms.models import Player, Room
from toadstool_games.rooms.pubsub import announce
from toadstool_games.rooms.reading import membership, sanctions


class _AudienceView(ApiView):
    def spectator(self, room: Room) -> Player:
        player = self.player()
        if self.seat(room) is not None:
            raise Forbidden("seated", "That is for spectators, and you have a seat at this table.")
        membership.require_not_removed(room, player)
        sanctions.require_voice(player)
        return player


class Reactions(_AudienceView):
    stores_replies = False

    @extend_schema(request=wire.NewReaction, responses=wire.NewReaction)
    def post(self, request: Request, room_id: str) -> Response:
        """A spectator reacts. Everybody in the room sees it, with no name, and it is not kept."""
        room, new = self.room(room_id), self.body(wire.NewReaction)
        self.spectator(room)
        self.throttle("reaction")
        announce.cheer(room.id, new.reaction)
        return Response(new)


class Crowd(_AudienceView):
    @extend_schema(responses=wire.Crowd)
    def get(self, request: Request, room_id: str) -> Response:
        """Whether the crowd could be given a seat, and what it is voting on."""
        room, viewer, problem = self.room(room_id), self.viewer(), None
        try:
            crowd.require_place(room)
        except Refusal as refusal:
            problem = wire.Problem(refusal.code, refusal.detail)
        vote = polls.vote_of(viewer, room.id) if viewer else None
        return Response(wire.Crowd(problem, polls.current([room.id]).get(room.id), vote))

    @extend_schema(request=wire.NewCrowd, responses=wire.Seated)
    def post(self, request: Request, room_id: str) -> Response:
        """The host gives a seat to the spectators. To take it back, remove that seat."""
        room, new = self.room(room_id), self.body(wire.NewCrowd)
        seat = self.own_seat(room)
        self.throttle("bot")
        return Response(wire.Seated(crowd.add(room, seat, new.seconds)))


class Votes(_AudienceView):
    stores_replies = False

    @extend_schema(request=wire.Vote, responses=wire.Vote)
    def post(self, request: Request, room_id: str) -> Response:
        """A spectator votes on the crowd's move, or changes their vote."""
        room, new = self.room(room_id), self.body(wire.Vote)
        voter = self.spectator(room)
        self.throttle("vote")
        polls.vote(room.id, voter, new)
        return Response(new)


class WatchCode(ApiView):
    @extend_schema(responses={(200, "image/svg+xml"): str})
    def get(self, request: Request, room_id: str) -> HttpResponse:
        """The watch link as a QR code. It gives no seat."""
        return qr.image_of(self.origin() + self.room(room_id).get_absolute_url())
