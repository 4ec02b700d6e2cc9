"""The routes of a link to a deal."""

from contextlib import suppress

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from toadstool.rules import Refusal
from toadstool.server.routes import RoomReply, Route
from toadstool_games.spilled import wire
from toadstool_games.spilled.api import resuming
from toadstool_games.spilled.dealing import challenges


class RoomChallengesView(Route):
    @extend_schema(summary="The links that you sent from this room, or came by", responses=wire.Challenges)
    def get(self, request: Request, room_id: str) -> Response:
        player, room, may_send = self.player(), self.room(room_id), False
        with suppress(Refusal):
            may_send = bool(challenges.senders_seat(player, room))
        links = [challenges.describe(each, player) for each in challenges.involving(player, room)]
        return Response(wire.Challenges(links, may_send))

    @extend_schema(summary="Make a link to this room's deal", request=None, responses=wire.Challenge)
    def post(self, request: Request, room_id: str) -> Response:
        player = self.player()
        return Response(challenges.describe(challenges.issue(player, self.room(room_id)), player))


class MyChallengesView(Route):
    @extend_schema(
        operation_id="spilled_challenges_list",
        summary="The latest links that you sent or accepted",
        responses=wire.Challenges,
    )
    def get(self, request: Request) -> Response:
        viewer = self.viewer()
        links = challenges.involving(viewer) if viewer else []
        return Response(wire.Challenges([challenges.describe(each, viewer) for each in links]))


class ChallengeView(Route):
    @extend_schema(summary="Who sent a deal, and once you finish it, the results", responses=wire.Challenge)
    def get(self, request: Request, code: str) -> Response:
        return Response(challenges.describe(challenges.find(code), self.viewer()))

    @extend_schema(
        summary="Resume your game of a friend's deal, or begin it", request=wire.Accept, responses=RoomReply
    )
    def post(self, request: Request, code: str) -> Response:
        player, wanted, challenge = self.player(), self.body(wire.Accept), challenges.find(code)
        self.throttle_opening()
        room = resuming.challenge_room(player, challenge, wanted.visibility, archive=wanted.archive)
        return self.room_reply(room)
