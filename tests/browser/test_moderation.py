"""Strangers report, and staff who are not superusers do their jobs."""

import pytest
from playwright.sync_api import expect

from tests.browser.support import (
    PHONE,
    assert_accessible,
    assert_sound,
    host_room,
    join_by_link,
    press,
    room_id,
)
from tests.support.server import Server
from tests.support.staff import hire


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """These tests need a lobby and a queue of their own."""
    own = Server(tmp_path_factory.mktemp("moderation"))
    try:
        yield own.start()
        assert "Traceback" not in own.output, own.output
    finally:
        own.close()


def log_in(page, server, group):
    username, password = hire(server, group)
    page.goto("/admin/")
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(password)
    press(page, "Log in")
    return page


def send_report(page, subject=None):
    dialog = page.get_by_role("dialog", name="Report to the moderators")
    if subject:
        dialog.get_by_role("radio", name=subject).check()
    assert_accessible(page)
    press(dialog, "Send report")
    press(page.get_by_role("dialog", name="Thank you"), "Done")


def answer(moderator, said, action):
    moderator.get_by_role("row").filter(has_text=said).get_by_role("link", name=action, exact=True).click()
    moderator.wait_for_load_state()
    assert_accessible(moderator)
    press(moderator, action)
    expect(moderator.locator(".messagelist .success")).to_be_visible()


def test_a_moderator_works_through_the_queue(visitor, server):
    # axe-core copies the admin's imported style sheets into the page, which the CSP refuses.
    visitor.allow("status of 403", "status of 404", "inline style", "style-src-elem inline")
    ann, troll, stranger = (
        visitor("Ann"),
        visitor("Shithead", width=PHONE),
        visitor(width=PHONE, theme="dark"),
    )
    room = host_room(ann, "festival", visibility="unlisted")
    join_by_link(troll, room)
    stranger.goto("/lobby")
    ann.get_by_role("switch", name="List in the lobby").click()

    card = stranger.get_by_role("listitem").filter(has_text="Ann")
    expect(card).to_contain_text("Name hidden")
    press(card, "Report this game or a name")
    send_report(stranger, "Name hidden")
    press(stranger.get_by_role("listitem").filter(has_text="Ann"), "Report this game or a name")
    send_report(stranger, "This game")

    troll.get_by_label("Message", exact=True).fill("You smell")
    press(troll, "Send")
    ann.get_by_role("button", name="Report this message").click()
    send_report(ann)

    moderator = log_in(visitor(), server, "Moderators")
    expect(moderator.locator("#content-main caption")).to_have_text(["Gatherings", "Rooms and players"])
    moderator.get_by_role("link", name="Reports", exact=True).click()
    moderator.wait_for_load_state()
    assert_accessible(moderator)
    answer(moderator, "You smell", "Mute")
    troll.get_by_label("Message", exact=True).fill("Hey")
    press(troll, "Send")
    expect(troll.locator(".chat")).to_contain_text("A moderator has muted you for 1 day")
    answer(moderator, "Shithead", "Ban")
    expect(troll.get_by_role("heading", name="You are banned")).to_be_visible()
    assert_sound(troll)
    answer(moderator, "Hide", "Purge")
    expect(ann.get_by_role("heading", level=1)).not_to_have_text("Mushroom Festival")
    expect(stranger.locator(".room-card")).to_have_count(0)

    moderator.goto("/admin/rooms/player/?q=shit")
    answer(moderator, "Shithead", "Erase")
    moderator.goto("/admin/rooms/staffaction/")
    expect(moderator.locator(".field-deed")).to_have_text(["erase", "purge", "ban", "mute"])
    assert moderator.goto("/admin/spilled/pack/").status == 403


def test_an_author_edits_and_play_tests_and_sees_no_players(visitor, server):
    visitor.allow("status of 403")
    author = log_in(visitor(), server, "Authors")
    expect(author.locator("#content-main")).not_to_contain_text("Rooms and players")
    author.goto("/admin/festival/feastlevel/")
    author.locator("#result_list tbody a").first.click()
    press(author, "Save")
    expect(author.locator(".messagelist .success")).to_be_visible()
    assert author.goto("/admin/rooms/player/").status == 403

    author.goto("/admin/spilled/critter/")
    press(author, "Play-test Frog")
    room_id(author)
    expect(author.locator(".room[data-seated=true]")).to_be_visible()
