"""Every example in the authors' guide works as its page shows it."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import browser  # noqa: F401 (a fixture)
from tests.browser.support import Visitors, host_room, press
from tests.docs import examples
from tests.support.bot import ok, refusal


@pytest.mark.command
@pytest.mark.parametrize("page", examples.PAGES, ids=lambda page: page.stem)
def test_a_pages_commands_succeed(page, tmp_path):
    examples.run("".join(examples.save(page, tmp_path)), tmp_path)


@pytest.mark.command
def test_a_broken_example_would_be_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text((examples.GUIDE / "rules.md").read_text().replace("twigs=10 +", "twigs=11 +"))
    with pytest.raises(AssertionError, match="1 failed"):
        examples.run("".join(examples.save(page, tmp_path)), tmp_path)


def test_the_examples_work_on_a_server(start_server, browser, tmp_path):  # noqa: F811
    games = examples.install_games(tmp_path)
    server = start_server(PYTHONPATH=str(tmp_path))
    ann, bob = server.guest("Ann"), server.guest("Bob")
    rooms = {name: ann.create(name) for name in games}
    assert len(rooms) >= 9

    # server.md: Ann follows the advice, and Bob takes one twig at a time.
    room = rooms["sticks"]
    advice = f"sticks/rooms/{room['id']}/advice"
    assert refusal(ann.get(advice))[1] == "not_begun"
    bob.join(room)
    ann.play(room, {"type": "begin"})
    while (state := ok(ann.get(f"rooms/{room['id']}"))["state"])["status"] == "playing":
        if state["turn"] == 0:
            ann.play(room, ok(ann.get(advice))["move"])
        else:
            bob.play(room, {"type": "take", "count": 1})
    assert [ok(each.get("sticks/record"))["wins"] for each in (ann, bob)] == [1, 0]

    # boards.md
    visitor = Visitors(browser, server)
    page = visitor("Cy")
    host_room(page, "conkers")
    press(page, "Find a conker")
    expect(page.get_by_role("heading", name="1 found")).to_be_visible()
    expect(page.get_by_role("button", name="Find a conker")).to_have_css("min-height", "44px")
    expect(page.locator(".journal")).to_contain_text("Cy found a conker")
    page.goto("/me")
    expect(page.get_by_text("🌰")).to_be_visible()
    page.goto("/lore")
    expect(page.get_by_text("Conkers fall in autumn.")).to_be_visible()
    assert visitor.close() == []
