"""Short games with known outcomes, for tests of the pages round a board."""

import json
from pathlib import Path

from tests.browser.support import post

_VECTOR = json.loads((Path(__file__).parents[1] / "vectors/games.jsonl").read_text().splitlines()[0])
CLASSIC_DEAL = {"puzzle": _VECTOR["puzzle"]}
WINNING_LINE = [day["move"] for day in _VECTOR["days"]]

FORAGE = {"type": "forage"}
CLOSE = {"type": "close"}
MARKUP_NAME = "</script><img src=x onerror=alert(1)>"


def play_days(bot, room, moves):
    for critter, area in moves:
        turn = bot.state(room)["turn"]
        bot.play(room, {"type": "play", "turn": turn, "critter": critter, "area": area})


def won_puzzle(bot):
    """Eight events: the deal and seven days."""
    room = bot.create("spilled", CLASSIC_DEAL)
    play_days(bot, room, WINNING_LINE)
    return room


def festival(bot, forages=0, visibility="public"):
    room = bot.create("festival", visibility=visibility)
    for _ in range(forages):
        bot.play(room, FORAGE)
    return room


def close_as(page, room):
    post(page, f"rooms/{room['id']}/actions", {"id": "close", "action": CLOSE})


def forage_button(page):
    return page.get_by_role("group", name="Forage").get_by_role("button").first


def journal(page):
    return page.get_by_role("region", name="Journal").get_by_role("listitem")


def players(page):
    return page.get_by_role("region", name="Players")
