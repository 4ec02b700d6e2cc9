"""Helpers for browser tests. Pages know their server, so `page.goto("/lobby")` works."""

import re
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

DESKTOP = 1280
PHONE = 375
# Resolves to loopback, but the browser treats it as it does a friend's address: plain http, not secure.
LAN_HOST = "toadstool.test"
ROOM_URL = re.compile(r"/rooms/([\w-]+)$")

AXE = Path(__file__).parents[2] / "frontend/node_modules/axe-core/axe.min.js"
REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) =>
  console.error(`CSP violation: ${event.violatedDirective} ${event.blockedURI}`));
"""


class Visitors:
    def __init__(self, browser, server):
        self.browser = browser
        self.server = server
        self.contexts = []
        self.errors = []
        self.allowed = []
        self.excused = []

    def __call__(self, name=None, *, width=DESKTOP, theme="light", motion=False, server=None, **options):
        """A stranger, or with a name a guest. Motion is reduced unless asked for; a phone has touch."""
        settings = {
            "base_url": (server or self.server).url,
            "viewport": {"width": width, "height": 800 if width > PHONE else 720},
            "has_touch": width <= PHONE,
            "color_scheme": theme,
            "reduced_motion": "no-preference" if motion else "reduce",
        }
        context = self.browser.new_context(**settings | options)
        self.contexts.append(context)
        context.set_default_timeout(20_000)
        context.add_init_script(REPORT_VIOLATIONS)
        context.on("console", self._note)
        context.on("weberror", self._note_uncaught)
        page = context.new_page()
        if name is not None:
            post(page, "session", {"name": name})
        return page

    def allow(self, *patterns):
        """Expect console errors that match, such as "status of 409" for a refused request."""
        self.allowed.extend(patterns)

    def allow_outage(self):
        self.allow("net::ERR_", "WebSocket connection to")

    @contextmanager
    def losing(self, page, id, status):
        """In this block, `page` loses its place in a room or gathering. A GET of it that the page sends
        before the block ends may be refused with `status`, however late. Any other refusal fails the test."""
        too_late = []

        def excuse(response):
            request = response.request
            is_the_read = request.method == "GET" and f"/{id}" in request.url and request not in too_late
            if is_the_read and response.status == status:
                self.excused.append((page, f"status of {status} .*{re.escape(request.url)}\\)"))

        page.on("response", excuse)
        yield
        page.on("request", lambda request: too_late.append(request))

    def close(self):
        """The errors that were not expected."""
        for context in self.contexts:
            context.close()
        errors = list(self.errors)
        for page, pattern in self.excused:
            if found := [error for error in errors if error[0] is page and re.search(pattern, error[1])]:
                errors.remove(found[0])
        return [text for _, text in errors if not any(re.search(one, text) for one in self.allowed)]

    def _note(self, message):
        if message.type == "error":
            self.errors.append((message.page, f"{message.text} ({message.location['url']})"))

    def _note_uncaught(self, failure):
        self.errors.append((failure.page, f"Uncaught: {failure.error.stack}"))


def post(page, path, body=None):
    """Call the API as the person behind `page`, and return the reply."""
    if not page.context.cookies():
        page.request.get("/")
    token = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "csrftoken")
    response = page.request.post(f"/api/v1/{path}", data=body or {}, headers={"X-CSRFToken": token})
    assert response.ok, response.text()
    return response.json()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def bot_of(page, server):
    """The person behind `page`, to play through the API."""
    bot, cookies = server.stranger(), {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    bot.http.cookies.update(cookies)
    bot.http.headers["X-CSRFToken"] = cookies["csrftoken"]
    return bot


def host_room(page, game, options=None, visibility="public"):
    """A named visitor makes a room and opens it. Bots can `.join` the room that this returns."""
    room = post(page, "rooms", {"game": game, "options": options or {}, "visibility": visibility})
    open_room(page, room)
    return room


def open_room(page, room):
    """Follow the watch link of a room, such as one from `Bot.create`, and wait until it is live."""
    page.goto(f"/rooms/{room['id']}")
    wait_until_live(page)


def join_by_link(page, room, name=None, *, seated=True):
    """Follow the invite link and get in: as the guest whom the browser knows, or else under `name`."""
    page.goto(f"/rooms/{room['id']}#invite={room['invite']}")
    dialog = page.get_by_role("dialog", name="You are invited")
    go_in = dialog.get_by_role("button", name=re.compile("^(Carry on as|Take a seat|Join the team)"))
    if name is not None:
        expect(go_in).to_be_visible()
        if dialog.get_by_role("group", name="Who is playing?").count():
            dialog.get_by_role("button", name="Someone else").click()
        dialog.get_by_label("Your name").fill(name)
    go_in.click()
    expect(dialog).to_be_hidden()
    expect(page.locator(f".room[data-seated={str(seated).lower()}][data-link=live]")).to_be_visible()


def wait_until_live(page):
    expect(page.locator(".room[data-link=live]")).to_be_visible()


def wait_for_event(page, seq):
    """Wait until a room or a replay has reached event `seq`."""
    expect(page.locator("[data-seq]").first).to_have_attribute("data-seq", str(seq))


def room_id(page):
    """The room that the page is in, once it has got there."""
    page.wait_for_url(ROOM_URL)
    return ROOM_URL.search(page.url)[1]


def announcements(page):
    """What a screen reader has been told lately."""
    return page.locator("#announcer")


def assert_accessible(page):
    """axe-core finds no serious or critical violation."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then((result) => result.violations)")
    serious = [
        f"{violation['id']}: {node['target']} {node['failureSummary']}"
        for violation in found
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert not serious, f"On {page.url}:\n" + "\n".join(serious)


def assert_no_sideways_scroll(page):
    extra = page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")
    assert extra <= 0, f"{page.url} is {extra} px too wide."


def assert_sound(*pages):
    for page in pages:
        assert_accessible(page)
        assert_no_sideways_scroll(page)
