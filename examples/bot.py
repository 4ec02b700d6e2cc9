"""Joins a game of Spilled Mushrooms and plays its turns: python examples/bot.py INVITE_LINK"""

import random
import sys
from contextlib import suppress
from typing import Any

from toadstool.client import Refusal, join


def choose(view: dict[str, Any]) -> dict[str, Any]:
    move = random.choice(view["moves"])  # a better idea goes here
    if move == "wait":
        return {"type": "wait", "turn": view["turn"]}
    return {"type": "play", "turn": view["turn"], "critter": move[0], "area": move[1]}


with join(sys.argv[1]) as bot:
    for view in bot.views():
        if view["status"] == "playing" and bot.seat in view["awaiting"]["seats"]:
            with suppress(Refusal):  # someone else was quicker
                bot.act(choose(view))
    print(f"We {bot.view['status']}.")
