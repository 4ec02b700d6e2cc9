"""Tests a game's rules with no server, under any test runner. A failure is an AssertionError.

A test makes a move, and says what should follow:

    room = given(RULES, {"goal": 3}, players=2)
    room.when({"type": "dip"}, seat=1, dice=[3]).then({"type": "found", "acorns": 3}, status="won")
    room.when({"type": "dip"}).then_refused("game_over")
"""

from toadstool.testing.golden import check_golden_logs, record_golden_logs
from toadstool.testing.leaks import Deed, Story, blinded, check_keeps_secrets
from toadstool.testing.random_games import check_random_games
from toadstool.testing.room import Outcome, Room, given

__all__ = [
    "Deed",
    "Outcome",
    "Room",
    "Story",
    "blinded",
    "check_golden_logs",
    "check_keeps_secrets",
    "check_random_games",
    "given",
    "record_golden_logs",
]
