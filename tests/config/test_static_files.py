"""No cache can pair a new page with an old script."""

import hashlib
import re

import pytest
from django.templatetags.static import static

CODE = re.compile(r'<script[^>]* src="([^"]+)"|<link rel="stylesheet" href="([^"]+)"')


@pytest.fixture
def client(server):
    return server.stranger()


def named_by(page):
    return [script or sheet for script, sheet in CODE.findall(page.text)]


@pytest.mark.parametrize("path", ["/", "/nowhere", "/admin/login/", "/api/v1/docs"])
def test_every_script_and_stylesheet_that_a_page_names_is_immutable(server, client, path):
    page = client.get(server.url + path)
    addresses = named_by(page)
    assert len(addresses) >= 3
    for address in addresses:
        reply = client.get(server.url + address)
        assert reply.status_code == 200, address
        assert "immutable" in reply.headers["Cache-Control"], address
        assert re.match("text/(javascript|css)", reply.headers["Content-Type"]), address


@pytest.mark.parametrize("encoding", ["gzip", "br"])
def test_the_app_is_sent_compressed(server, client, encoding):
    for address in [each for each in named_by(client.get(server.url)) if "/assets/" in each]:
        reply = client.http.head(server.url + address, headers={"Accept-Encoding": encoding})
        assert reply.headers["Content-Encoding"] == encoding


def test_only_the_right_hash_may_be_kept(server, client):
    def get(name, **headers):
        return client.get(f"{server.url}/static/config/{name}", headers=headers)

    plain = get("admin.css")
    right = get(f"admin.{hashlib.sha256(plain.content).hexdigest()[:12]}.css")
    outdated = get("admin.0123456789ab.css")
    assert plain.content == right.content == outdated.content
    assert "immutable" in right.headers["Cache-Control"]
    assert plain.headers["Cache-Control"] == outdated.headers["Cache-Control"] == "max-age=0, public"
    assert get("admin.css", **{"If-None-Match": plain.headers["ETag"]}).status_code == 304


def test_a_chunk_that_an_upgrade_removed_is_a_404_that_nobody_keeps(server, client):
    reply = client.get(f"{server.url}/static/toadstool/assets/board-AAAAAAAA.js")
    assert (reply.status_code, reply.headers["Cache-Control"]) == (404, "no-cache")


def test_editing_a_packages_board_changes_its_address(settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path]
    addresses = set()
    for text in ("export const mount = 1;", "export const mount = 22;"):
        (tmp_path / "board.js").write_text(text)
        addresses.add(static("board.js"))
    assert len(addresses) == 2
    assert all(re.fullmatch(r"/static/board\.[0-9a-f]{12}\.js", address) for address in addresses)
