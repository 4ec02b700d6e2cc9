"""Every page, with the browser's text at 200% on a phone, and in forced colours. One visit checks both."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.feast_page import SHOWN_ROUND
from tests.browser.hands_table import shelve
from tests.browser.spilled_table import CLASSIC, choose, helper
from tests.browser.support import PHONE, bot_of, host_room, press, wait_until_live
from tests.browser.support_games import festival, won_puzzle
from tests.browser.test_spilled_fit import spills
from tests.gatherings.support import Party
from tests.support.bot import ok
from tests.support.server import eventually

# Text that lies past the side of the screen, or that a box cuts off with no ellipsis and no way to scroll.
LOST_TEXT = """() => {
  const lost = new Set(), range = document.createRange(), page = document.documentElement;
  const texts = document.createTreeWalker(document.querySelector("dialog[open]") ?? document.body, 4);
  for (let text; (text = texts.nextNode()); ) {
    const holder = text.parentElement;
    if (!text.data.trim() || holder.closest(".sr-only, .skip-link, svg, option, textarea")) continue;
    if (!holder.checkVisibility({opacityProperty: true, visibilityProperty: true})) continue;
    range.selectNode(text);
    const inner = range.getBoundingClientRect(), slack = parseFloat(getComputedStyle(holder).fontSize) / 3;
    if (!inner.width) continue;
    for (let box = holder; box; box = box.parentElement) {
      const style = getComputedStyle(box), outer = box.getBoundingClientRect();
      if (/auto|scroll/.test(style.overflowX) && !box.matches("dialog")) break;
      if (style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none") break;
      if (style.clipPath !== "none") break; // it is only for screen readers
      const across = Math.max(outer.left - inner.left, inner.right - outer.right) > 2;
      const down = Math.max(outer.top - inner.top, inner.bottom - outer.bottom) > slack;
      const clips = /hidden|clip/.test(style.overflow);
      if (clips ? across || down : across && box.matches("html, dialog"))
        lost.add(`"${text.data.slice(0, 20)}" is cut off by .${box.className}`);
    }
  }
  const extra = page.scrollWidth - page.clientWidth;
  const sticksOut = (each) => each.getBoundingClientRect().right > page.clientWidth + 1;
  const culprits = [...document.querySelectorAll("body *:not(svg, svg *)")]
    .filter((each) => sticksOut(each) && !sticksOut(each.parentElement))
    .map((each) => `${each.localName}.${each.className}`);
  return [...lost, ...(extra > 0 ? [`${extra} px too wide: ${[...new Set(culprits)]}`] : [])];
}"""
# Forced colours drop backgrounds and shadows, so a chosen control must differ by a line.
UNMARKED_CHOICES = """() => {
  const lines = (element) => [element, ...element.querySelectorAll("*")].map((each) => {
    const style = getComputedStyle(each);
    return [style.outlineStyle, style.borderTopStyle, style.borderTopWidth, style.translate];
  }).join();
  document.activeElement.blur();
  const chosen = "[aria-pressed=true], [aria-selected=true], [aria-current], input:checked";
  return [...document.querySelectorAll(chosen)].flatMap((control) => {
    const input = control.matches("input"), shown = (input && control.closest("label")) || control;
    const style = getComputedStyle(control);
    const native = input && style.appearance !== "none" && style.opacity !== "0" && control.offsetWidth > 1;
    if (native || !shown.checkVisibility()) return [];
    const state = control.getAttributeNames().find((name) => /pressed|selected|current/.test(name));
    const [before, value] = [lines(shown), control.getAttribute(state)];
    input ? (control.checked = false) : control.removeAttribute(state);
    const after = lines(shown);
    input ? (control.checked = true) : control.setAttribute(state, value);
    return before === after ? [`"${shown.textContent.slice(0, 20)}" does not look chosen`] : [];
  });
}"""
# The game, its options, and the parts of its board that a move needs.
BOARDS = {
    "puzzle": ("spilled", CLASSIC | {"mode": "free"}, ".sp-board"),
    "hands": ("spilled", {"mode": "hands", "seats": 2}, ".sp-board"),
    "feast": ("festival", {"preset": "feast", "seats": 2}, ".feast"),
}


class Inspector:
    """Collects the faults of many pages, so that one run shows them all."""

    def __init__(self, visitor):
        self.visitor = visitor
        self.faults = []

    def person(self, name):
        page = self.visitor(name, width=PHONE, forced_colors="active")
        page.add_init_script(SHOWN_ROUND)
        # The browser's own setting, which media queries follow. They ignore a font-size on the root.
        page.context.new_cdp_session(page).send(
            "Page.setFontSizes", {"fontSizes": {"standard": 32, "fixed": 26}}
        )
        return page

    def check(self, page, what):
        expect(page.locator("h1").first).to_be_attached()
        expect(page.locator(".loading")).to_have_count(0)
        expect(page.locator("html")).to_have_css("font-size", "32px")
        page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
        self.faults += [
            f"{what}: {fault}" for fault in page.evaluate(LOST_TEXT) + page.evaluate(UNMARKED_CHOICES)
        ]

    def visit(self, page, *paths):
        for path in paths:
            page.goto(path)
            self.check(page, re.sub("[0-9a-f]{24}", "ID", path))


@pytest.fixture
def inspector(visitor):
    return Inspector(visitor)


def test_the_sites_pages(inspector, server):
    inspector.visitor.allow("status of 404", "status of 403 .*device/knock")
    page, bo = inspector.person("Ann"), server.guest("Bo")
    finished, other = won_puzzle(bot_of(page, server)), festival(bo, forages=1)
    inspector.visit(
        page, "/", "/more", "/lobby", "/tv", "/verify", "/me", "/device", "/nowhere", "/join", "/gather"
    )
    inspector.visit(page, "/daily", "/trail", "/run", "/deal", "/cards", f"/teams/{finished['team']}")
    inspector.visit(
        page, f"/rooms/{finished['id']}", f"/rooms/{finished['id']}/replay?at=3", f"/embed/{other['id']}"
    )
    page.goto(f"/rooms/{other['id']}#invite={other['invite']}")
    expect(page.get_by_role("dialog")).to_be_visible()
    inspector.check(page, "an invitation")
    assert inspector.faults == []


def test_the_boards(inspector, server):
    page = inspector.person("Ann")
    host_room(page, "spilled", CLASSIC)
    choose(page, 0, 1)
    inspector.check(page, "the puzzle")
    page.get_by_role("button", name="Invite players").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    inspector.check(page, "inviting")

    room = host_room(page, "spilled", {"mode": "hands", "seats": 2})
    inspector.check(page, "waiting for Hands")
    helper(server, room)
    choose(page, 0, 1)
    inspector.check(page, "Hands")

    for preset in ("classic", "grand"):
        host_room(page, "festival", {"preset": preset})
        inspector.check(page, preset)
    helper(server, host_room(page, "festival", {"preset": "feast", "seats": 2}))
    page.locator("button[data-anchor=spot-0]").click()
    inspector.check(page, "Feast")
    assert inspector.faults == []


def test_a_gatherings_pages(inspector, server):
    host, ann = inspector.person("Teacher"), inspector.person("Ann")
    party = Party(lambda _: bot_of(host, server), title="Year 8")
    desk = f"/gatherings/{party.id}"
    inspector.visit(ann, f"/join/{party.code}")
    ok(bot_of(ann, server).post("gatherings/join", {"code": party.code}))
    inspector.visit(ann, desk)
    inspector.visit(host, f"{desk}/screen", desk)
    press(host, "Start round 1")
    wait_until_live(ann)
    inspector.check(ann, "a gathering's table")
    inspector.visit(host, f"{desk}/screen", desk)
    assert inspector.faults == []


def test_the_inspector_would_notice(inspector):
    page = inspector.person("Ann")
    inspector.visit(page, "/verify")
    assert inspector.faults == []
    page.evaluate("""() => {
      document.querySelector("h1").style.cssText = "width: 3em; overflow: hidden; white-space: nowrap";
      const button = document.querySelector(".menu-button");
      button.ariaPressed = "true";
      button.style.outline = "none";
    }""")
    inspector.check(page, "spoilt")
    assert ["cut off" in inspector.faults[0], "look chosen" in inspector.faults[-1]] == [True, True]


@pytest.mark.parametrize("game", BOARDS)
def test_a_move_needs_no_scrolling_on_a_small_phone(visitor, server, game):
    *what, parts = BOARDS[game]
    if game == "hands":
        areas = {"canyon": 20, "beach": 20, "jungle": 20}
        shelve(server, "goose frog goose frog gopher penguin gopher penguin", areas, sizes=(2,))
    page = visitor("Ann", width=PHONE, viewport={"width": 320, "height": 568})
    page.add_init_script(SHOWN_ROUND)
    helper(server, host_room(page, *what))
    if what[0] == "spilled":
        choose(page, 0, 1)
    expect(page.locator(parts).first).to_be_visible()
    page.evaluate("scrollTo(0, 0)")
    assert spills(page, parts) + page.evaluate(LOST_TEXT) == []


def test_a_full_grand_festival_fits_a_stream(visitor, server):
    ann, page = server.guest("Ann"), visitor(viewport={"width": 1280, "height": 720})
    room = ann.create("festival", {"preset": "grand"})
    for guests in (0, 8):
        for number in range(guests):
            ann.play(room, {"type": "invite", "name": f"Guest {number}"})
        page.goto(f"/rooms/{room['id']}/stream")
        expect(page.locator(".fest-guests > li").first).to_be_visible()
        eventually(lambda: spills(page, ".fest") == [], 5)
