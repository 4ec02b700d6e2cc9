"""Reads and works the Festival's scene as a person would: by what its controls are called."""

import re

from playwright.sync_api import expect

from tests.browser.support import PHONE, host_room, join_by_link, open_room

PLATES = {"mushroom": "Mushrooms", "berry": "Berries", "poisonous": "Poisonous"}


class FestivalPage:
    def __init__(self, page, room):
        self.page = page
        self.room = room
        self._pressed = None
        self.scene = page.get_by_role("region", name="The festival")
        self.alert = self.scene.locator(".fest-message").get_by_role("alert")
        self.journal = page.get_by_role("region", name="Journal")

    def fetch(self, path=""):
        return self.page.request.get(f"/api/v1/rooms/{self.room['id']}{path}").json()

    def button(self, name):
        return self.scene.get_by_role("button", name=name, exact=isinstance(name, str))

    def guest(self, name):
        return self.button(re.compile(f"^(Feed )?{re.escape(name)}:"))

    def press(self, control):
        """By touch on a phone, but for a repeat, which at this speed would be a double tap."""
        repeat, self._pressed = str(control) == self._pressed, str(control)
        control.tap() if self.page.viewport_size["width"] <= PHONE and not repeat else control.click()

    def land(self, control):
        """Presses a control whose action is accepted, and returns the alert that follows."""
        seq = self.fetch()["seq"]
        self.press(control)
        expect(self.page.locator(".room")).not_to_have_attribute("data-seq", str(seq))
        return self.alert.inner_text()

    def forage(self, where="Forage"):
        return self.land(self.button(re.compile(f"^{where},", re.IGNORECASE)))

    def offer(self, food):
        self.press(self.scene.get_by_role("radio", name=re.compile(f"^{PLATES[food]}")))

    def feed(self, name, food=None):
        if food:
            self.offer(food)
        return self.land(self.guest(name))

    def invite(self, name="", *choices, bond=None):
        self.press(self.button("Invite a guest"))
        dialog = self.page.get_by_role("dialog", name="Invite a guest")
        dialog.get_by_label("Name").fill(name)
        for choice in choices:
            self.press(dialog.get_by_role("radio", name=choice))
        if bond:
            dialog.get_by_role("combobox").select_option(label=bond)
        told = self.land(dialog.get_by_role("button", name="Invite"))
        expect(dialog).to_be_hidden()
        return told

    def expect_food(self, food, count):
        plate = self.scene.locator(f"[data-plate={food}]")
        expect(plate).to_have_text(f"{PLATES[food]} {count}")
        expect(plate.locator(f"svg[data-food={food}]")).to_have_count(min(count, 10))

    def expect_guest(self, name, *traits):
        for trait in traits:
            expect(self.guest(name)).to_have_accessible_name(re.compile(f"[:;] {trait}(;|$)"))


def gather(visitor, preset, **hosts_options):
    """The host Ann, her friend Bo on a phone, and a spectator."""
    ann, bo, watcher = visitor("Ann", **hosts_options), visitor("Bo", width=PHONE), visitor(theme="dark")
    room = host_room(ann, "festival", {"preset": preset})
    join_by_link(bo, room)
    open_room(watcher, room)
    return [FestivalPage(page, room) for page in (ann, bo, watcher)]
