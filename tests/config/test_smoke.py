"""A quick pass over the whole product, which .ci/smoke makes on the oldest and the newest Python."""

import re
from contextlib import closing

import pytest

from tests.support.bot import ok
from tests.support.server import ROOT, Server

FIRST_MOVES = {
    "spilled": {"type": "play", "turn": 0, "critter": 0, "area": 0},
    "festival": {"type": "forage"},
}
# An annotation that cannot be read, or a module that is gone, may otherwise wait for a rare request.
READ_EVERYTHING = """
import importlib, pkgutil
import msgspec

for name in ("toadstool", "toadstool_config", "toadstool_games", "toadstool_festival"):
    for found in pkgutil.walk_packages(importlib.import_module(name).__path__, name + "."):
        for value in vars(importlib.import_module(found.name)).values():
            if isinstance(value, msgspec.StructMeta) and value.__module__ == found.name:
                msgspec.structs.fields(value)
                print(value.__name__)
"""


def test_every_module_imports_and_every_shape_can_be_read(server):
    assert "DayPlayed" in server.manage("shell", "-c", READ_EVERYTHING).stdout.split()


@pytest.mark.parametrize("game", FIRST_MOVES)
def test_a_game_is_played_and_every_route_answers(server, game):
    ann = server.guest()
    room = ann.create(game)
    with ann.socket(room) as socket:
        assert socket.act(FIRST_MOVES[game])["seq"] == 1
    assert ok(ann.get(f"rooms/{room['id']}/audit"))["sound"]

    routes = [route for route, methods in ok(ann.get("schema"))["paths"].items() if "get" in methods]
    statuses = {
        route: ann.get(server.url + re.sub(r"{\w+}", room["id"], route)).status_code for route in routes
    }
    assert list(statuses.values()).count(200) > 15
    assert {route: status for route, status in statuses.items() if status >= 500} == {}


def test_every_list_and_form_of_the_admin_opens(server):
    http = server.stranger().http
    username, password = server.create_admin()
    http.get(f"{server.url}/admin/login/")
    form = {"username": username, "password": password, "csrfmiddlewaretoken": http.cookies["csrftoken"]}
    http.post(f"{server.url}/admin/login/", data=form)
    pages = set(re.findall(r'href="(/admin/\w+/\w+/(?:add/)?)"', http.get(f"{server.url}/admin/").text))
    assert len(pages) > 10
    assert {page for page in pages if http.get(server.url + page).status_code >= 400} == set()


def test_a_released_backup_is_restored_and_served_by_uvicorn(tmp_path):
    with closing(Server(tmp_path, "--server", "uvicorn", DATABASE_URL="")) as server:
        server.manage("restore", ROOT / "tests/golden/release-b0c5eeb/backup.gz")  # which checks every hash
        reader = server.start().stranger()
        room = ok(reader.get("rooms"))["results"][0]
        assert ok(reader.get(f"rooms/{room['id']}/audit"))["sound"]
        with reader.socket(room) as socket:
            assert socket.next("room")["room"]["id"] == room["id"]
