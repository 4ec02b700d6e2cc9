"""Using a gathering's pages."""

import re

from playwright.sync_api import expect

from tests.browser.support import press, wait_until_live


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


def carry_on(page):
    page.get_by_role("button", name="Carry on as").first.click()
