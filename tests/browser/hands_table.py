"""How the browser tests get a known deal of Hands, and find its parts."""

from playwright.sync_api import expect

from tests.browser.spilled_table import card
from tests.browser.support import host_room

SHELVE = """
from toadstool.kernel.shapes import to_json
from toadstool_games.spilled.content import shipped
from toadstool_games.spilled.dealing.stock import Shelf
from toadstool_games.spilled.engine.cards import Location, Puzzle
from toadstool_games.spilled.models import StockedPuzzle

file = to_json(Puzzle({critters!r}, tuple(Location(*area) for area in {areas!r})))
for places in {sizes!r}:
    shelf = Shelf(shipped.pack({pack!r}).cards, "easy", places=places)
    StockedPuzzle.objects.create(shelf=shelf.name, seed="known", file=file, winning_lines=0)
"""


def shelve(server, critters, areas, sizes, pack="classic"):
    """Nobody may choose a deal, but a test's server has no stock, so it deals what is put there."""
    code = SHELVE.format(critters=tuple(critters.split()), areas=[*areas.items()], sizes=sizes, pack=pack)
    server.manage("shell", "--command", code)


def hands_room(page, places, **options):
    return host_room(page, "spilled", {"mode": "hands", "seats": places, **options})


def play_first(page):
    """Send the first card to the first open area."""
    board = page.locator(".sp-hands")
    expect(board).to_have_attribute("data-mine", "true")
    turn = board.get_attribute("data-turn")
    card(page, 0).click()
    page.locator(".sp-area-button[aria-disabled=false]").first.click()
    page.locator(".sp-prompt .primary").click()
    expect(board).not_to_have_attribute("data-turn", turn)


def others(page):
    return page.locator(".sp-others").get_by_role("button")


def dealt_cards(page):
    return page.get_by_role("list", name="Every hand").locator(".sp-dealt b")
