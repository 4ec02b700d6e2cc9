"""The routes of the trail and of the endgame run."""

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from toadstool.game import Opening
from toadstool_games.rooms.api.base import ApiView
from toadstool_games.rooms.api.play import RoomsView
from toadstool_games.rooms.bots import seating
from toadstool_games.rooms.models import Player, Room, Seat
from toadstool_games.rooms.wire import Room as RoomReply
from toadstool_games.rooms.writing import lifecycle
from toadstool_games.spilled import wire
from toadstool_games.spilled.api import progress
from toadstool_games.spilled.dealing import openings, trail


class LessonsView(ApiView):
    @extend_schema(summary="The trail's lessons in order, with your stars", responses=wire.Trail)
    def get(self, request: Request) -> Response:
        return Response(progress.trail_of(self.viewer()))


class LessonView(RoomsView):
    @extend_schema(summary="Resume your game of a lesson, or begin one", request=None, responses=RoomReply)
    def post(self, request: Request, slug: str) -> Response:
        player = self.player()
        self.throttle_opening()
        opening = openings.unlisted(trail.lesson_setup(slug))
        with transaction.atomic():
            _take_turns(player)
            if room_id := progress.lesson_in_play(player, slug):
                return self.describe(Room.objects.get(id=room_id))
            room = _open(player, opening)
        seating.add_companions(room)
        return self.describe(room)


class RunView(RoomsView):
    @extend_schema(summary="Your endgame run, and your best", responses=wire.EndgameRun)
    def get(self, request: Request) -> Response:
        return Response(progress.run_of(self.viewer()))

    @extend_schema(
        summary="Go to your run's present position: the next after a win, the first after a miss",
        request=None,
        responses=RoomReply,
    )
    def post(self, request: Request) -> Response:
        player = self.player()
        self.throttle_opening()
        while (run := progress.run_of(player)).room is None:
            # Dealing is slow, so it is done before the lock is taken.
            opening = openings.unlisted(trail.endgame_setup(run.solved + 1))
            with transaction.atomic():
                _take_turns(player)
                if progress.run_of(player) == run:
                    room = _open(player, opening)
                    break
        else:
            room = Room.objects.get(id=run.room)
        return self.describe(room)


def _take_turns(player: Player) -> None:
    """Of two tabs that ask at once, the second finds the first one's room."""
    Player.objects.select_for_update(no_key=True).get(id=player.id)


def _open(player: Player, opening: Opening) -> Room:
    room = Room(game="spilled", visibility=Room.Visibility.UNLISTED)
    lifecycle.open_rooms(opening, [(room, [Seat(player=player)])])
    return room
