"""What a game may ask of the server that runs it. Rules never need this package.

`pool` runs slow work, `clock` tells the time and `limits` rations requests. `routes` adds to the API, `rooms`
opens and reads rooms, and `results` reads a player's past games. `models` and `admin` are for a game that has
database tables of its own, and `commands` for one that adds to the command line.
"""

from toadstool_games.rooms.errors import NotFound, Unavailable
from toadstool_games.rooms.wire import Visibility

__all__ = ["NotFound", "Unavailable", "Visibility"]
