"""What only a gathering's host may do."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from toadstool_games.gatherings import wire
from toadstool_games.gatherings.api.base import GatheringView, round_of
from toadstool_games.gatherings.reading import access, desk, exports, snapshot
from toadstool_games.gatherings.reading.snapshot import Snapshot
from toadstool_games.gatherings.writing import ledger, members, naming, rounds
from toadstool_games.rooms.people.wire import Named
from toadstool_games.rooms.system import limits


class Rounds(GatheringView):
    @extend_schema(request=wire.NewRound, responses={201: wire.Gathering})
    def post(self, request: Request, gathering_id: str) -> Response:
        """Start a round, and seat all who are here. One in play ends first; a second press starts nothing."""
        now, asked = self.as_host(gathering_id), self.body(wire.NewRound)
        self.throttle("round")
        limits.spend("round_by_address", self.client())
        rounds.start(now, self.player(), asked)
        return self.describe(gathering_id, 201)


class EndRound(GatheringView):
    @extend_schema(request=None, responses=wire.Gathering)
    def post(self, request: Request, gathering_id: str, number: int) -> Response:
        """Stop the tables that are still playing. They score for how far they have got."""
        round_of(self.as_host(gathering_id), number)
        rounds.end(gathering_id, self.player(), number)
        return self.describe(gathering_id)


class Clock(GatheringView):
    @extend_schema(request=wire.RoundClock, responses=wire.Gathering)
    def post(self, request: Request, gathering_id: str, number: int) -> Response:
        """Set, change or lift the time limit of the round in play."""
        self.as_host(gathering_id)
        rounds.set_clock(gathering_id, self.player(), number, self.body(wire.RoundClock).seconds)
        return self.describe(gathering_id)


class Pitfall(GatheringView):
    @extend_schema(responses=wire.RoundPitfall)
    def get(self, request: Request, gathering_id: str, number: int) -> Response:
        """The mistake that most tables have made. A host who plays must finish first."""
        now = self.as_host(gathering_id)
        round = round_of(now, number)
        if round.ended_at is None:
            access.require_watcher(now.roll, now.roll.host)
        self.throttle("analysis")
        return Response(desk.pitfall(round))


class Desk(GatheringView):
    @extend_schema(responses=wire.HostDesk)
    def get(self, request: Request, gathering_id: str) -> Response:
        """Who is stuck, what is planned, and who everybody is."""
        return Response(desk.desk(self.as_host(gathering_id)))


class Playlist(GatheringView):
    @extend_schema(request=wire.Playlist, responses=wire.HostDesk)
    def post(self, request: Request, gathering_id: str) -> Response:
        """Replace the rounds to come."""
        now, playlist = self.as_host(gathering_id), self.body(wire.Playlist)
        rounds.check_playlist(now, playlist, before_each=lambda: self.throttle("analysis"))
        rounds.set_playlist(gathering_id, self.player(), playlist)
        return Response(desk.desk(snapshot.load(gathering_id)))


class Seating(GatheringView):
    @extend_schema(request=wire.SeatingPlan, responses=wire.HostDesk)
    def post(self, request: Request, gathering_id: str) -> Response:
        """Say who sits together in the next round, if its seating is `kept`. The rest fill the gaps."""
        self.as_host(gathering_id)
        rounds.set_seating(gathering_id, self.player(), self.body(wire.SeatingPlan).tables)
        return Response(desk.desk(snapshot.load(gathering_id)))


class Lock(GatheringView):
    @extend_schema(request=wire.GatheringLock, responses=wire.Gathering)
    def post(self, request: Request, gathering_id: str) -> Response:
        """Lock or unlock the door. Those who are in stay in."""
        self.as_host(gathering_id)
        members.lock(gathering_id, self.player(), self.body(wire.GatheringLock).locked)
        return self.describe(gathering_id)


class Newcomers(GatheringView):
    @extend_schema(request=wire.NewcomerRule, responses=wire.Gathering)
    def post(self, request: Request, gathering_id: str) -> Response:
        """Say whether newcomers wait during a round. If not, those who are waiting get a table now."""
        self.as_host(gathering_id)
        members.set_newcomers_wait(gathering_id, self.player(), self.body(wire.NewcomerRule).wait)
        return self.describe(gathering_id)


class ClassList(GatheringView):
    @extend_schema(request=wire.NewClassList, responses=wire.HostDesk)
    def post(self, request: Request, gathering_id: str) -> Response:
        """In class mode: replace the list from which pupils pick their labels. Labels already given stay."""
        self.as_host(gathering_id)
        naming.set_class_list(gathering_id, self.player(), self.body(wire.NewClassList).text)
        return Response(desk.desk(snapshot.load(gathering_id)))


class Code(GatheringView):
    @extend_schema(request=None, responses=wire.GatheringCode)
    def post(self, request: Request, gathering_id: str) -> Response:
        """Replace the code. The old one stops working."""
        self.as_host(gathering_id)
        return Response(wire.GatheringCode(gathering_id, members.renew_code(gathering_id, self.player())))


class Close(GatheringView):
    @extend_schema(request=None, responses=wire.Gathering)
    def post(self, request: Request, gathering_id: str) -> Response:
        """End the gathering for good. Its members can still read it."""
        if not self.as_host(gathering_id).roll.closed:
            with ledger.hosted(gathering_id, self.player()) as held:
                rounds.close(held)
        return self.describe(gathering_id)


class Rename(GatheringView):
    @extend_schema(request=Named, responses=wire.Gathering)
    def post(self, request: Request, gathering_id: str, member: int) -> Response:
        """Give a member another name in this gathering. In class mode it is always a generated one."""
        self.as_host(gathering_id)
        naming.rename(gathering_id, self.player(), member, self.body(Named).name)
        return self.describe(gathering_id)


class Label(GatheringView):
    @extend_schema(request=wire.MemberLabel, responses=wire.HostDesk)
    def post(self, request: Request, gathering_id: str, member: int) -> Response:
        """In class mode: note who a member is. Only the host sees it, on their page and in results.csv."""
        self.as_host(gathering_id)
        naming.set_label(gathering_id, self.player(), member, self.body(wire.MemberLabel).label)
        return Response(desk.desk(snapshot.load(gathering_id)))


class Admit(GatheringView):
    @extend_schema(request=None, responses=wire.Gathering)
    def post(self, request: Request, gathering_id: str, member: int) -> Response:
        """Give a table in the round in play to a newcomer who is waiting, or to a player who was absent."""
        self.as_host(gathering_id)
        members.admit(gathering_id, self.player(), member)
        return self.describe(gathering_id)


class Move(GatheringView):
    @extend_schema(request=wire.MemberMove, responses=wire.Gathering)
    def post(self, request: Request, gathering_id: str, member: int) -> Response:
        """Move a member to a free place at another table, in a game that keeps no secrets."""
        self.as_host(gathering_id)
        members.move(gathering_id, self.player(), member, self.body(wire.MemberMove).table)
        return self.describe(gathering_id)


class Remove(GatheringView):
    @extend_schema(request=None, responses=wire.Gathering)
    def post(self, request: Request, gathering_id: str, member: int) -> Response:
        """Take a member out of the gathering and its standings. results.csv keeps their rounds."""
        self.as_host(gathering_id)
        members.remove(gathering_id, self.player(), member)
        return self.describe(gathering_id)


class Restore(GatheringView):
    @extend_schema(request=None, responses=wire.Gathering)
    def post(self, request: Request, gathering_id: str, member: int) -> Response:
        """Undo a removal. The member is back in the standings, and at their table if it is still playing."""
        self.as_host(gathering_id)
        members.restore(gathering_id, self.player(), member)
        return self.describe(gathering_id)


class HandOver(GatheringView):
    @extend_schema(request=None, responses=wire.Gathering)
    def post(self, request: Request, gathering_id: str, member: int) -> Response:
        """Make a player the host in your place."""
        self.as_host(gathering_id)
        members.hand_over(gathering_id, self.player(), member)
        return self.describe(gathering_id)


class Results(GatheringView):
    @extend_schema(responses={(200, "text/csv"): str})
    def get(self, request: Request, gathering_id: str) -> HttpResponse:
        """The standings, with a row for each player."""
        now = self.as_host(gathering_id)
        return _download(now, exports.results(now), "text/csv; charset=utf-8", "results.csv")


class Archive(GatheringView):
    @extend_schema(responses={(200, "application/zip"): str})
    def get(self, request: Request, gathering_id: str) -> HttpResponse:
        """The gathering's log and its tables', for `toadstool verify`. A host who plays must finish first."""
        now = self.as_host(gathering_id)
        access.require_watcher(now.roll, now.roll.host)
        self.throttle("archive")
        return _download(now, exports.logs(now.roll), "application/zip", "logs.zip")


def _download(now: Snapshot, content: bytes, content_type: str, ending: str) -> HttpResponse:
    name = f"{slugify(now.row.title, allow_unicode=True) or 'gathering'}-{ending}"
    disposition = str(content_disposition_header(as_attachment=True, filename=name))
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
