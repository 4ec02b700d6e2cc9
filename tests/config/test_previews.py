"""A shared link unfurls with a title and a picture, and tells nothing private or spoiling."""

import struct
from datetime import UTC, datetime
from html.parser import HTMLParser

import pytest

from tests.spilled.support import play_first_moves
from toadstool_games.spilled.game import Spilled

PNG = b"\x89PNG\r\n\x1a\n"


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = {}
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "meta" and attributes.get("property", "").startswith("og:"):
            self.found[attributes["property"].removeprefix("og:")] = attributes["content"]


def fetch(server, path):
    return server.stranger().get(server.url + path)


def unfurl(server, path):
    response = fetch(server, path)
    assert response.status_code == 200
    tags = Tags(response.text).found
    picture = fetch(server, tags["image"].removeprefix(server.url)).content
    assert picture.startswith(PNG)
    assert struct.unpack(">II", picture[16:24]) == (1200, 630)
    assert len(picture) < 300_000
    return tags


@pytest.mark.parametrize(
    ("path", "title"),
    [
        ("/", "Toadstool"),
        ("/daily", "The daily puzzle"),
        ("/daily?date=2026-03-04", "The daily puzzle, 4 March 2026"),
        ("/daily?date=%22%3E%3Cb%3E", "The daily puzzle"),
        ("/trail", "The trail"),
        ("/deal?code=cut-short", "A deal from a friend"),
        ("/join/CFHJKLMP", "Join a gathering on Toadstool"),
    ],
)
def test_a_page_unfurls(server, path, title):
    tags = unfurl(server, path)
    assert (tags["title"], tags["url"]) == (title, server.url + path)


@pytest.mark.parametrize(
    ("game", "options", "title"),
    [
        ("spilled", {"difficulty": "easy"}, "Spilled Mushrooms (easy)"),
        ("spilled", {"mode": "hands", "seats": 3}, "Hands for 3"),
        ("festival", {"preset": "feast", "seats": 2}, "Feast for 2 ("),
    ],
)
def test_a_room_unfurls_as_its_game_and_names_nobody(server, game, options, title):
    room = server.guest("Annabel").create(game, options, "unlisted")
    assert unfurl(server, f"/rooms/{room['id']}")["title"].startswith(title)
    mangled = fetch(server, f"/rooms/{room['id']}%23invite={room['invite']}")
    assert Tags(mangled.text).found["url"] == f"{server.url}/rooms/{room['id']}"
    assert room["invite"] not in mangled.text
    assert "Annabel" not in mangled.text


def test_a_result_says_how_the_game_ended(server):
    ann = server.guest()
    room = ann.create("festival")
    ann.play(room, {"type": "close"})
    assert ": ended with " in unfurl(server, f"/rooms/{room['id']}/replay")["title"]


def test_a_game_of_the_daily_unfurls_as_the_day_s_own_page_does(server):
    today = datetime.now(UTC).date().isoformat()
    room = server.guest().create("spilled", {"daily": today})
    played, unplayed = unfurl(server, f"/rooms/{room['id']}"), unfurl(server, f"/daily?date={today}")
    assert played | {"url": ""} == unplayed | {"url": ""}


def test_every_page_of_a_game_has_a_title_of_its_own(server):
    assert len({unfurl(server, f"/{page}")["title"] for page in Spilled.pages}) == len(Spilled.pages)


def test_a_shared_deal_tells_neither_who_sent_it_nor_how_they_did(server):
    ann = server.guest("Annabel")
    room = ann.create("spilled", {"difficulty": "easy"}, "private")
    link = "/deal?code=" + ann.post(f"spilled/rooms/{room['id']}/challenges").json()["code"]
    assert unfurl(server, link)["title"] == "Can you win this easy deal of Spilled Mushrooms?"

    before = fetch(server, link).text
    play_first_moves(ann, room)
    assert fetch(server, link).text == before
    assert "Annabel" not in before
    assert room["id"] not in before


def test_a_private_room_looks_like_one_that_does_not_exist(server):
    private, missing = server.guest().create("festival", visibility="private")["id"], "0" * 24
    one, other = fetch(server, f"/rooms/{private}"), fetch(server, f"/rooms/{missing}")
    assert (one.status_code, one.text.replace(private, missing)) == (other.status_code, other.text)


def test_addresses_follow_the_public_url(start_server):
    tags = Tags(fetch(start_server(TOADSTOOL_PUBLIC_URL="https://play.example"), "/lobby").text).found
    assert tags["url"] == "https://play.example/lobby"
    assert tags["image"].startswith("https://play.example/static/")


def test_a_teams_link_tells_of_the_game_that_it_leads_to(server):
    ann = server.guest()
    first = ann.create("festival", visibility="unlisted")
    before = unfurl(server, f"/rooms/{first['id']}")["title"]
    ann.play(first, {"type": "close"})
    feast = ann.post(f"rooms/{first['id']}/rematch", {"options": {"preset": "feast"}}).json()
    titles = [unfurl(server, f"/rooms/{path}")["title"] for path in (first["id"], feast["id"])]
    assert titles[0] == titles[1] != before
    assert unfurl(server, f"/rooms/{first['id']}/replay")["title"] != titles[0]
