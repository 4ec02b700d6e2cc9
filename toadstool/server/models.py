"""The server's rows that a game may read, or refer to from its own tables. A game never writes them.

These members are public, and the others may change:

    Player  id, shown_name
    Room    id, game, hidden, restricted, get_absolute_url()
    Seat    id, room, number, name, player, person, Seat.ever_held_by(player)

Refer to a `Seat` rather than to a `Player`. A seat follows its person when a guest logs in, and it remains,
with no person, when they are erased.
"""

from toadstool_games.rooms.models import Player, Room, Seat

__all__ = ["Player", "Room", "Seat"]
