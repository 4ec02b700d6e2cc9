"""Keeps one game's bug from hurting the others. The server calls a game's code only through here."""

from toadstool_games.rooms.guard.calls import Where, call, has_overrun, if_stranded, report
from toadstool_games.rooms.guard.watchdog import restart as next_event
from toadstool_games.rooms.guard.wrappers import guard_hooks, guarded_table

__all__ = [
    "Where",
    "call",
    "guard_hooks",
    "guarded_table",
    "has_overrun",
    "if_stranded",
    "next_event",
    "report",
]
