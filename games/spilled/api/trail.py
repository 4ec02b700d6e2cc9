"""The routes of the trail and of the endgame run."""

from functools import partial

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from toadstool.server import rooms
from toadstool.server.models import Room
from toadstool.server.routes import RoomReply, Route
from toadstool_games.spilled import wire
from toadstool_games.spilled.api import progress
from toadstool_games.spilled.dealing import openings, trail


class LessonsView(Route):
    @extend_schema(summary="The trail's lessons in order, with your stars", responses=wire.Trail)
    def get(self, request: Request) -> Response:
        return Response(progress.trail_of(self.viewer()))


class LessonView(Route):
    @extend_schema(summary="Resume your game of a lesson, or begin one", request=None, responses=RoomReply)
    def post(self, request: Request, slug: str) -> Response:
        player = self.player()
        self.throttle_opening()
        opening = openings.unlisted(trail.lesson_setup(slug))
        begin = partial(rooms.open_room, player, "spilled", opening)
        return self.room_reply(
            rooms.resume_or_open(player, lambda: progress.lesson_rooms(player, slug), begin)
        )


class RunView(Route):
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
            with rooms.one_at_a_time(player):
                if progress.run_of(player) == run:
                    room = rooms.open_room(player, "spilled", opening)
                    break
        else:
            room = Room.objects.get(id=run.room)
        return self.room_reply(room)
