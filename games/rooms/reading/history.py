"""A player's past games, for a game's own statistics."""

import msgspec

from games.kernel.shapes import JsonObject
from games.rooms.models import Player


def summaries(player: Player, game_name: str) -> list[JsonObject]:
    """`Game.summary` of each room where the player has a seat, oldest first, with the id under `room`."""
    seats = player.seats.filter(present=True, room__listing__game=game_name).order_by("id")
    rows = seats.values_list("room_id", "room__listing__summary")
    return [{"room": room_id, **msgspec.json.decode(summary)} for room_id, summary in rows]
