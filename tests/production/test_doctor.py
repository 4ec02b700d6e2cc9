"""`toadstool doctor`, on sites that are sound and on sites with one fault each."""

import re
import time
from io import StringIO
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from tests.support.proxies import Caddy, Nginx, bare_nginx
from tests.support.services import free_port
from toadstool_config.doctor import checks

PASS = "proxy_pass http://127.0.0.1:8000; proxy_set_header X-Forwarded-Proto https;"


@pytest.fixture
def failures(monkeypatch):
    """What doctor says of each check that fails, with its remedy."""

    def run(site):
        if hasattr(site, "certificate"):
            monkeypatch.setenv("SSL_CERT_FILE", str(site.certificate))
        output, has_failed = StringIO(), False
        try:
            call_command("doctor", site.url, stdout=output)
        except CommandError:
            has_failed = True
        found = dict(re.findall(r"(?m)^FAIL  (.{15}) (.*\n.*)", output.getvalue()))
        assert has_failed == bool(found)
        return {title.strip(): text for title, text in found.items()}

    return run


def test_a_server_on_this_machine_passes_every_check_and_doctor_writes_nothing(server, tmp_path):
    report = server.manage(
        "doctor", f"{server.url}/lobby", TOADSTOOL_DATA_DIR=str(tmp_path / "unused")
    ).stdout
    assert re.findall(r"(?m)^(?!ok)\w+ +\w+", report) == ["note  TLS"]
    assert report.count("\nok ") == len(checks._CHECKS) - 1
    assert not (tmp_path / "unused").exists()


@pytest.mark.parametrize("kind", [Nginx, Caddy])
def test_the_manuals_proxies_pass(server, failures, kind):
    with kind(server) as proxy:
        assert failures(proxy) == {}


def test_a_bare_nginx_is_told_each_line_that_it_lacks(server, failures):
    with bare_nginx(server) as nginx:
        found = failures(nginx)
    assert set(found) == {"TLS", "Own address", "Client address", "Sockets"}
    assert f"TOADSTOOL_PUBLIC_URL={nginx.url} " in found["Own address"]
    assert "$proxy_add_x_forwarded_for" in found["Client address"]


@pytest.mark.parametrize(
    ("fault", "check", "words"),
    [
        ({"without": "header Upgrade"}, "Sockets", "proxy_set_header Upgrade"),
        ({"without": "X-Forwarded-For"}, "Client address", "can claim any address"),
        ({"adding": "location /static/ { return 404; }"}, "Assets", "is missing"),
        ({"adding": "location /static/ { default_type text/css; return 200 old; }"}, "Assets", "stale"),
        ({"adding": f"location = / {{ {PASS} expires 4h; }}"}, "Assets", "caches the pages"),
        ({"adding": "location /poll/ { return 403; }"}, "Fallback", "pass /poll/"),
        ({"adding": f"location /poll/ {{ {PASS} expires 4h; }}"}, "Fallback", "caches polls"),
        ({"adding": "location /healthz { return 502; }"}, "Site", "status 502"),
        ({"adding": "location /healthz { return 301 /elsewhere; }"}, "Site", "redirects"),
    ],
)
def test_each_fault_fails_its_own_check(server, failures, fault, check, words):
    with Nginx(server, **fault) as nginx:
        found = failures(nginx)
    assert list(found) == [check]
    assert words in found[check]


def test_it_counts_the_proxies(server, failures):
    nginx = Nginx(server)
    nginx.site = nginx.site.replace("$proxy_add_x_forwarded_for", '"$proxy_add_x_forwarded_for, 10.0.0.7"')
    with nginx:
        found = failures(nginx)
    assert list(found) == ["Client address"]
    assert "TOADSTOOL_PROXY_HOPS=2 " in found["Client address"]


def test_a_wrong_clock_and_a_certificate_about_to_expire(server, failures, monkeypatch):
    days = 29  # openssl gives it 30
    monkeypatch.setattr(checks, "time", SimpleNamespace(time=lambda: time.time() + days * 24 * 3600))
    with Nginx(server) as nginx:
        found = failures(nginx)
    assert set(found) == {"TLS", "Clock"}
    assert "expires" in found["TLS"]
    assert "behind" in found["Clock"]


def test_a_site_that_cannot_be_reached_or_trusted(server, failures):
    def at(url):
        return failures(SimpleNamespace(url=url))["Site"]

    assert "Cannot reach" in at(f"http://127.0.0.1:{free_port()}")
    with Nginx(server) as nginx:
        assert "would refuse the TLS certificate" in at(nginx.url)


@pytest.mark.parametrize("url", ["", "ftp://localhost", "http://localhost:port", "http://[", "local host"])
def test_what_is_no_address_is_refused(url):
    with pytest.raises(CommandError, match="Give the site's address"):
        call_command("doctor", url)
