"""Several people at one device, and one guest on several devices."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from toadstool.kernel.refusal import Refusal
from toadstool_games.rooms.api import qr, sessions
from toadstool_games.rooms.api.authentication import check_csrf
from toadstool_games.rooms.api.base import ApiView
from toadstool_games.rooms.models import Player
from toadstool_games.rooms.people import devices, switching, wire


class DeviceView(ApiView):
    def device(self) -> devices.Device:
        """Only a browser is a device, and it may have nobody signed in."""
        check_csrf(self.request)
        self.throttle("action")
        return devices.of(self.request._request)

    def offer_link(self, to: str) -> Response:
        guest = self.player()
        self.throttle("chat")
        key, expires = switching.offer_link(guest)
        link = f"{self.origin()}/device#key={key}&to={to}"
        return Response(wire.DeviceOffer(key, link, qr.data_url_of(link), expires))

    def claim_link(self) -> tuple[Player, str]:
        """The guest who made the link, and this browser's token for them."""
        return switching.claim_link(self.device(), self.signed_in(), self.body(wire.DeviceClaim).key)


class Switch(DeviceView):
    open_to_banned = ("POST",)  # a ban must not stop somebody else from using the device

    @extend_schema(request=wire.Switch, responses=wire.Session)
    def post(self, request: Request) -> Response:
        """Hand this browser to somebody else. A guest is remembered, and an account is logged out."""
        device, guest_id = self.device(), self.body(wire.Switch).guest
        if guest_id is None:
            switching.step_aside(device, self.signed_in())
            return sessions.signed_out(request)
        guest = switching.known_guest(device, guest_id)
        return sessions.reply(request, guest, switching.switch(device, self.signed_in(), guest))


class Forget(DeviceView):
    @extend_schema(request=wire.GuestChoice, responses=wire.Session)
    def post(self, request: Request) -> Response:
        """Make this browser forget one of its other guests. Nothing of theirs is erased."""
        device, guest_id, viewer = self.device(), self.body(wire.GuestChoice).guest, self.viewer()
        if viewer and viewer.id == guest_id:
            raise Refusal("signed_in", "That is who is signed in. Log out instead.")
        switching.forget(device, guest_id)
        return sessions.reply(request, viewer)


class Link(DeviceView):
    @extend_schema(request=wire.NewDeviceLink, responses=wire.DeviceOffer)
    def post(self, request: Request) -> Response:
        """For a guest: a link that signs another device in as you. Whoever uses it first has it."""
        return self.offer_link(self.body(wire.NewDeviceLink).to)


class KnockWithLink(DeviceView):
    open_to_banned = ("POST",)
    read_only = True

    @extend_schema(request=wire.DeviceClaim, responses=wire.Me)
    def post(self, request: Request) -> Response:
        """Whose device link this is. It changes nothing."""
        self.throttle("action")
        return Response(wire.Me(switching.guest_offered_by(self.body(wire.DeviceClaim).key).shown_name, None))


class ClaimLink(DeviceView):
    open_to_banned = ("POST",)

    @extend_schema(request=wire.DeviceClaim, responses=wire.Session)
    def post(self, request: Request) -> Response:
        """Switch this browser to the guest who made a device link."""
        return sessions.reply(request, *self.claim_link())
