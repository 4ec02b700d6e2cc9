"""How few presses a first move takes, and that none of them can make a move by accident."""

import pytest
from playwright.sync_api import expect

from tests.browser.spilled_table import CLASSIC, area, area_button, card, prompt, wait_for_turn
from tests.browser.support import PHONE, assert_sound, host_room, room_id

COUNT_PRESSES = "window.presses = 0; addEventListener('pointerdown', () => presses++, true)"


def chip(page, index, slot):
    return area(page, index).locator(".sp-chip").nth(slot)


def moves_made(page):
    return page.request.get(f"/api/v1/rooms/{room_id(page)}").json()["state"]["line"]


@pytest.mark.parametrize(("width", "slot", "index"), [(1280, 0, 2), (PHONE, 1, 0)])
def test_a_stranger_makes_any_first_move_in_three_presses_and_sees_it_previewed(visitor, width, slot, index):
    page = visitor(width=width)
    page.add_init_script(COUNT_PRESSES)
    page.goto("/")
    press = "tap" if width == PHONE else "click"
    getattr(page.get_by_role("button", name="Deal a puzzle"), press)()
    target = chip(page, index, slot)
    assert min(target.bounding_box()[side] for side in ("width", "height")) >= 44
    assert_sound(page)
    getattr(target, press)()
    expect(prompt(page)).to_contain_text("Preview")
    assert moves_made(page) == []
    getattr(page.locator(".sp-prompt").get_by_role("button", name="Send"), press)()

    wait_for_turn(page, 1)
    assert (page.evaluate("presses"), moves_made(page)) == (3, [[slot, index]])


def test_no_double_click_moves_a_card_that_was_not_chosen_before_it(visitor):
    page = visitor("Ann")
    host_room(page, "spilled", CLASSIC)
    area_button(page, 0).dblclick()
    chip(page, 1, 1).dblclick()
    expect(card(page, 1)).to_have_attribute("aria-pressed", "true")
    expect(prompt(page)).to_contain_text("Preview")
    assert moves_made(page) == []

    area_button(page, 1).click()
    wait_for_turn(page, 1)
    assert moves_made(page) == [[1, 1]]
