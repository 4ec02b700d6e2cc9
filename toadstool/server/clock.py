"""The server's time. Rules must use the time of their event instead."""

from toadstool_games.rooms.system import clock


def now() -> int:
    """Milliseconds since 1970, by the clock that dates events."""
    return clock.now()
