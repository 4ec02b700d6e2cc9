"""The trail and the endgame run, as a newcomer meets them."""

import msgspec
from playwright.sync_api import expect

from games.spilled.engine.day import play_day
from games.spilled.engine.setup import Setup
from games.spilled.engine.state import opening_state
from games.spilled.puzzles.solver import Solver
from tests.browser.spilled_table import area_button, button, ending, play, wait_for_turn
from tests.browser.support import PHONE, assert_accessible, assert_sound, room_id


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


def test_a_stranger_walks_the_trail(visitor, server):
    page = visitor(width=PHONE)
    page.goto("/trail")
    expect(page.locator(".sp-stone")).to_have_count(30)
    assert_sound(page)
    page.get_by_role("button", name="Begin").click()
    expect(page.locator("[data-brief]")).to_contain_text("Crocodile gathers only while it is alone.")

    play_out(page, server, min)
    expect(page.get_by_role("region", name="Post-mortem")).to_contain_text("lost on day 6")
    button(page, "Try again").click()
    play_out(page, server, max, turn=3)
    expect(ending(page).get_by_role("img", name="2 of 3 stars")).to_be_visible()
    expect(ending(page)).to_contain_text("Crocodile had the Jungle to itself")
    assert_accessible(page)
    button(page, "Next lesson").click()
    expect(page.locator("[data-brief]")).to_contain_text("Goose fills every free place")

    page.goto("/trail")
    expect(page.locator(".sp-trailhead")).to_contain_text("1 of 30 lessons, 2 of 90 stars")
    page.get_by_role("button", name="Read your partner").click()
    expect(page.locator("[data-brief]")).to_contain_text("The bot shows you its Goose.")
    for turn, slot, index in ((0, 1, 0), (2, 0, 1)):
        expect(page.locator(f".sp-hands[data-mine][data-turn='{turn}']")).to_be_visible()
        page.locator(".sp-own").get_by_role("button").nth(slot).click()
        area_button(page, index).click()
        area_button(page, index).click()
    expect(ending(page).get_by_role("img", name="3 of 3 stars")).to_be_visible()


def test_a_run_survives_a_second_tab_and_explains_its_miss(visitor, server):
    page = visitor(theme="dark")
    page.goto("/run")
    page.get_by_role("button", name="Start a run").click()
    wait_for_turn(page, 0)
    expect(button(page, "Hint")).to_have_count(0)
    play_out(page, server, max)
    expect(ending(page)).to_contain_text("One down!")
    button(page, "Next position").click()
    expect(page.locator(".sp-labels")).to_have_text("Endgame 2")

    tab = page.context.new_page()
    tab.goto("/run")
    tab.get_by_role("button", name="Carry on at position 2").click()
    assert room_id(tab) == room_id(page)
    play_out(tab, server, min)
    expect(ending(page)).to_contain_text("The run ended at position 2, with 1 win.")
    expect(ending(page).locator("dd")).to_have_text(["1", "1"])
    expect(page.get_by_role("region", name="Post-mortem")).to_contain_text("lost on day 6")
    assert_accessible(page)
