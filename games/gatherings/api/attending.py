"""Making a gathering, getting in, and what every member may ask."""

from django.conf import settings
from django.db import transaction
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from toadstool.kernel.refusal import Refusal
from toadstool_games.gatherings import codes, store, wire
from toadstool_games.gatherings.api.base import GatheringView, round_of
from toadstool_games.gatherings.models import Gathering
from toadstool_games.gatherings.reading import snapshot, tables
from toadstool_games.gatherings.writing import members, naming
from toadstool_games.rooms import errors
from toadstool_games.rooms.api import qr
from toadstool_games.rooms.api.authentication import check_csrf
from toadstool_games.rooms.api.devices import DeviceView
from toadstool_games.rooms.live.hub import hub
from toadstool_games.rooms.models import Player
from toadstool_games.rooms.people import accounts, identity
from toadstool_games.rooms.people.wire import DeviceClaim, DeviceOffer, Named
from toadstool_games.rooms.system import limits, row_queue

LISTED = 20


class _DoorView(GatheringView):
    """A browser needs no sign-in first: it becomes a guest on the way."""

    def require_caller(self) -> Player | None:
        if self.viewer() is None:
            if "X-CSRFToken" not in self.request.headers:
                raise errors.not_signed_in()
            check_csrf(self.request)
        return self.viewer()

    def find(self, entry: wire.GatheringEntry) -> Gathering:
        """Only wrong codes are counted, but past a limit the right one is refused too, if it was typed."""
        code = codes.read(entry.code)
        allowances = [] if codes.was_seen(code, entry.ticket) else self._allowances()
        try:
            for allowance in allowances:
                limits.require_unspent(*allowance)
        except errors.Throttled as refusal:
            refusal.detail += " Or scan the QR code: that still works."
            raise
        row = members.find(code)
        if row is None:
            for allowance in allowances:
                limits.spend(*allowance)
            raise codes.unknown()
        return row

    def _allowances(self) -> list[tuple[str, str]]:
        """The limits on wrong codes that apply. The person's own is checked first, so that one pupil's
        mistakes do not use up the whole class's."""
        viewer, browser = self.viewer(), self.request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        person = f"player:{viewer.id}" if viewer else f"{self.client()} {browser}"
        return [("wrong_code", person), ("wrong_code_by_address", self.client())]


class Gatherings(_DoorView):
    @extend_schema(operation_id="gatherings_list", responses=wire.ListedGatherings)
    def get(self, request: Request) -> Response:
        """The gatherings that you have hosted or joined, newest activity first."""
        mine = self.player().memberships.select_related("gathering").order_by("-gathering__updated")
        found = [(each.number, each.gathering, store.roll_of(each.gathering)) for each in mine[:LISTED]]
        results = [
            wire.ListedGathering(row.id, row.title, snapshot.status_of(roll), member == roll.host, roll.at)
            for member, row, roll in found
            if member not in roll.removed
        ]
        return Response(wire.ListedGatherings(results))

    @extend_schema(request=wire.NewGathering, responses={201: wire.GatheringCode})
    def post(self, request: Request) -> Response:
        """Make a gathering. You host it, and do not play unless you join."""
        player, new = self.require_caller(), self.body(wire.NewGathering)
        title, token = members.clean_title(new.title), None
        limits.spend("gathering", self.client())
        if player is None:
            limits.spend("guest", self.client())
            player, token = identity.new_guest("")
        row = members.create(player, title, class_mode=new.class_mode)
        return _signed_in(Response(wire.GatheringCode(row.id, row.code), 201), token)


class Knock(_DoorView):
    read_only = True

    @extend_schema(request=wire.GatheringEntry, responses=wire.GatheringDoor)
    def post(self, request: Request) -> Response:
        """Where a code leads. It is refused as a join would be, and changes nothing."""
        row = self.find(self.body(wire.GatheringEntry))
        roll = store.roll_of(row)
        member = members.rehearse(roll, self.viewer())
        name = row.members.get(number=member).name if member in roll.arrived else None
        return Response(wire.GatheringDoor(row.id, row.title, roll.class_mode, member in roll.players, name))


class Join(_DoorView):
    @extend_schema(request=wire.GatheringEntry, responses=wire.GatheringId)
    def post(self, request: Request) -> Response:
        """Play in a gathering. If you are new and a round is under way, you may have to wait for the host."""
        player, entry = self.require_caller(), self.body(wire.GatheringEntry)
        row = self.find(entry)
        with row_queue.take(row.id):
            token = self._admit(row, player, entry)
        return _signed_in(Response(wire.GatheringId(row.id)), token)

    def _admit(self, row: Gathering, player: Player | None, entry: wire.GatheringEntry) -> str | None:
        """The token of a new guest."""
        roll, token = store.roll_of(row), None
        is_new = members.rehearse(roll, player) not in roll.players
        if is_new:
            hub.quotas.require_space_for_newcomer(self.client())
        name = None if roll.class_mode else entry.name
        if player is None:
            limits.spend("gathered_guest", self.client())
            with transaction.atomic():  # a refusal leaves no guest behind
                player, token = identity.new_guest(name or "")
                members.join(row.id, player)
        elif is_new:
            self.throttle("joining")
            members.join(row.id, player, name)
        # A guest who never chose a name takes this one, so that a shared device knows them by it.
        if is_new and not player.named and (name or roll.class_mode):
            accounts.save_name(player, row.members.get(player=player).name, named=bool(name))
        return token


class One(GatheringView):
    @extend_schema(responses=wire.Gathering)
    def get(self, request: Request, gathering_id: str) -> Response:
        """A gathering as it stands, for its members. It says nothing of any deal."""
        return self.describe(gathering_id)


class OneRound(GatheringView):
    @extend_schema(responses=wire.GatheringRound)
    def get(self, request: Request, gathering_id: str, number: int) -> Response:
        """Any round's tables."""
        now, _ = self.enter(gathering_id)
        round = round_of(now, number)
        self.throttle("analysis")
        pulses = tables.pulses(round, now.now)
        described = list(snapshot.describe_tables(round, pulses, now.table_points[number - 1]).values())
        return Response(wire.GatheringRound(snapshot.describe_round(round, pulses), described))


class CodeImage(GatheringView):
    @extend_schema(responses={(200, "image/svg+xml"): str})
    def get(self, request: Request, gathering_id: str) -> HttpResponse:
        """The link that joins, as a QR code."""
        link = self.enter(gathering_id)[0].scanned_link(self.origin())
        if link is None:
            raise Refusal("code_expired", "The code has expired. The host can make a new one.")
        return qr.image_of(link)


class Leave(GatheringView):
    @extend_schema(request=None, responses=wire.GatheringId)
    def post(self, request: Request, gathering_id: str) -> Response:
        """Stop playing. You keep your points, and a host goes on hosting."""
        self.enter(gathering_id)
        self.throttle("action")
        members.leave(gathering_id, self.player())
        return Response(wire.GatheringId(gathering_id))


class OwnName(GatheringView):
    @extend_schema(request=Named, responses=wire.Gathering)
    def post(self, request: Request, gathering_id: str) -> Response:
        """Change your name in this gathering while you play in it, unless it was given to you."""
        self.enter(gathering_id)
        self.throttle("chat")
        naming.rename_self(gathering_id, self.player(), self.body(Named).name)
        return self.describe(gathering_id)


class Pick(GatheringView):
    @extend_schema(responses=wire.FreeNames)
    def get(self, request: Request, gathering_id: str) -> Response:
        """The class list's names that you may pick from. There are none once you have a label."""
        now, member = self.enter(gathering_id)
        return Response(wire.FreeNames(now.free_names if now.may_pick(member) else []))

    @extend_schema(request=Named, responses=wire.GatheringId)
    def post(self, request: Request, gathering_id: str) -> Response:
        """Say which name on the class list is yours. Only the host is told."""
        self.enter(gathering_id)
        self.throttle("chat")
        naming.pick(gathering_id, self.player(), self.body(Named).name)
        return Response(wire.GatheringId(gathering_id))


class TakeHost(GatheringView):
    @extend_schema(request=None, responses=wire.Gathering)
    def post(self, request: Request, gathering_id: str) -> Response:
        """Host in place of one who has been gone for two minutes. Never in class mode."""
        self.enter(gathering_id)
        self.throttle("action")
        members.take_host(gathering_id, self.player())
        return self.describe(gathering_id)


class Device(GatheringView, DeviceView):
    @extend_schema(request=None, responses=DeviceOffer)
    def post(self, request: Request, gathering_id: str) -> Response:
        """The same as `POST session/device`, with a link that leads on to this gathering."""
        return self.offer_link(self.enter(gathering_id)[0].row.get_absolute_url())


class ClaimDevice(DeviceView):
    @extend_schema(request=DeviceClaim, responses=wire.GatheringId)
    def post(self, request: Request, gathering_id: str) -> Response:
        """The same as `POST session/device/claim`."""
        _, token = self.claim_link()
        return _signed_in(Response(wire.GatheringId(gathering_id)), token)


def _signed_in(response: Response, token: str | None) -> Response:
    if token:
        identity.set_cookie(response, token)
    return response
