"""The pages that Django draws: the API reference, and the admin's rooms and festivals."""

from playwright.sync_api import expect

from tests.browser.support import assert_accessible, assert_sound


def test_the_api_reference_is_served_locally_and_is_accessible(visitor, server, width):
    page = visitor(width=width)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/v1/docs")
    page.get_by_role("button", name="post /api/v1/guests").first.click()

    expect(page.get_by_role("button", name="Try it out")).to_be_visible()
    assert [url for url in asked if not url.startswith(server.url)] == []
    assert_sound(page)


def test_the_admins_pages_are_accessible(visitor, server):
    # axe-core copies the admin's imported style sheets into the page, which the CSP refuses.
    visitor.allow("inline style", "style-src-elem inline")
    room = server.guest("Ann").create("festival")
    username, password = server.create_admin()
    page = visitor()
    page.goto("/admin/")
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Log in").click()

    rooms = ["rooms/room/", f"rooms/room/{room['id']}/change/", "rooms/event/", "rooms/message/"]
    for path in [
        "",
        *rooms,
        "festival/preset/",
        "festival/preset/add/",
        "festival/preset/2/change/",
        "festival/species/",
    ]:
        assert page.goto(f"/admin/{path}").ok
        assert_accessible(page)
