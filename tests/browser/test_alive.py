"""Sounds, the mute, and the call back to a hidden tab."""

from playwright.sync_api import expect

from tests.browser.hands_table import play_first
from tests.browser.spilled_table import send
from tests.browser.support import host_room, open_room, wait_for_event
from tests.support.server import eventually

COUNT_NOTES = """
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { window.notes += 1; start.call(this, when); };
"""
# Playwright keeps every tab visible.
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
# Chromium forgets a notification that is listed while on its way, so wait for this count first.
COUNT_SHOWN = """
window.shown = 0;
const show = ServiceWorkerRegistration.prototype.showNotification;
ServiceWorkerRegistration.prototype.showNotification = async function (...what) {
  await show.apply(this, what);
  window.shown += 1;
};
"""
NOTIFICATIONS = """async () => {
  const [registration] = await navigator.serviceWorker.getRegistrations();
  return ((await registration?.getNotifications()) ?? []).map(({ title }) => title);
}"""
AFTER_TIMERS = "new Promise((resume) => setTimeout(() => resume(window.notes)))"


def test_one_tab_sounds_a_move_unless_it_is_muted(visitor, server):
    first, bo = visitor("Ann"), server.guest("Bo")
    first.context.add_init_script(COUNT_NOTES)
    room = host_room(first, "festival")
    bo.join(room)
    second = first.context.new_page()
    open_room(second, room)
    assert second.evaluate(AFTER_TIMERS) == 0

    def heard_in(tab):
        """Presses in that tab, then tells which of the two sound Bo's move."""
        tab.get_by_role("heading", level=1).click()
        before = [page.evaluate(AFTER_TIMERS) for page in (first, second)]
        bo.play(room, {"type": "forage"})
        for page in (first, second):
            wait_for_event(page, bo.room(room)["seq"])
        return [
            page.evaluate(AFTER_TIMERS) > count for page, count in zip((first, second), before, strict=True)
        ]

    eventually(lambda: heard_in(second) == [False, True])
    eventually(lambda: heard_in(first) == [True, False])

    first.get_by_role("button", name="Mute sounds").click()
    expect(second.get_by_role("button", name="Turn sounds on")).to_be_visible()
    open_room(second, room)
    assert heard_in(second) == [False, False]


def test_a_hidden_tab_says_when_it_is_your_move(visitor, server):
    ann, bo = visitor("Ann", permissions=["notifications"]), server.guest("Bo")
    ann.context.add_init_script(COUNT_SHOWN)
    host_room(ann, "spilled", {"difficulty": "easy"})
    expect(ann.get_by_role("switch", name="Notify me")).to_have_count(0)
    room = host_room(ann, "spilled", {"mode": "hands", "seats": 2})
    switch = ann.get_by_role("switch", name="Notify me when it is my move")
    switch.click()
    expect(switch).to_be_checked()

    def expect_a_call_after(happening):
        ann.evaluate(SET_HIDDEN, True)
        before = ann.evaluate("window.shown")
        happening()
        eventually(lambda: ann.evaluate("window.shown") > before)
        assert ann.evaluate(NOTIFICATIONS) == ["Your move"]
        ann.evaluate(SET_HIDDEN, False)
        eventually(lambda: ann.evaluate(NOTIFICATIONS) == [])

    expect_a_call_after(lambda: bo.join(room))
    play_first(ann)
    expect_a_call_after(lambda: send(bo, room, bo.state(room)["moves"][0]))

    ann.reload()
    assert ann.evaluate("navigator.serviceWorker.controller") is None


def test_an_ipad_is_not_offered_notifications_that_could_never_come(visitor):
    mac = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/17.4 Safari/605.1.15"
    ann = visitor("Ann", user_agent=mac)
    room = host_room(ann, "spilled", {"mode": "hands", "seats": 2})
    expect(ann.get_by_role("switch", name="Notify me")).to_be_visible()
    ann.add_init_script("Object.defineProperty(navigator, 'maxTouchPoints', {value: 5})")
    open_room(ann, room)
    expect(ann.get_by_role("switch", name="Notify me")).to_have_count(0)
