"""Real nginx and Caddy on loopback, with TLS, in front of a server."""

import re
import socket
import ssl
import subprocess
from contextlib import suppress

import httpx

from tests.support.server import ROOT
from tests.support.services import Service, program, require

DOMAIN = "games.example.com"  # never looked up: clients connect to loopback, and only say this name


def from_the_manual(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)[1]


class Proxy(Service):
    def __init__(self, server=None):
        require(type(self).__name__.lower(), "openssl")
        super().__init__()
        self.server = server
        self.certificate = self.folder / "fullchain.pem"
        self.url = f"https://localhost:{self.port}"
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
        files = f"-addext subjectAltName=DNS:localhost,DNS:{DOMAIN} -keyout privkey.pem -out fullchain.pem"
        openssl = [program("openssl"), *request.split(), *files.split()]
        subprocess.run(openssl, cwd=self.folder, check=True, capture_output=True)

    @property
    def trust(self):
        return ssl.create_default_context(cafile=self.certificate)

    def client(self, address="127.0.0.1"):
        transport = httpx.HTTPTransport(verify=self.trust, local_address=address)
        return httpx.Client(base_url=self.url, transport=transport, timeout=60)

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port))

    def _answers(self):
        with suppress(OSError), self.connect():
            return True


class Nginx(Proxy):
    def __init__(self, server=None, *, without=None, adding=""):
        """The manual's example, less the lines that match `without`."""
        super().__init__(server)
        lines = [
            line
            for line in from_the_manual("operations.md", "nginx").splitlines()
            if not (without and re.search(without, line))
        ]
        self.site = "\n".join(lines).replace("location / {", f"{adding}\nlocation / {{")

    def _command(self):
        site = self.site.replace("listen 443", f"listen 127.0.0.1:{self.port}")
        site = site.replace("/etc/ssl/toadstool", str(self.folder))
        site = site.replace("http://127.0.0.1:8000", self.server.url)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        main = "daemon off; master_process off; pid pid; events {}"
        (self.folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {scratch} {site} }}")
        return [program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]


def bare_nginx(server):
    """Nothing but a certificate and `proxy_pass`."""
    return Nginx(server, without="proxy_set_header|proxy_http_version")


class Caddy(Proxy):
    def _command(self):
        # The manual's example, but on loopback, and with our certificate so that it asks nobody for one.
        opening = (
            f"localhost:{self.port}, {DOMAIN}:{self.port} {{\nbind 127.0.0.1\ntls fullchain.pem privkey.pem"
        )
        site = from_the_manual("put-it-online.md", "caddy").replace(f"{DOMAIN} {{", opening)
        site = site.replace("127.0.0.1:8000", f"127.0.0.1:{self.server.port}")
        (self.folder / "Caddyfile").write_text(f"{{\nadmin off\nauto_https off\n}}\n{site}")
        folders = [f"XDG_{kind}_HOME={self.folder}" for kind in ("CONFIG", "DATA")]
        return ["env", *folders, program("caddy"), "run"]
