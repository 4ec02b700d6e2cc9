"""Joins any game that lists its legal moves, and plays it: python examples/bot.py INVITE_LINK"""

import random
import sys
from contextlib import suppress
from typing import Any

from toadstool.client import Refusal, join


def choose(view: dict[str, Any], moves: list[dict[str, Any]]) -> dict[str, Any]:
    return random.choice(moves)  # a better idea goes here


with join(sys.argv[1]) as bot:
    for view in bot.views():
        if moves := bot.moves():
            with suppress(Refusal):  # someone else was quicker
                bot.act(choose(view, moves))
    print(f"The game is over: {bot.view['status']}.")
