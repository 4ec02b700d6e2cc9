"""How the browser tests of Spilled Mushrooms find and use its board."""

import json
from pathlib import Path

import msgspec
from playwright.sync_api import expect

from tests.browser.support import room_id
from toadstool_games.spilled.engine.day import play_day
from toadstool_games.spilled.engine.setup import Setup
from toadstool_games.spilled.engine.state import opening_state
from toadstool_games.spilled.puzzles.solver import Solver

VECTORS = Path(__file__).parents[1] / "vectors/games.jsonl"
GAMES = [json.loads(line) for line in VECTORS.read_text().splitlines()]

CLASSIC = {"authored": "classic"}
CLASSIC_WIN = [day["move"] for day in GAMES[0]["days"]]


def button(page, name):
    return page.locator(".sp-board").get_by_role("button", name=name, exact=True)


def card(page, slot):
    return page.get_by_role("group", name="Hand").get_by_role("button").nth(slot)


def area(page, index):
    return page.locator(".sp-board > .sp-stage .sp-area").nth(index)


def area_button(page, index):
    return area(page, index).get_by_role("button")


def prompt(page):
    return page.locator(".sp-prompt").get_by_role("status")


def ending(page):
    return page.locator(".sp-ending")


def journal(page):
    return page.get_by_role("region", name="Journal")


def wait_for_turn(page, turn):
    expect(page.locator(".sp-board")).to_have_attribute("data-turn", str(turn))


def choose(page, slot, index):
    card(page, slot).click()
    area_button(page, index).click()


def play(page, slot, index):
    """Choose a move and confirm it by pressing its area again."""
    choose(page, slot, index)
    area_button(page, index).click()


def send(bot, room, move):
    """Make a move through the API."""
    turn = bot.state(room)["turn"]
    if move == "wait":
        return bot.play(room, {"type": "wait", "turn": turn})["state"]
    return bot.play(room, {"type": "play", "turn": turn, "critter": move[0], "area": move[1]})["state"]


def win_by_hints(bot, room):
    while (state := bot.state(room))["status"] == "playing":
        answer = bot.play(room, {"type": "hint", "turn": state["turn"], "level": 3})["state"]["hint"][
            "answer"
        ]
        send(bot, room, [answer["critter"], answer["area"]] if "area" in answer else "wait")


def lose(bot, room):
    """In the classic deal, the first legal move each day goes wrong on day 2."""
    state = bot.state(room)
    while state["status"] == "playing":
        state = send(bot, room, state["moves"][0])
    assert state["status"] == "lost"


def helper(server, room, name="Bo"):
    bot = server.guest(name)
    bot.join(room)
    return bot


def mushroom_counts(page):
    return page.locator(".sp-board > .sp-stage").locator(".sp-count-now, .sp-cleared")


def expect_mushrooms(page, counts):
    expect(mushroom_counts(page)).to_have_text([str(count or "Cleared") for count in counts])


def play_out(page, server, pick, turn=0):
    """From the room's first morning, with `max` for the best moves and `min` for the worst."""
    opening = server.guest("Reader").log({"id": room_id(page)})[0]["action"]
    board = opening_state(msgspec.convert(opening["setup"], Setup), (0,), 0).board
    while board.status == "playing":
        wait_for_turn(page, turn)
        counts = Solver().count_moves(board)
        move = pick(counts, key=counts.get)
        page.locator(".sp-prompt .button.primary").click() if move == "wait" else play(page, *move)
        board, turn = play_day(board, move)[0], turn + 1
