"""What can be played here."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from toadstool_games.rooms import wire
from toadstool_games.rooms.api.base import ApiView
from toadstool_games.rooms.reading import catalogue


class Games(ApiView):
    authentication_classes = ()

    @extend_schema(operation_id="games_list", responses=wire.InstalledGames)
    def get(self, request: Request) -> Response:
        """The games that are installed."""
        return Response(wire.InstalledGames(catalogue.offered()))
