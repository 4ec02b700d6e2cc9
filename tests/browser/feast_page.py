"""Reads and works a feast as a person would."""

from playwright.sync_api import expect

from tests.browser.support import PHONE, host_room

SHOWN_ROUND = "localStorage.setItem('toadstool.feast.learnt', 'yes')"


class FeastPage:
    def __init__(self, page, room):
        self.page = page
        self.room = room
        self.scene = page.get_by_role("region", name="The feast")
        self.clues = self.scene.get_by_role("region", name="Clues")
        self.baskets = self.scene.get_by_role("list", name="Baskets").get_by_role("listitem")
        self.telling = self.scene.get_by_role("region", name="The round is played out")
        self.prompt = self.scene.locator(".feast-words")

    @property
    def state(self):
        return self.page.request.get(f"/api/v1/rooms/{self.room['id']}").json()["state"]

    def button(self, name):
        return self.scene.get_by_role("button", name=name)

    def target(self, choice):
        names = {"forage": f"spot-{choice.get('spot')}", "serve": f"guest-{choice.get('guest')}"}
        return self.scene.locator(f"[data-anchor={names.get(choice['kind'], 'rest')}]")

    def press(self, control):
        """By touch on a phone, otherwise with the mouse. Forced, to reach what is marked as disabled."""
        (control.tap if self.page.viewport_size["width"] <= PHONE else control.click)(force=True)

    def choose(self, kind, **where):
        self.press(self.target({"kind": kind, **where}))

    def skip_telling(self):
        expect(self.telling).to_be_visible()
        self.page.keyboard.press("Escape")
        expect(self.telling).to_be_hidden()

    def expect_round(self, number):
        expect(self.scene.get_by_role("heading", name=f"Round {number} of")).to_be_visible()


def old_hand(visitor, name, **options):
    """Somebody who has been shown round a feast before."""
    page = visitor(name, **options)
    page.add_init_script(SHOWN_ROUND)
    return page


def host_feast(page, **options):
    return FeastPage(page, host_room(page, "festival", {"preset": "feast", **options}))
