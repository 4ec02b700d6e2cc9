"""Lucky Dip's own routes. Like any stranger's game, it reaches the server only through toadstool.server."""

from functools import partial

from django.urls import path
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.response import Response

from tests.third_game.odds import Forecast, forecast
from toadstool.server import pool, results, rooms
from toadstool.server.limits import RateLimit
from toadstool.server.routes import RoomReply, Route

FORECASTS = RateLimit("dip.forecasts", "2 per day", "forecasts")


class DipRecord(Struct):
    wins: int


def add_wins(so_far, attempts):
    return so_far + sum(attempt.status == "won" for attempt in attempts)


class RecordRoute(Route):
    @extend_schema(responses=DipRecord)
    def get(self, request):
        return Response(DipRecord(results.fold(self.player(), "dip", add_wins, 0)))


class ForecastRoute(Route):
    @extend_schema(responses=Forecast)
    def get(self, request, room_id):
        pile = self.table(room_id).state
        FORECASTS.spend(room_id)
        return Response(pool.run(forecast, pile.goal - pile.acorns))


class ResumeRoute(Route):
    @extend_schema(request=None, responses=RoomReply)
    def post(self, request):
        player = self.player()
        self.throttle_opening()

        def unfinished():
            return [attempt.room for attempt in results.in_play(player, "dip", or_left=True)]

        new = partial(rooms.open_room, player, "dip", {"goal": 1})
        return self.room_reply(rooms.resume_or_open(player, unfinished, new))


urlpatterns = [
    path("record", RecordRoute.as_view()),
    path("resume", ResumeRoute.as_view()),
    path("rooms/<str:room_id>/forecast", ForecastRoute.as_view()),
]
