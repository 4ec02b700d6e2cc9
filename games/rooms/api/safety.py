"""Reporting to the moderators, and choosing whether strangers see a room."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from toadstool_games.rooms import wire
from toadstool_games.rooms.api.base import ApiView
from toadstool_games.rooms.moderation import reports
from toadstool_games.rooms.people import listing


class Reports(ApiView):
    @extend_schema(request=wire.NewReport, responses={201: wire.Reported})
    def post(self, request: Request, room_id: str) -> Response:
        """Report the room, or a name or a message in it. Whoever can see it may, signed in or not."""
        room, new = self.room(room_id), self.body(wire.NewReport)
        self.throttle("action")
        report = reports.about_room(room, self.reader(), new)
        reports.file(report, new.reason, new.note, self.viewer(), self.client())
        return Response(wire.Reported(report.about), 201)


class Listed(ApiView):
    @extend_schema(request=wire.Listed, responses=wire.Listed)
    def post(self, request: Request, room_id: str) -> Response:
        """The host makes an unlisted room public, or a public one unlisted. Play again keeps the choice."""
        room, wanted = self.room(room_id), self.body(wire.Listed)
        self.throttle("chat")
        listing.set_listed(room, self.player(), wanted.listed)
        return Response(wanted)
