"""A site with a name of its own, whose only game is one that release 0.2's `startgame` wrote."""

import re
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tests.gatherings.support import Party
from tests.support.bot import Bot, ok, refusal
from tests.support.releases import unpack_acorns
from tests.support.server import Server
from toadstool_games.rooms import registry

NAME = "Ann & Bo's <games>"
ESCAPED = "Ann &amp; Bo&#x27;s &lt;games&gt;"
OURS = re.compile(r"spilled|festival|feast|critter|\bHands\b", re.IGNORECASE)


@pytest.fixture(scope="module")
def acorns(tmp_path_factory):
    return unpack_acorns(tmp_path_factory.mktemp("package"))


@pytest.fixture(scope="module")
def site(acorns, new_data_dir):
    """It offered every game at first, and Ann played the Festival with Bob."""
    server = Server(new_data_dir(), PYTHONPATH=str(acorns))
    try:
        server.start()
        ann, bob, login = server.guest("Ann"), server.guest("Bob"), server.create_admin()
        room = ann.create("festival")
        bob.join(room)
        ann.play(room, {"type": "forage"})
        ok(ann.post(f"rooms/{room['id']}/reports", {"seat": 1}))
        log = ann.export(room)
        server.kill()
        server.env |= {"TOADSTOOL_GAMES": "acorns", "TOADSTOOL_SITE_NAME": NAME}
        server.start()
        ann, bob = (Bot(url=server.url, token=each.token) for each in (ann, bob))
        yield SimpleNamespace(server=server, ann=ann, bob=bob, room=room, log=log, login=login)
        assert "Traceback" not in server.output, server.output
    finally:
        server.close()


def play_out(room, players):
    """`players` are by seat."""
    state = players[0].state(room)
    while state["status"] == "playing":
        action = {"type": "go_home"} if any(state["leaves"]) else {"type": "lift", "leaf": 0}
        state = players[state["picker"]].play(room, action)["state"]


def submit(browser, url, **fields):
    browser.get(url)
    return browser.http.post(url, data={"csrfmiddlewaretoken": browser.http.cookies["csrftoken"], **fields})


def staff_of(site):
    browser, (username, password) = site.server.stranger(), site.login
    assert submit(
        browser, f"{site.server.url}/admin/login/", username=username, password=password
    ).is_redirect
    return browser


def test_the_package_passes_its_own_tests(acorns):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:django", "-p", "no:playwright"]
    result = subprocess.run(command, cwd=acorns, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_a_whole_evening(site):
    cy, di = site.server.guest("Cy"), site.server.guest("Di")
    [game] = ok(cy.get("games"))["results"]
    assert "function mount" in cy.get(site.server.url + game["variants"][0]["board"]).text
    first = cy.create("acorns", {"goal": 1})
    di.join(first)
    ok(di.post(f"rooms/{first['id']}/chat", {"text": "Hello"}))
    play_out(first, [cy, di])
    second = ok(di.post(f"rooms/{first['id']}/rematch"))
    assert (second["variant"], second["state"]["goal"]) == ("acorns", 1)
    play_out(second, [cy, di])
    assert refusal(cy.post(f"rooms/{second['id']}/rematch", {"game": "spilled"})) == (400, "unknown_game")
    third = ok(cy.post(f"rooms/{second['id']}/rematch", {"options": {"goal": 2}}))
    play_out(third, [cy, di])
    assert ok(di.get(f"teams/{first['team']}"))["games"] == len(ok(di.get("me/rooms"))["results"]) == 3
    assert ok(cy.get(f"rooms/{third['id']}/audit"))["sound"]
    assert f"<title>{ESCAPED} replay</title>" in cy.get(f"rooms/{third['id']}/replay.html").text


def test_a_gathering(site):
    friday = Party(site.server.guest, "Cy", "Di")
    assert refusal(friday.post("rounds", {"game": "festival"})) == (400, "unknown_game")
    friday.start("acorns", options={"goal": 1})
    for player in friday.players:
        play_out(friday.room(player), [player])
    won = friday.players[0].state(friday.room(friday.players[0]))["status"] == "won"
    assert friday.points() == dict.fromkeys(["Cy", "Di"], 1000 * won)  # every table rolls the same dice
    assert friday.audited()["tables"] == 2


def test_nothing_of_a_switched_off_game_opens(site):
    ann, url, at = site.ann, site.server.url, f"rooms/{site.room['id']}"
    assert refusal(ann.post("rooms", {"game": "festival"})) == (400, "unknown_game")
    replies = [ann.get(at), ann.get(f"{at}/reel"), ann.act(site.room, {"type": "forage"})]
    assert [refusal(reply) for reply in replies] == [(409, "not_installed")] * 3
    staff = staff_of(site)
    for path in "api/v1/festival/presets", "api/v1/spilled/daily", "daily", "admin/festival/preset/":
        assert staff.get(f"{url}/{path}").status_code == 404, path


def test_nothing_mentions_a_switched_off_game(site):
    url, room, staff = site.server.url, site.room, staff_of(site)
    pages = ["", "lobby", f"rooms/{room['id']}", "join", "api/v1/docs"]
    shown = {page: site.ann.get(f"{url}/{page}").raise_for_status().text for page in pages}
    assert [page for page, text in shown.items() if ESCAPED not in text or "Toadstool" in text] == []
    assert ok(site.ann.get(f"{url}/manifest.webmanifest"))["name"] == NAME
    for route in "games", "rooms", "me/rooms", f"teams/{room['team']}/rooms", "schema":
        shown[route] = site.ann.get(route).raise_for_status().text

    index = shown["admin"] = staff.get(f"{url}/admin/").text
    assert ESCAPED in index
    for path in set(re.findall(r'href="(/admin/\w+/\w+/)"', index)):
        shown[path] = staff.get(url + path).raise_for_status().text
        for form in re.findall(rf'href="({path}[^/"]+/change/)', shown[path])[-2:]:
            shown[form] = staff.get(url + form).raise_for_status().text
    assert any(re.fullmatch(r"/admin/auth/group/\d+/change/", page) for page in shown)
    # One of Acorns' own facts has a field called "spilled".
    mentions = {page: OURS.findall(text.replace("&quot;spilled&quot;:", "")) for page, text in shown.items()}
    assert {page: found for page, found in mentions.items() if found} == {}


def test_a_switched_off_game_loses_nothing(site, tmp_path):
    server, ann, room = site.server, site.ann, site.room
    staff = staff_of(site)
    authors = re.search(r'href="([^"]+)">Authors<', staff.get(f"{server.url}/admin/auth/group/").text)[1]
    assert submit(staff, server.url + authors, name="Authors").is_redirect
    acorns = ok(ann.post(f"rooms/{room['id']}/rematch", {"game": "acorns"}))
    assert [each["name"] for each in acorns["players"]] == ["Ann", "Bob"]

    (tmp_path / "log.jsonl").write_bytes(site.log)
    assert server.manage("verify", str(tmp_path / "log.jsonl")).stdout.startswith("Sound")
    assert re.search(r"Rebuilt (\d+) of \1 rooms", server.manage("rebuild").stdout)
    server.manage("recheck")
    server.manage("backup", str(tmp_path / "backup.gz"))

    copy = Server(tmp_path / "copy", PYTHONPATH=server.env["PYTHONPATH"])
    try:
        copy.manage("restore", str(tmp_path / "backup.gz"), TOADSTOOL_GAMES="acorns")
        site = SimpleNamespace(server=copy.start(), login=site.login)
        ann = Bot(url=copy.url, token=ann.token)
        assert (ann.room(room)["variant"], ann.room(room)["seq"]) == ("sandbox", 2)
        assert {each["game"] for each in ok(ann.get("me/rooms"))["results"]} == {"festival", "acorns"}
        assert re.search(r"selected>Mushroom Festival", staff_of(site).get(copy.url + authors).text)
    finally:
        copy.close()


def test_the_setting_gives_the_order(settings, stranger):
    settings.OFFERED_GAMES = ["pockets", "festival", "dip"]
    assert [game["name"] for game in ok(stranger.get("games"))["results"]] == settings.OFFERED_GAMES


def test_an_account_that_played_a_switched_off_game_can_be_erased(settings, guest):
    ann, bob = guest("Ann"), guest("Bob")
    room = ann.create("festival")
    bob.join(room)
    settings.OFFERED_GAMES = ["dip"]
    assert registry.is_switched_off("festival")
    assert ann.delete("account").is_success
    settings.OFFERED_GAMES = []
    assert [each["name"] for each in bob.room(room)["players"]] == ["Former player", "Bob"]


def test_an_unknown_name_stops_the_server(tmp_path):
    server = Server(tmp_path, TOADSTOOL_GAMES="festival, acorn")
    try:
        result = server.manage("serve", "--port", "0", check=False)
    finally:
        server.close()
    complaint = "toadstool: TOADSTOOL_GAMES names 'acorn', but the installed games are: spilled, festival.\n"
    assert (result.returncode, result.stderr) == (1, complaint)
