"""Opening, finding, reading and playing in rooms."""

from contextlib import suppress
from functools import partial

from django.http import HttpResponseBase
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from toadstool.kernel.refusal import Invalid
from toadstool_games.rooms import errors, registry, wire
from toadstool_games.rooms.api import queueing
from toadstool_games.rooms.api.base import ApiView
from toadstool_games.rooms.bots import seating
from toadstool_games.rooms.live.hub import hub
from toadstool_games.rooms.logs import tables
from toadstool_games.rooms.models import Room
from toadstool_games.rooms.people import identity, joining
from toadstool_games.rooms.reading import access, details, history, lobby, membership
from toadstool_games.rooms.system import clock, limits
from toadstool_games.rooms.writing import lifecycle, rematch
from toadstool_games.rooms.writing.submit import submit

_STATUSES = {"playing": True, "ended": False}
_FILTERS = [
    OpenApiParameter("game", str),
    OpenApiParameter("variant", str, description="One of the variants of `game`."),
    OpenApiParameter("status", str, enum=list(_STATUSES)),
    OpenApiParameter("live", str, enum=["true"], description="Only games in play with a player there."),
    OpenApiParameter("open", str, enum=["true"], description="Only live games that a stranger may join."),
    OpenApiParameter("cursor", str, description="From a page's `next` link."),
    OpenApiParameter("brief", str, enum=["true"], description="Leave out each room's state."),
]


class RoomsView(ApiView):
    def describe(self, room: Room, at: int | None = None, status: int = 200) -> Response:
        table = tables.current(room.id) if at is None else tables.at(room.id, at)
        known, reader = details.of(room), self.reader()
        return Response(known.describe(table, reader, known.seat_of(reader)), status)

    def throttle_opening(self, *, is_newcomer: bool = True) -> None:
        if is_newcomer:
            hub.quotas.require_space_for_room(self.client())
        self.throttle("room")
        limits.spend("room_by_address", self.client())

    def wanted(self) -> lobby.Filter:
        query = self.request.query_params
        status = query.get("status") or None
        if status and status not in _STATUSES:
            raise Invalid("bad_query", "`status` must be playing or ended.")
        for switch in ("live", "open"):
            if query.get(switch, "") not in ("", "true"):
                raise Invalid("bad_query", f"`{switch}` must be true, or left out.")
        if query.get("variant") and not query.get("game"):
            raise Invalid("bad_query", "`variant` needs a `game`.")
        return lobby.Filter(
            game=query.get("game") or None,
            variant=query.get("variant") or None,
            playing=_STATUSES.get(status or ""),
            cursor=query.get("cursor"),
            live=bool(query.get("live")),
            open=bool(query.get("open")),
        )

    def page(self, results: list[wire.Listing], cursor: str | None) -> Response:
        if self.request.query_params.get("brief") != "true":
            seats = access.seats_of(self.viewer(), [listing.id for listing in results])
            for listing in results:
                with suppress(errors.Unplayable):  # it is listed with no state, and its own address says why
                    listing.state = tables.at(listing.id, listing.seq).view(seats.get(listing.id))
        link = cursor and replace_query_param(self.request.build_absolute_uri(), "cursor", cursor)
        return Response(wire.ListingPage(results, link))


class Rooms(RoomsView):
    @extend_schema(operation_id="rooms_list", parameters=_FILTERS, responses=wire.ListingPage)
    def get(self, request: Request) -> Response:
        """Public rooms, newest activity first."""
        return self.page(*lobby.public_rooms(self.wanted()))

    @extend_schema(request=wire.NewRoom, responses={201: wire.Room, 202: wire.Queued})
    def post(self, request: Request) -> HttpResponseBase:
        """Open a room. You get seat 0."""
        player, new = self.player(), self.body(wire.NewRoom)
        self.throttle_opening()
        staff = identity.is_author(request.COOKIES, registry.game_named(new.game))
        opening = partial(
            lifecycle.open_room,
            player,
            new.game,
            new.options,
            new.visibility,
            variant=new.variant,
            staff=staff,
        )
        return queueing.in_turn(self, opening, self.opened)

    def opened(self, room: Room) -> Response:
        seating.add_companions(room)
        return self.describe(room, status=201)


class MyRooms(RoomsView):
    @extend_schema(parameters=_FILTERS, responses=wire.ListingPage)
    def get(self, request: Request) -> Response:
        """The games that you are playing, have finished or have left, newest activity first."""
        return self.page(*lobby.rooms_of(self.player(), self.wanted()))


class Featured(ApiView):
    @extend_schema(parameters=[OpenApiParameter("current", str)], responses=wire.Featured)
    def get(self, request: Request) -> Response:
        """The liveliest public game. It stays on `current` while that one is still lively."""
        return Response(wire.Featured(lobby.featured(request.query_params.get("current"))))


class OneRoom(RoomsView):
    @extend_schema(parameters=[OpenApiParameter("at", int)], responses=wire.Room)
    def get(self, request: Request, room_id: str) -> Response:
        """A room now, or just after event `at`."""
        return self.describe(self.room(room_id), self.number("at"))


class Actions(ApiView):
    @extend_schema(request=wire.ActionRequest, responses=wire.Accepted)
    def post(self, request: Request, room_id: str) -> Response:
        """Act. The reply comes after the commit, and a resend with the same id gets the same one."""
        credential, new = self.credential(), self.body(wire.ActionRequest)
        self.throttle("action")
        committed = submit(room_id, credential.digest, new.id, new.action)
        table = committed.table or tables.at(committed.event.room, committed.event.seq)
        try:
            state = table.view(committed.seat)
        except errors.GameFault:  # the move is saved, so the reply must not be a refusal
            state = table.view()
        return Response(wire.Accepted(committed.event, state))


class Moves(ApiView):
    @extend_schema(responses=wire.Moves)
    def get(self, request: Request, room_id: str) -> Response:
        """The actions that the game awaits from you now. There are none for a spectator, or after the end."""
        room = self.room(room_id)
        seat, table = self.seat(room), tables.current(room.id)
        is_stopped = room.ends_at is not None and room.ends_at <= clock.now()
        return Response(wire.Moves([] if seat is None or is_stopped else table.legal_moves(seat)))


class Forks(RoomsView):
    @extend_schema(request=wire.NewFork, responses={201: wire.Room, 202: wire.Queued})
    def post(self, request: Request, room_id: str) -> HttpResponseBase:
        """Open a room of your own that starts from this one's position just after event `at`."""
        player, source, new = self.player(), self.room(room_id), self.body(wire.NewFork)
        self.throttle_opening()
        forking = partial(lifecycle.fork_room, player, source, new.at, new.options, unlisted=new.unlisted)
        return queueing.in_turn(self, forking, partial(self.describe, status=201))


class Standing(ApiView):
    @extend_schema(responses=wire.Standing)
    def get(self, request: Request, room_id: str) -> Response:
        """Your own result here, and whether this room is practice for you."""
        return Response(history.standing(self.player(), self.room(room_id)))


class _NextGameView(RoomsView):
    def enter(self, room: Room) -> Response:
        """A member takes a free place on the way, if the game is still on."""
        joined = joining.join(room, self.player(), wire.Knock(bench=True))
        return self.describe(self.room(joined.room))


class Rematch(_NextGameView):
    @extend_schema(request=wire.NextGame, responses={200: wire.Room, 202: wire.Queued})
    def post(self, request: Request, room_id: str) -> HttpResponseBase:
        """Take the team to a game that is not over. Everyone who asks gets the same one."""
        room = self.room(room_id)
        membership.require(room, self.player())
        wanted = self.body(wire.NextGame)
        self.throttle_opening(is_newcomer=False)
        return queueing.in_turn(
            self, partial(rematch.open_next_room, room, self.player(), wanted), self.enter
        )


class Follow(_NextGameView):
    @extend_schema(request=None, responses=wire.Room)
    def post(self, request: Request, room_id: str) -> Response:
        """Go to the team's current game."""
        room = self.room(room_id)
        membership.require(room, self.player())
        self.throttle("action")
        return self.enter(room)
