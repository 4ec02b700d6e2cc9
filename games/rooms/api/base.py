"""What every route needs: a validated body, the player, and a room that they may see."""

import re
from functools import partial
from typing import Any, TypeVar, cast

from django.http import HttpRequest, HttpResponseBase
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.status import is_success
from rest_framework.views import APIView

from toadstool.kernel.refusal import Invalid
from toadstool.kernel.seats import no_seat
from toadstool.kernel.shapes import parse_json, read
from toadstool_games.rooms import errors
from toadstool_games.rooms.api import authentication, idempotency
from toadstool_games.rooms.models import Credential, Player, Room
from toadstool_games.rooms.people import identity
from toadstool_games.rooms.reading import access, details, membership, sanctions
from toadstool_games.rooms.system import addresses, limits, pool
from toadstool_games.rooms.system.pool_queue import Client

T = TypeVar("T")


class ApiView(APIView):
    metadata_class = None
    open_to_banned: tuple[str, ...] = ()  # methods
    # True if its POST changes nothing, and is a POST only to keep a secret out of the URL.
    read_only = False
    # Turn it off where a repeat does no harm, to save the two writes that an Idempotency-Key costs.
    stores_replies = True
    claim: idempotency.Claim | None = None  # on the request's Idempotency-Key
    sender = ""  # of a write: the secret that keeps its Idempotency-Keys apart from others'
    _body_start = b""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        """Every write passes through here, so this is where each is made safe to repeat."""
        handle = partial(super().dispatch, request, *args, **kwargs)
        if request.method in SAFE_METHODS or self.read_only:
            return handle()
        with authentication.writing(request) as self.sender:
            if not self.stores_replies or idempotency.HEADER not in request.headers:
                return handle()
            self._body_start = request.read(limits.MAX_MESSAGE_BYTES + 1)
            if len(self._body_start) > limits.MAX_MESSAGE_BYTES:  # a file to check, which changes nothing
                return handle()

            def handle_claimed(claim: idempotency.Claim) -> HttpResponseBase:
                self.claim = claim
                return handle()

            return idempotency.once(request, self.sender, self._body_start, handle_claimed)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if self._names_player() and request.method not in SAFE_METHODS:
            identity.require_same_player(request.headers.get(identity.PLAYER_HEADER), self.signed_in())
        pool.client.set(Client(self.client(), self.rate_key()))
        if request.auth and request.method not in self.open_to_banned:
            sanctions.require_welcome(self.player())

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        response.headers.setdefault("Cache-Control", "no-store")
        if self._names_player() and is_success(response.status_code):
            response.headers[identity.PLAYER_HEADER] = authentication.player_after(self.signed_in(), response)
        return super().finalize_response(request, response, *args, **kwargs)

    def _names_player(self) -> bool:
        """Whether the X-Player header is checked and sent back. A read-only POST must not send it, or the
        page would think that it had changed the player itself."""
        return bool(self.authentication_classes) and not self.read_only

    def upload(self, limit: int) -> bytes:
        content = self._body_start + self.request._request.read(max(0, limit + 1 - len(self._body_start)))
        if len(content) > limit:
            raise errors.too_large(limit)
        return content

    def body(self, shape: type[T]) -> T:
        content = self.upload(limits.MAX_MESSAGE_BYTES)
        return read(parse_json(content or b"{}"), shape, "request", "bad_request")

    def number(self, name: str, minimum: int = 0) -> int | None:
        given = self.request.query_params.get(name)
        if given is None:
            return None
        if not re.fullmatch(r"-?[0-9]{1,16}", given) or int(given) < minimum:
            raise Invalid("bad_query", f"`{name}` must be a whole number, {minimum} or more.")
        return int(given)

    def signed_in(self) -> Credential | None:
        return cast(Credential | None, self.request.auth)

    def credential(self) -> Credential:
        credential = self.signed_in()
        if credential is None:
            raise errors.not_signed_in()
        return credential

    def player(self) -> Player:
        return self.credential().player

    def viewer(self) -> Player | None:
        return self.player() if self.request.auth else None

    def reader(self) -> str | None:
        """The digest of the viewer's credential, which is how a room's `Details` identify a reader."""
        return self.credential().digest if self.request.auth else None

    def seat(self, room: Room) -> int | None:
        return access.seats_of(self.viewer(), [room.id]).get(room.id)

    def own_seat(self, room: Room) -> int:
        self.credential()
        seat = self.seat(room)
        if seat is None:
            raise no_seat()
        return seat

    def room(self, room_id: str) -> Room:
        room = details.find_room(room_id)
        viewer, seat = self.viewer(), self.seat(room)
        seat = access.finished_in(room, viewer) if seat is None else seat
        looks_on = seat is None and viewer is not None and bool(access.onlookers(room, [viewer.id]))
        if seat is None and room.restricted and access.is_open_to_members(room):
            looks_on = looks_on or membership.find(room, viewer) is not None
        access.require_reader(room, seat, privileged=looks_on or identity.is_moderator(self.request.COOKIES))
        access.require_unspoiled(room, viewer.id if viewer else None)
        return room

    def origin(self) -> str:
        """Where a link that is shared should lead."""
        own = self.request.build_absolute_uri("/").rstrip("/")
        return addresses.to_share(own, getattr(self.request, "scope", {}))

    def client(self) -> str:
        return limits.client_of(self.request.META["REMOTE_ADDR"])

    def rate_key(self) -> str:
        viewer = self.viewer()
        return f"player:{viewer.id}" if viewer else self.client()

    def throttle(self, name: str) -> None:
        limits.spend(name, self.rate_key())
