from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

from toadstool_games.rooms.sockets.consumers import LobbyConsumer, NoSuchRoute, RoomConsumer

_routes: list[Any] = [
    path("ws/v1/rooms/<str:room_id>", RoomConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/v1/lobby", LobbyConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path("", NoSuchRoute.as_asgi()),  # type: ignore[arg-type]
]
sockets = URLRouter(_routes)
