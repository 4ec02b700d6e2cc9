"""The manual's own nginx example, with TLS, in front of a real server."""

import re
import socket
import ssl
import subprocess
from contextlib import closing, suppress

import httpx
import pytest

from tests.support.bot import ok, refusal
from tests.support.cluster import unstarted
from tests.support.server import ROOT
from tests.support.services import Service, program, require
from tests.support.sockets import Socket


class Nginx(Service):
    upstream = None

    @property
    def url(self):
        return f"https://localhost:{self.port}"

    @property
    def trust(self):
        return ssl.create_default_context(cafile=self.folder / "fullchain.pem")

    def client(self, address="127.0.0.1"):
        transport = httpx.HTTPTransport(verify=self.trust, local_address=address)
        return httpx.Client(base_url=self.url, transport=transport, timeout=60)

    def _command(self):
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
        files = "-addext subjectAltName=DNS:localhost -keyout privkey.pem -out fullchain.pem"
        openssl = [program("openssl"), *request.split(), *files.split()]
        subprocess.run(openssl, cwd=self.folder, check=True, capture_output=True)
        site = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/operations.md").read_text(), re.DOTALL)[1]
        site = site.replace("listen 443", f"listen 127.0.0.1:{self.port}")
        site = site.replace("/etc/ssl/toadstool", str(self.folder))
        site = site.replace("http://127.0.0.1:8000", self.upstream)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        main = "daemon off; master_process off; pid pid; events {}"
        (self.folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {scratch} {site} }}")
        return [program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]

    def _answers(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    require("nginx", "openssl")
    nginx = Nginx()
    env = {"TOADSTOOL_PUBLIC_URL": nginx.url, "TOADSTOOL_PROXY_HOPS": "1", "TOADSTOOL_RATE_LIMITS": "on"}
    with closing(nginx), closing(unstarted(tmp_path_factory.mktemp("proxied"), **env)) as server:
        nginx.upstream = server.start().url
        yield nginx.start()


def test_a_browser_signs_in_and_plays_over_tls(proxy):
    with proxy.client() as browser:
        page = browser.get("/")
        assert page.status_code == 200
        assert "max-age" in page.headers["Strict-Transport-Security"]
        browser.headers.update({"X-CSRFToken": browser.cookies["csrftoken"], "Origin": proxy.url})
        session = browser.post("/api/v1/session", json={"name": "Ada"})
        assert "Secure" in session.headers["Set-Cookie"]
        rooms = [ok(browser.post("/api/v1/rooms", json={"game": "festival"})) for _ in range(13)]
        assert ok(browser.get("/api/v1/rooms"))["next"].startswith(f"{proxy.url}/api/v1/rooms?")
        foreign = browser.post("/api/v1/rooms", json={}, headers={"Origin": "https://other.example"})
        assert refusal(foreign) == (403, "csrf")
        cookie = {"Cookie": f"toadstool_session={browser.cookies['toadstool_session']}"}

    url = f"{proxy.url}/ws/v1/rooms/{rooms[0]['id']}"
    with Socket(url, headers=cookie, origin=proxy.url, ssl=proxy.trust) as player:
        assert player.act({"type": "forage"})["seq"] == 1


def test_a_large_upload_gets_through(proxy):
    with proxy.client() as client:
        assert ok(client.post("/api/v1/audits", content=b"x\n" * 2**21))["verdict"]["line"] == 1


def test_limits_follow_the_clients_address_whatever_it_claims(proxy):
    def make_guest(client, claimed):
        return client.post("/api/v1/guests", json={}, headers={"X-Forwarded-For": claimed}).status_code

    with proxy.client("127.0.0.2") as greedy, proxy.client("127.0.0.3") as neighbour:
        statuses = [make_guest(greedy, f"127.1.{n // 256}.{n % 256}") for n in range(301)]
        assert statuses == [201] * 300 + [429]
        assert make_guest(neighbour, "127.0.0.2") == 201
