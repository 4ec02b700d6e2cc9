"""Using a gathering's pages."""

import re

from playwright.sync_api import expect

from tests.browser.support import assert_accessible, assert_no_sideways_scroll, wait_until_live


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def confirm(page, name):
    press(page.get_by_role("dialog"), name)
    expect(page.get_by_role("dialog")).to_have_count(0)


def arrive(phone, name):
    phone.get_by_label("Your name").fill(name)
    phone.keyboard.press("Enter")


def table_of(phone, round):
    expect(phone.locator(".ga-table-bar")).to_contain_text(f"Round {round}")
    wait_until_live(phone)
    return re.search(r"table=(\w+)", phone.url)[1]


def card_of(page, name):
    return page.locator(".ga-table", has_text=name)


def assert_sound(*pages):
    for page in pages:
        assert_accessible(page)
        assert_no_sideways_scroll(page)
