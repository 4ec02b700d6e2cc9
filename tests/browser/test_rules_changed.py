"""An author edits the rules, restarts the server under an open page, and then thinks better of it."""

from playwright.sync_api import expect

from tests.browser.support import assert_accessible, post, wait_until_live
from tests.support.server import patched

EDITED = """
    from toadstool_festival.engine.rules import RULES
    step = type(RULES).step
    type(RULES).step = lambda *given: (step(*given)[0], [])
"""


def test_the_page_says_that_the_rules_changed_and_mends_itself(visitor, start_server):
    server = start_server()
    visitor.allow_outage()
    page = visitor("Ann", server=server)
    room = post(page, "rooms", {"game": "festival"})
    post(page, f"rooms/{room['id']}/actions", {"id": "one", "action": {"type": "forage"}})
    page.goto(f"{server.url}/rooms/{room['id']}")
    wait_until_live(page)

    honest, server.command = server.command, patched(EDITED)
    server.kill()
    server.start()
    assert "Undo the edit to festival/1" in server.output
    expect(page.get_by_role("heading", name="This game's rules have changed")).to_be_visible()
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="download the log").click()
    assert download.value.path().read_text().count("\n") == 2
    with server.stranger().socket(room) as socket:
        assert (socket.next("refused")["code"], socket.close_code()) == ("rules_changed", 4409)
    assert "Traceback" not in server.output

    server.command = honest
    server.kill()
    server.start()
    wait_until_live(page)
    page.close()  # before its server stops
