"""The manual's own nginx and Caddy examples, with TLS, in front of a server that has no setting for them."""

from contextlib import closing

import pytest

from tests.support.bot import ok, refusal
from tests.support.cluster import unstarted
from tests.support.proxies import DOMAIN, Caddy, Nginx, bare_nginx
from tests.support.sockets import Socket


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    env = {"TOADSTOOL_ALLOWED_HOSTS": "", "TOADSTOOL_RATE_LIMITS": "on"}
    with closing(unstarted(tmp_path_factory.mktemp("proxied"), **env)) as server:
        yield server.start()
        assert "Traceback" not in server.output


@pytest.fixture(scope="module", params=[Nginx, Caddy])
def proxy(request, site):
    with request.param(site) as running:
        yield running


def signs_in_and_plays(proxy, host):
    origin = f"https://{host}"
    with proxy.client() as browser:
        browser.headers["Host"] = host
        page = browser.get("/")
        assert page.status_code == 200
        assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
        browser.headers.update({"X-CSRFToken": browser.cookies["csrftoken"], "Origin": origin})
        session = browser.post("/api/v1/session", json={"name": "Ada"})
        cookies = [*page.headers.get_list("Set-Cookie"), *session.headers.get_list("Set-Cookie")]
        assert len(cookies) > 2
        assert [cookie for cookie in cookies if "Secure" not in cookie] == []
        rooms = [ok(browser.post("/api/v1/rooms", json={"game": "festival"})) for _ in range(13)]
        assert ok(browser.get("/api/v1/rooms"))["next"].startswith(f"{origin}/api/v1/rooms?")
        foreign = browser.post("/api/v1/rooms", json={}, headers={"Origin": "https://other.example"})
        assert refusal(foreign) == (403, "csrf")
        cookie = {"Cookie": f"toadstool_session={browser.cookies['toadstool_session']}"}

    url = f"{origin}/ws/v1/rooms/{rooms[0]['id']}"
    with Socket(url, headers=cookie, origin=origin, ssl=proxy.trust, sock=proxy.connect()) as player:
        assert player.act({"type": "forage"})["seq"] == 1


def test_a_browser_signs_in_and_plays_over_tls(proxy):
    signs_in_and_plays(proxy, f"{DOMAIN}:{proxy.port}")


def test_the_settings_that_a_proxy_once_needed_still_work(new_server):
    with closing(Nginx()) as nginx:
        host = f"{DOMAIN}:{nginx.port}"
        nginx.server = new_server(TOADSTOOL_PUBLIC_URL=f"https://{host}", TOADSTOOL_PROXY_HOPS="1").start()
        signs_in_and_plays(nginx.start(), host)
        with nginx.client("127.0.0.2") as client:
            assert ok(client.get("/healthz/request"))["client"] == "127.0.0.2"
            assert refusal(client.get("/", headers={"Host": "other.example"})) == (400, "bad_host")


def test_a_large_upload_gets_through(proxy):
    with proxy.client() as client:
        assert ok(client.post("/api/v1/audits", content=b"x\n" * 2**21))["verdict"]["line"] == 1


def make_guest(client, claimed):
    return client.post("/api/v1/guests", json={}, headers={"X-Forwarded-For": claimed})


def test_limits_follow_the_clients_address_whatever_it_claims(proxy):
    address = "127.0.0.2" if isinstance(proxy, Nginx) else "127.0.0.4"  # they share a server
    with proxy.client(address) as greedy, proxy.client("127.0.0.3") as neighbour:
        statuses = [make_guest(greedy, f"127.1.{n // 256}.{n % 256}").status_code for n in range(301)]
        assert statuses == [201] * 300 + [429]
        assert make_guest(neighbour, address).status_code == 201


def test_behind_a_bare_nginx_nobody_escapes_the_limits_and_the_refusal_says_why_they_are_shared(new_server):
    server = new_server(TOADSTOOL_RATE_LIMITS="on").start()
    with bare_nginx(server) as nginx, nginx.client("127.0.0.2") as greedy:
        replies = [make_guest(greedy, f"127.1.{n // 256}.{n % 256}") for n in range(301)]

    assert [reply.status_code for reply in replies] == [201] * 300 + [429]
    assert refusal(replies[-1]) == (429, "rate_limited")
    assert "proxy_set_header X-Forwarded-For" in replies[-1].json()["detail"]
    assert server.output.count("proxy_set_header X-Forwarded-For") == 1


def test_a_setting_that_is_needed_is_named_in_the_refusal_the_log_and_the_admin(site):
    """A browser from before Sec-Fetch-Site gives no proof of the address that a bare nginx hides."""
    username, password = site.create_admin()

    def log_in(http, url):
        http.get(f"{url}/admin/login/")
        form = {"username": username, "password": password, "csrfmiddlewaretoken": http.cookies["csrftoken"]}
        return http.post(f"{url}/admin/login/", data=form, headers={"Origin": url})

    with bare_nginx(site) as nginx, nginx.client() as browser:
        setting = f"TOADSTOOL_PUBLIC_URL={nginx.url} "
        assert setting in log_in(browser, nginx.url).text
        headers = {"X-CSRFToken": browser.cookies["csrftoken"], "Origin": nginx.url}
        reply = browser.post("/api/v1/session", json={"name": "Ada"}, headers=headers)

    assert refusal(reply) == (403, "csrf")
    assert setting in reply.json()["detail"]
    assert "Reload" not in reply.json()["detail"]
    assert site.output.count(setting) == 1
    operator = site.stranger().http
    assert setting not in operator.get(f"{site.url}/admin/", follow_redirects=True).text
    log_in(operator, site.url)
    assert setting in operator.get(f"{site.url}/admin/").text
