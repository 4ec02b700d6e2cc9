"""Getting in: links that were altered on their way, a second device, a lost password, and names."""

import uuid

from playwright.sync_api import expect

from tests.browser.support import PHONE, assert_accessible, host_room, open_room
from tests.browser.support_games import players

LOADED = [
    "/rooms/{id}%23invite={invite}",
    "/ROOMS/{ID}/%2523INVITE%253D{INVITE}/",
]
FOLLOWED = [
    "/rooms/{id}#invite={invite}.",
    "/rooms/{id}/#invite={invite}).%E2%80%9D",
    "/rooms/{id}?utm_campaign=invite&amp;fbclid=a1#invite={invite}?utm_source=chat",
    "/rooms/{id}?ref=x&amp;invite={invite}&amp;s=1",
    "/rooms/{id}&#35;invite&#x3D;{invite}",
    "/rooms/{id}#invite\\={invite}and",
    "/rooms/{id}%23{invite}",
    "/rooms/{id}#invite={wrapped}",
]
FOLLOW = """(link) => {
  history.pushState(null, "", link);
  dispatchEvent(new PopStateEvent("popstate"));
  return location.href;
}"""


def test_a_link_works_while_it_holds_the_code(visitor, server):
    page, room = visitor(), server.guest("Bo").create("festival", visibility="private")
    id, invite = room["id"], room["invite"]
    wrapped, sent = f"{invite[:9]}\u200b %0A{invite[9:]}", f"{server.url}/rooms/{id}#invite={invite}"
    parts = room | {"ID": id.upper(), "INVITE": invite.upper(), "wrapped": wrapped}
    for link in LOADED:
        page.goto(link.format(**parts))
        expect(page.get_by_role("dialog", name="You are invited")).to_be_visible()
        expect(page).to_have_url(sent)
    for link in FOLLOWED:
        assert page.evaluate(FOLLOW, link.format(**parts)) == sent, link

    page.goto(f"/rooms/{id}#invite={invite[:12]}")
    expect(page.get_by_role("dialog")).to_contain_text("cut short")
    page.goto(f"/rooms/{id}),")
    expect(page).to_have_url(f"{server.url}/rooms/{id}")


def test_a_second_device_gets_the_same_seat_even_with_the_password_forgotten(visitor):
    laptop, phone, username = visitor("Ann"), visitor(width=PHONE), f"ann-{uuid.uuid4().hex[:8]}"
    room = host_room(laptop, "festival", visibility="private")
    laptop.goto("/me")
    laptop.get_by_role("button", name="Take a username").click()
    laptop.get_by_label("Username").fill(username)
    password, again = laptop.get_by_label("Password", exact=True), laptop.get_by_label("Type it again")
    password.fill("moss on the north side")
    again.fill("moss on the north sdie")
    expect(again).to_have_js_property("validationMessage", "The two passwords are not the same.")
    laptop.get_by_role("button", name="Show password").click()
    expect(again).to_have_attribute("type", "text")
    again.fill("moss on the north side")
    again.press("Enter")
    code = laptop.locator(".recovery-code").inner_text()
    with laptop.expect_download() as saved:
        laptop.get_by_role("link", name="Save as a file").click()
    assert f"Username: {username}\nRecovery code: {code}\n" in saved.value.path().read_text()
    open_room(laptop, room)

    phone.goto(f"/rooms/{room['id']}#invite={room['invite']}")
    phone.get_by_role("button", name="Log in").click()
    phone.get_by_role("button", name="Forgot your password?").click()
    phone.get_by_label("Username").fill(username)
    phone.get_by_label("Recovery code").fill(code.lower())
    for label in ("New password", "Type it again"):
        phone.get_by_label(label).fill("ferns by the south gate")
    assert_accessible(phone)
    with visitor.losing(laptop, room["id"], 401):
        phone.keyboard.press("Enter")
        expect(laptop.get_by_role("heading", name="No room to be seen")).to_be_visible()
    expect(phone.locator(".recovery-code")).not_to_have_text(code)
    phone.get_by_role("button", name="Done").click()

    expect(players(phone).get_by_role("listitem")).to_have_count(1)
    expect(players(phone)).to_contain_text("you · host")
