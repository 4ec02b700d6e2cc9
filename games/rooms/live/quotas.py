"""How many sockets a player, an address and a worker may have. A client that polls counts as one socket.

An address or a worker that is filling up first stops taking newcomers into gatherings, and then refuses
newcomers to rooms, strangers and extra tabs. What is left is kept for the people who are already playing.
"""

import logging
import math
from collections import Counter
from functools import cache

from django.conf import settings

from toadstool_games.rooms.errors import Throttled
from toadstool_games.rooms.live.census import Census
from toadstool_games.rooms.live.peers import Peer
from toadstool_games.rooms.system import limits

# The share of a ceiling that each may fill. A member who is waiting has one socket, and will need two.
NEWCOMERS, EXTRAS, PLAYERS = 0.5, 0.75, 1
NEEDED_TO_PLAY = 4  # a gathering's and a table's, twice over while a page reloads
SHARED_FROM = 10  # smaller counts are not worth telling the other workers

logger = logging.getLogger("toadstool.limits")


class Quotas:
    def __init__(self, census: Census) -> None:
        self._census = census
        self._counts: Counter[str] = Counter()  # by address, and by player
        self._keys: dict[Peer, tuple[str, ...]] = {}

    def add(self, socket: Peer) -> None:
        """Count a socket whose player is not yet known."""
        self._require_space(socket.client, PLAYERS)
        self._keys[socket] = (socket.client,)
        self._counts[socket.client] += 1

    def identify(self, socket: Peer) -> None:
        """Call it once `socket.player` is known. A stranger's is None."""
        if socket not in self._keys:
            return
        self.remove(socket)
        player = f"player:{socket.player}"
        theirs = self._count(player)
        if settings.RATE_LIMITS and theirs >= limits.MAX_PLAYER_SOCKETS:
            raise _refusal(f"One player can have {limits.MAX_PLAYER_SOCKETS} sockets open. Close some tabs.")
        self._require_space(socket.client, PLAYERS if socket.player and theirs < NEEDED_TO_PLAY else EXTRAS)
        self._keys[socket] = (socket.client, player) if socket.player else (socket.client,)
        self._counts.update(self._keys[socket])

    def remove(self, socket: Peer) -> None:
        for key in self._keys.pop(socket, ()):
            self._counts[key] -= 1
            if not self._counts[key]:
                del self._counts[key]

    def require_space_for_newcomer(self, client: str) -> None:
        """Before somebody joins a gathering. Any thread may call it."""
        self._require_space(client, NEWCOMERS)

    def require_space_for_room(self, client: str) -> None:
        """Before somebody opens a room or joins its team, which takes one socket. Any thread may call it."""
        self._require_space(client, EXTRAS)

    def to_share(self) -> dict[str, int]:
        return {key: count for key, count in self._counts.items() if count >= SHARED_FROM}

    def _count(self, key: str) -> int:
        return self._counts[key] + self._census.sockets_of(key)

    def _require_space(self, client: str, share: float) -> None:
        if settings.RATE_LIMITS and self._count(client) >= share * limits.MAX_SOCKETS:
            raise _refusal(
                f"Too many people are connected from your network. One address can have "
                f"{limits.MAX_SOCKETS:,} sockets open, and the last are kept for those who are playing."
            )
        if len(self._keys) >= share * worker_ceiling():
            _warn_once()
            raise _refusal("This server has as many people connected as it can take. Try again later.")


@cache
def worker_ceiling() -> float:
    """Each socket is an open file. A tenth of those is left for requests and the database."""
    try:
        import resource
    except ImportError:  # Windows has no such limit
        return math.inf
    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return math.inf if files == resource.RLIM_INFINITY else 0.9 * files


@cache
def _warn_once() -> None:
    logger.warning("People are being turned away for lack of open files. Raise `ulimit -Hn`, or add workers.")


def _refusal(detail: str) -> Throttled:
    return Throttled("too_many_sockets", detail)
