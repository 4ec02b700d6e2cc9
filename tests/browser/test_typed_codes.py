"""A gathering's code, as other keyboards type it."""

from playwright.sync_api import expect

from tests.browser.support import press
from tests.gatherings.support import Party

ARABIC_DIGITS_WIDE_LETTERS = {ord("0") + digit: 0x660 + digit for digit in range(10)} | {
    ord("A") + letter: 0xFF41 + letter for letter in range(26)
}


def test_a_code_is_read_in_any_digits_and_a_foreign_letter_is_named(visitor, server):
    visitor.allow("status of 404.*gatherings/knock")
    party = Party(server.guest, title="Year 8")
    while party.code.isalpha():
        party = Party(server.guest, title="Year 8")
    page = visitor()
    page.goto("/join")
    page.get_by_label("Gathering code").fill(f"{party.code[:-1]}Ж")
    press(page, "Join")
    expect(page.get_by_role("alert")).to_contain_text("No code has Ж in it")
    page.get_by_label("Gathering code").fill(party.code.translate(ARABIC_DIGITS_WIDE_LETTERS))
    press(page, "Join")
    expect(page.get_by_role("heading", name="Year 8")).to_be_visible()
