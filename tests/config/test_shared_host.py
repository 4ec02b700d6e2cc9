"""Browsers keep cookies by host, whatever the port, so servers on one machine must share a jar."""

from contextlib import closing

import httpx
import pytest

from tests.support.bot import ok
from tests.support.cluster import unstarted
from tests.support.sockets import Socket
from toadstool_games.rooms.people.cookie_slots import SLOTS


@pytest.fixture(scope="module")
def neighbour(tmp_path_factory):
    with closing(unstarted(tmp_path_factory.mktemp("neighbour"), DATABASE_URL="")) as other:
        yield other.start()


class Browser(httpx.Client):
    def call(self, server, method, path, body=None):
        self.get(server.url)
        headers = {"X-CSRFToken": self.cookies["csrftoken"]}
        return ok(self.request(method, f"{server.url}/api/v1/{path}", json=body, headers=headers))

    def names(self, *servers):
        return [(self.call(server, "GET", "session")["player"] or {}).get("name") for server in servers]

    def log_in_as_staff(self, server):
        username, password = server.create_admin()
        self.get(f"{server.url}/admin/login/")
        form = {"username": username, "password": password, "csrfmiddlewaretoken": self.cookies["csrftoken"]}
        assert self.post(f"{server.url}/admin/login/", data=form).status_code == 302

    def header(self):
        return {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}


@pytest.fixture
def browser():
    with Browser(timeout=60, verify=False) as client:
        yield client


def test_a_player_is_known_to_both_servers_whatever_they_do_on_either(server, neighbour, browser):
    browser.call(server, "POST", "session", {"name": "Ann"})
    first = browser.cookies["toadstool_session"]
    browser.call(neighbour, "POST", "session", {"name": "Bo"})
    assert browser.names(server, neighbour) == ["Ann", "Bo"]
    assert browser.cookies["toadstool_session"] == first

    room = browser.call(neighbour, "POST", "rooms", {"game": "festival"})
    with Socket(f"{neighbour.url}/ws/v1/rooms/{room['id']}", headers=browser.header()) as socket:
        assert socket.act({"type": "forage"})["seq"] == 1

    login = {"username": "bobo", "password": "damp woodland floor"}
    browser.call(neighbour, "POST", "account", login)
    browser.call(neighbour, "POST", "session/login", login)
    assert browser.names(server, neighbour) == ["Ann", "Bo"]
    browser.call(server, "DELETE", "session")
    assert browser.names(server, neighbour) == [None, "Bo"]
    browser.call(server, "POST", "session", {"name": "Cy"})
    assert browser.names(server, neighbour) == ["Cy", "Bo"]
    assert sorted(name for name in browser.cookies if "session" in name) == [
        "toadstool_session",
        "toadstool_session_2",
    ]


def test_staff_stay_logged_in_to_both(server, neighbour, browser):
    browser.log_in_as_staff(server)
    browser.log_in_as_staff(neighbour)
    for each in (server, neighbour):
        room = each.guest().create("festival", visibility="private")
        assert browser.call(each, "GET", f"rooms/{room['id']}")["id"] == room["id"]

    def admin_pages():
        return [browser.get(f"{each.url}/admin/").status_code for each in (server, neighbour)]

    assert admin_pages() == [200, 200]
    browser.post(f"{neighbour.url}/admin/logout/", data={"csrfmiddlewaretoken": browser.cookies["csrftoken"]})
    assert admin_pages() == [200, 302]


def test_a_server_past_the_last_slot_shares_it(server, browser):
    for name in ["toadstool_session", *(f"toadstool_session_{n}" for n in range(2, SLOTS + 1))]:
        browser.cookies.set(name, "theirs", domain="127.0.0.1")
    browser.call(server, "POST", "session", {"name": "Ann"})
    assert browser.names(server) == ["Ann"]
    assert list(browser.cookies.values()).count("theirs") == SLOTS - 1
