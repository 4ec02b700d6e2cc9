"""Getting people to the table: invitations, joining, bots and chat."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from toadstool.kernel.refusal import Forbidden
from toadstool_games.rooms import errors, wire
from toadstool_games.rooms.api import qr
from toadstool_games.rooms.api.authentication import check_csrf
from toadstool_games.rooms.api.base import ApiView
from toadstool_games.rooms.bots import seating
from toadstool_games.rooms.live.hub import hub
from toadstool_games.rooms.people import bench, chat, identity, joining, listing
from toadstool_games.rooms.reading import details, membership
from toadstool_games.rooms.system import limits


class Join(ApiView):
    @extend_schema(request=wire.JoinRequest, responses=wire.Joined)
    def post(self, request: Request, room_id: str) -> Response:
        """Join the room's team, and take a seat in its current game. If you have one already, you are told
        which. A refusal changes nothing."""
        if self.viewer() is None and "X-CSRFToken" in request.headers:
            return self._as_stranger(room_id)
        player, new = self.player(), self.body(wire.JoinRequest)
        self.throttle("action")
        room = details.find_room(room_id)
        if room.team_id and membership.find(room, player) is None:
            hub.quotas.require_space_for_room(self.client())
        if new.name is None or new.name == player.name:
            return Response(joining.join(room, player, new))
        self.throttle("chat")  # as any change of name is
        return Response(joining.join_renamed(room, player, new, new.name))

    def _as_stranger(self, room_id: str) -> Response:
        check_csrf(self.request)
        new = self.body(wire.JoinRequest)
        if new.name is None:
            raise errors.not_signed_in()
        hub.quotas.require_space_for_room(self.client())
        limits.spend("guest", self.client())
        joined, token = joining.join_as_guest(details.find_room(room_id), new, new.name)
        response = Response(joined)
        identity.set_cookie(response, token)
        return response


class Knock(ApiView):
    read_only = True

    @extend_schema(request=wire.Knock, responses=wire.Door)
    def post(self, request: Request, room_id: str) -> Response:
        """What a join would be told, and whether you were removed. It changes nothing."""
        asked = self.body(wire.Knock)
        self.throttle("action")
        door = joining.knock(room_id, self.viewer(), asked)
        if not door.refusal and not door.in_team and door.seat is None:
            try:
                hub.quotas.require_space_for_room(self.client())
            except errors.Throttled as full:
                door.refusal = wire.Problem(full.code, full.detail)
        return Response(door)


class Invite(ApiView):
    @extend_schema(request=None, responses=wire.Invitation)
    def post(self, request: Request, room_id: str) -> Response:
        """The host replaces the team's invite. The old one stops working, in all of its rooms."""
        member = membership.require(self.room(room_id), self.player())
        self.throttle("action")
        return Response(wire.Invitation(bench.renew_invite(member.team_id, self.player())))


class InviteCode(ApiView):
    @extend_schema(responses={(200, "image/svg+xml"): str})
    def get(self, request: Request, room_id: str) -> HttpResponse:
        """The team's link as a QR code, for those who hold it."""
        room = self.room(room_id)
        member = membership.require(room, self.player())
        if not membership.holds_invite(member):
            raise Forbidden("not_invited", "You came to an open table. Ask its host to invite others.")
        return qr.image_of(self.origin() + details.link_to(room, member.team.invite))


class Open(ApiView):
    @extend_schema(request=wire.Openness, responses=wire.Openness)
    def post(self, request: Request, room_id: str) -> Response:
        """The host lets strangers from the lobby take a free place, or stops that. A removal stops it too."""
        room, wanted = self.room(room_id), self.body(wire.Openness)
        self.throttle("action")
        listing.set_open(room, self.player(), wanted.open)
        return Response(wanted)


class Bots(ApiView):
    @extend_schema(request=None, responses=wire.Seated)
    def post(self, request: Request, room_id: str) -> Response:
        """The host fills a place with a bot. To dismiss it, remove its seat."""
        room = self.room(room_id)
        seat = self.own_seat(room)
        self.throttle("bot")
        return Response(wire.Seated(seating.add(room, seat)))


class Chat(ApiView):
    @extend_schema(responses=wire.Messages)
    def get(self, request: Request, room_id: str) -> Response:
        """The latest messages, oldest first, for the team or the table."""
        room = self.room(room_id)
        chat.require_party(room, self.player())
        said = chat.latest(room)
        return Response(wire.Messages(details.of(room).heard_by(self.reader(), said)))

    @extend_schema(request=wire.NewMessage, responses={201: wire.Message})
    def post(self, request: Request, room_id: str) -> Response:
        """Say something, or react."""
        room = self.room(room_id)
        chat.require_party(room, self.player())
        new = self.body(wire.NewMessage)
        self.throttle("chat")
        return Response(chat.post(room, self.player(), new), 201)
