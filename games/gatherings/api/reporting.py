"""Reporting a gathering's title, or a member's name, to the moderators."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from toadstool_games.gatherings import wire
from toadstool_games.gatherings.api.base import GatheringView
from toadstool_games.gatherings.models import Member
from toadstool_games.rooms.errors import NotFound
from toadstool_games.rooms.models import Report
from toadstool_games.rooms.moderation import reports
from toadstool_games.rooms.wire import Reported


class Reports(GatheringView):
    @extend_schema(request=wire.NewGatheringReport, responses={201: Reported})
    def post(self, request: Request, gathering_id: str) -> Response:
        """Report a member's name, or with no `member` the title."""
        self.enter(gathering_id)
        new = self.body(wire.NewGatheringReport)
        self.throttle("action")
        # The title is its founder's, whoever hosts now.
        members = Member.objects.filter(gathering_id=gathering_id).select_related("player", "gathering")
        member = members.filter(number=new.member or 0).first()
        if member is None or (new.member is not None and not member.alias):
            raise NotFound("no_member", f"There is no member {new.member}.")
        if new.member is None:
            report = Report(about=Report.About.TITLE, said=member.gathering.title)
        else:
            report = Report(about=Report.About.NAME, said=member.name)
        report.player, report.gathering = member.player or member.former_player, gathering_id
        reports.file(report, new.reason, new.note, self.player(), self.client())
        return Response(Reported(report.about), 201)
