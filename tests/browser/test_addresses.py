"""A site that is reached by the wrong address, or that shares its host with another."""

from playwright.sync_api import expect

from tests.browser.support import LAN_HOST


def test_the_plain_address_of_an_https_site_moves_there_with_its_invite(visitor, start_server):
    public = f"https://{LAN_HOST}"
    server = start_server(TOADSTOOL_PUBLIC_URL=public)
    page = visitor(server=server)
    page.route(f"{public}/**", lambda route: route.fulfill(content_type="text/html", body="The proxy"))
    visitor.allow("Cross-Origin-Opener-Policy")
    for path in (f"/rooms/{'a' * 24}?at=1#invite=b", "/admin/login/?next=/admin/"):
        page.goto(f"http://{LAN_HOST}:{server.port}{path}", wait_until="commit")
        page.wait_for_url(lambda url, path=path: url == public + path)

    # Loopback keeps Secure cookies, so the operator can still try the server itself.
    page.goto("/gather")
    page.get_by_role("button", name="Get a code").click()
    expect(page.locator(".ga-code")).to_be_visible()


def test_an_open_admin_form_outlasts_a_login_elsewhere_on_the_host(visitor, server):
    username, password = server.create_admin()
    first = visitor()
    first.goto("/admin/login/")
    second = first.context.new_page()
    second.goto("/admin/login/")
    for tab in (second, first):  # the first login replaces the cookie that both forms were made for
        tab.get_by_label("Username").fill(username)
        tab.get_by_label("Password").fill(password)
        tab.get_by_role("button", name="Log in").click()
        expect(tab.get_by_role("button", name="Log out")).to_be_visible()
