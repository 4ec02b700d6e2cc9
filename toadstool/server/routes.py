"""A game's own routes, which `Game.urls` places under /api/v1/NAME/."""

from rest_framework.response import Response

from toadstool.game import Table
from toadstool.server import NotFound, rooms
from toadstool.server.models import Room
from toadstool_games.rooms import registry
from toadstool_games.rooms.api.play import RoomsView
from toadstool_games.rooms.wire import Room as RoomReply

__all__ = ["RoomReply", "Route"]


class Route(RoomsView):
    """A REST framework view that knows its caller. A `Response` may hold a struct, a `Refusal` becomes an
    error reply, and a POST is safe to repeat with an Idempotency-Key.

    Besides the methods below, it has these:

        player()            the caller; a visitor who has not signed in gets a 401
        viewer()            the caller, or None
        body(Struct)        the JSON body, validated
        upload(limit)       the body's bytes
        seat(room)          the number of the caller's seat, or None
        throttle_opening()  call it before opening a room
    """

    def room(self, room_id: str) -> Room:
        """A room of this game that the caller may read. Any other id gives a 404."""
        room = super().room(room_id)
        game = self.request.path_info.removeprefix("/api/v1/").partition("/")[0]
        if room.game != game:
            raise NotFound("other_game", f"That room is not a game of {registry.game_named(game).title}.")
        return room

    def table(self, room_id: str) -> Table:
        """That room now, or just after the event that `?at=` names. Its `state` includes every secret."""
        return rooms.table(self.room(room_id).id, self.number("at"))

    def throttle_analysis(self) -> None:
        """Call it before using the pool, so that one caller cannot take it all."""
        self.throttle("analysis")

    def room_reply(self, room: Room) -> Response:
        """A `RoomReply`: the room as the caller sees it, as `GET rooms/ID` gives it."""
        return self.describe(room)
