"""Getting people to the table: invitations, joining, bots and chat."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.kernel.refusal import Forbidden
from games.rooms import errors, wire
from games.rooms.api import qr
from games.rooms.api.authentication import check_csrf
from games.rooms.api.base import ApiView
from games.rooms.bots import seating
from games.rooms.logs import tables
from games.rooms.people import chat, identity, joining
from games.rooms.reading import details
from games.rooms.system import limits
from games.rooms.writing import submit, teams


class Join(ApiView):
    @extend_schema(request=wire.JoinRequest, responses=wire.Seated)
    def post(self, request: Request, room_id: str) -> Response:
        """Take a seat. If you have one already, you are told which. A refusal changes nothing."""
        if self.viewer() is None and "X-CSRFToken" in request.headers:
            return self._as_stranger(room_id)
        credential, new = self.credential(), self.body(wire.JoinRequest)
        self.throttle("action")
        if new.name is None or new.name == credential.player.name:
            return Response(wire.Seated(submit.join(room_id, credential.digest, new.invite)))
        self.throttle("chat")  # as any change of name is
        return Response(wire.Seated(joining.join_renamed(room_id, credential, new.invite, new.name)))

    def _as_stranger(self, room_id: str) -> Response:
        check_csrf(self.request)
        new = self.body(wire.JoinRequest)
        if new.name is None:
            raise errors.not_signed_in()
        limits.spend("guest", self.client())
        seat, token = joining.join_as_guest(room_id, new.invite, new.name)
        response = Response(wire.Seated(seat))
        identity.set_cookie(response, token)
        return response


class Knock(ApiView):
    @extend_schema(request=wire.Knock, responses=wire.Door)
    def post(self, request: Request, room_id: str) -> Response:
        """Whether a join would be refused, and whether you were removed. It changes nothing."""
        invite = self.body(wire.Knock).invite
        self.throttle("action")
        return Response(joining.knock(room_id, self.viewer(), invite))


class Invite(ApiView):
    @extend_schema(request=None, responses=wire.Invitation)
    def post(self, request: Request, room_id: str) -> Response:
        """The host replaces the team's invite. The old one stops working, in all of its rooms."""
        room = self.room(room_id)
        self.team_invite(room)
        tables.current(room_id).seats.require_host(self.own_seat(room), "renew the invite")
        self.throttle("action")
        return Response(wire.Invitation(teams.renew_invite(room_id)))


class InviteCode(ApiView):
    @extend_schema(responses={(200, "image/svg+xml"): str})
    def get(self, request: Request, room_id: str) -> HttpResponse:
        """The invite link as a QR code, for those who hold it."""
        room = self.room(room_id)
        invite = self.team_invite(room)
        if not details.of(room).holds_invite(self.seat(room), tables.current(room_id).seats.host):
            raise Forbidden("not_invited", "You came to an open table. Ask its host to invite others.")
        return qr.image_of(f"{self.origin()}{room.get_absolute_url()}#invite={invite}")


class Open(ApiView):
    @extend_schema(request=wire.Openness, responses=wire.Openness)
    def post(self, request: Request, room_id: str) -> Response:
        """The host lets strangers from the lobby take a free place, or stops that. A removal stops it too."""
        room, wanted = self.room(room_id), self.body(wire.Openness)
        self.team_invite(room)  # whoever sits down joins the team
        seat = self.own_seat(room)
        self.throttle("action")
        joining.set_open(room, seat, wanted.open)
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
        """The latest messages, oldest first, for seated players."""
        room = self.room(room_id)
        seat = self.own_seat(room)
        return Response(wire.Messages(details.of(room).heard_by(seat, chat.latest(room_id))))

    @extend_schema(request=wire.NewMessage, responses={201: wire.Message})
    def post(self, request: Request, room_id: str) -> Response:
        """Say something, or react."""
        seat, new = self.own_seat(self.room(room_id)), self.body(wire.NewMessage)
        self.throttle("chat")
        return Response(chat.post(room_id, seat, new), 201)
