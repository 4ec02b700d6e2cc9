"""The databases and backups that earlier releases made, opened by this one."""

import csv
import json

import pytest

from tests.gatherings.support import unpacked
from tests.spilled.support import dealt, play
from tests.support.bot import Bot, ok, refusal
from tests.support.logs import as_recorded
from tests.support.releases import V0_1, V0_2, browser_of
from tests.support.server import eventually

CAST = V0_1.cast
FIRST = V0_1.rooms["private game lost by Ann, Bob and Dan"]
NEXT = V0_1.rooms["their next game, from which Dan was removed"]

# By difficulty: played, won and clean.
RECORDS = {
    "Ann": {"easy": (1, 1, 1), "medium": (1, 1, 1), "expert": (1, 0, 0)},
    "Bob": {"easy": (1, 1, 1), "expert": (1, 0, 0)},
    "Cat": {},
    "Dan": {"hard": (1, 0, 0), "expert": (1, 0, 0)},
    "Eve": {"easy": (2, 2, 1), "medium": (1, 1, 0)},
}
# Leaves PostgreSQL as the release would have, for `serve` to upgrade.
LOAD_UNMIGRATED = """
from toadstool_config.backup import restoring
restoring._migrate_onwards = lambda: None
restoring.signing.keep = lambda keys: None
restoring.restore(open({!r}, "rb"), replace=False)
"""


def record(bot):
    rows = ok(bot.get("spilled/record"))["results"]
    return {row["difficulty"]: (row["played"], row["won"], row["clean"]) for row in rows if row["played"]}


@pytest.fixture(params=["database", "backup on sqlite", "backup on postgresql", "database on postgresql"])
def upgrade(request, new_server):
    def start(release):
        on_postgresql = request.param.endswith("postgresql")
        url = request.getfixturevalue("cluster").postgres.new_database() if on_postgresql else ""
        server = new_server(DATABASE_URL=url)
        if request.param == "database":
            release.unpack_database(server.data_dir)
        elif request.param == "database on postgresql":
            server.manage("shell", "-c", LOAD_UNMIGRATED.format(str(release.backup)))
        else:
            server.manage("restore", str(release.backup))
        return server.start()

    return start


def test_an_upgrade_restores_hidden_wins_and_closes_old_ways_in(upgrade):
    upgraded = upgrade(V0_1)
    cast = {name: Bot(url=upgraded.url, token=token) for name, token in CAST["tokens"].items()}
    ann, dan = cast["Ann"], cast["Dan"]
    assert {name: record(cast[name]) for name in ("Ann", "Bob", "Cat", "Dan", "Eve")} == RECORDS
    assert ok(ann.get("spilled/record"))["streak"]["best"] == 1
    (played,) = ok(ann.get("spilled/daily/archive"))["played"]
    again = ann.create("spilled", {"daily": played["date"]})
    assert dealt(ann, again) == dealt(ann, CAST["rooms"]["daily won by Ann, who then left"])
    assert ok(ann.get(f"spilled/daily/crowd?date={played['date']}"))["mine"]["ending"] == "clean"
    assert ok(cast["Fay"].get("festival/record"))["won"] == 1

    browser = Bot(url=upgraded.url)
    browser.http.cookies.update(CAST["cookie"])
    assert [room["status"] for room in ok(browser.get("me/rooms"))["results"]] == ["playing"]
    browser = browser_of(upgraded)
    ok(browser.post("session/login", CAST["login"]))
    assert record(browser) == RECORDS["Ann"]

    for room in CAST["rooms"].values():
        reader = next(bot for bot in cast.values() if bot.get(f"rooms/{room['id']}").is_success)
        assert reader.room(room)["head"] == room["head"]
        assert ok(reader.get(f"rooms/{room['id']}/receipt"))["head"] == room["head"]

    newcomer = upgraded.guest()
    assert len(ok(ann.get("spilled/lessons"))["results"]) == 30
    assert refusal(newcomer.post(f"rooms/{FIRST['id']}/join", FIRST)) == (403, "bad_invite")
    assert "invite" not in dan.room(FIRST)
    assert refusal(dan.post(f"rooms/{FIRST['id']}/rematch")) == (403, "shut_out")
    assert ok(cast["Bob"].post(f"rooms/{FIRST['id']}/rematch"))["id"] == NEXT["id"]
    assert newcomer.join(ann.room(NEXT)) == 3


def test_restoring_a_backup_from_before_receipts_keeps_the_key(new_server):
    server = new_server().start()
    keys = ok(server.stranger().get("keys"))
    server.kill()
    server.manage("restore", "--replace", str(V0_1.backup))
    assert ok(server.start().stranger().get("keys")) == keys


def test_everything_that_0_2_stored_is_still_there_and_its_games_go_on(upgrade):
    server = upgrade(V0_2)
    cast = {name: V0_2.player(name, server) for name in V0_2.replies}
    check_rooms(cast)
    check_people(cast, server)
    check_team(cast, server)
    check_gatherings(cast)
    check_receipt_and_content(cast["Ann"])
    check_that_games_go_on(cast)
    assert "Traceback" not in server.output, server.output


def assert_as_before(cast, name, path, *fields):
    """The reply may have gained fields. With `fields`, only those are compared."""
    before, now = V0_2.replies[name][path]["body"], ok(cast[name].get(path))
    before = {field: before[field] for field in fields or before}
    assert as_recorded(now, before) == before, f"{name}: {path}"


def said(messages):
    return [message["text"] for message in messages["results"]]


def check_rooms(cast):
    for room in V0_2.rooms.values():
        name, path = room["reader"], f"rooms/{room['id']}"
        assert_as_before(cast, name, path, "head", "seq", "seat", "state")
        if room is not V0_2.rooms["hidden"]:  # which 0.2 called public
            assert_as_before(cast, name, path, "visibility")
        assert_as_before(cast, name, f"{path}/standing")
        # An earlier game of a team now shows what was said later too.
        before = said(V0_2.replies[name][f"{path}/chat"]["body"])
        assert said(ok(cast[name].get(f"{path}/chat")))[: len(before)] == before
        assert ok(cast[name].get(f"{path}/audit"))["sound"]


VARIANTS = {"spilled/1": "puzzle", "spilled/2": "hands", "festival/1": "sandbox", "festival/2": "feast"}


def check_people(cast, server):
    for name in ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Kim", "Lee"):
        assert_as_before(cast, name, "session")
        for listing in ok(cast[name].get("me/rooms"))["results"]:
            assert listing["variant"] == VARIANTS[listing["summary"].get("rules", f"{listing['game']}/1")]
        assert_as_before(cast, name, "spilled/record", "results")
        assert_as_before(cast, name, "festival/record", "festivals", "won", "lost", "feasts", "stars")
    assert ok(cast["Bob"].get("festival/record"))["meals"] == 4  # guests fed; 0.2 counted his table's 6 trips
    assert_as_before(cast, "Ann", "spilled/run")
    assert_as_before(cast, "Ann", "spilled/lessons", "next_lesson")
    assert refusal(cast["Jay"].post("rooms", {"game": "festival"})) == (403, "banned")
    assert refusal(server.stranger().get(f"rooms/{V0_2.rooms['hidden']['id']}")) == (404, "no_room")
    assert ok(browser_of(server).post("session/login", V0_2.cast["login"]))["player"]["name"] == "Ann"

    staff = browser_of(server)
    form = {**V0_2.cast["staff"], "csrfmiddlewaretoken": staff.http.cookies["csrftoken"]}
    assert staff.post(f"{server.url}/admin/login/", data=form).status_code == 302
    assert "a rude" in staff.get(f"{server.url}/admin/rooms/report/").text


def check_team(cast, server):
    """Cat hosted it and left, Eve was removed, Fay came late to its first game, and Gus walked in."""
    first, current = V0_2.rooms["team 1"], V0_2.rooms["team 3"]
    team = ok(cast["Dan"].get(f"teams/{cast['Dan'].room(first)['team']}"))
    assert (team["room"], team["host"]) == (current["id"], team["me"])
    assert [(each["name"], each["seat"] is None) for each in team["members"]] == [
        ("Dan", False),
        ("Gus", False),
        ("Fay", True),
    ]
    assert team["link"] == f"/rooms/{first['id']}#invite={current['invite']}"
    assert "invite" not in cast["Gus"].room(current)
    assert refusal(cast["Eve"].post(f"rooms/{first['id']}/rematch")) == (403, "shut_out")
    assert refusal(cast["Cat"].post(f"rooms/{first['id']}/rematch")) == (403, "no_seat")
    door = f"rooms/{first['id']}/join"
    assert refusal(cast["Eve"].post(door, {"invite": V0_2.cast["renewed_invite"]})) == (403, "bad_invite")
    joined = ok(server.guest().post(door, {"invite": current["invite"]}))
    assert joined["room"] == current["id"]


def check_gatherings(cast):
    for key, gathering in V0_2.gatherings.items():
        host, path = gathering["host"], f"gatherings/{gathering['id']}"
        assert_as_before(cast, host, path, "status", "round", "standings")
        results = cast[host].get(f"{path}/results.csv").raise_for_status().content
        before = rows_of((V0_2.folder / f"{key}-results.csv").read_bytes())
        assert [row[: len(before[0])] for row in rows_of(results) if row[-1] != "removed"] == before
    for name, table in V0_2.gatherings["running"]["tables"].items():
        assert ok(cast[name].get(f"gatherings/{V0_2.gatherings['running']['id']}"))["room"] == table
    assert not cast["Yas"].get(f"gatherings/{V0_2.gatherings['class']['id']}").is_success

    archive = (V0_2.folder / "closed-archive.zip").read_bytes()
    closed = f"gatherings/{V0_2.gatherings['closed']['id']}"
    now = cast["Max"].get(f"{closed}/archive.zip").content
    assert unpacked(archive).items() <= unpacked(now).items()
    assert audited_points(cast["Max"], archive) == points(ok(cast["Max"].get(closed)))


def points(reply):
    return {row["member"]: row["points"] for row in reply["standings"]}


def audited_points(bot, archive):
    return points(ok(bot.post("gatherings/audits", content=archive)))


def rows_of(content):
    """Without the headings, which now name each round's game."""
    return list(csv.reader(content.decode("utf-8-sig").splitlines()))[1:]


def check_receipt_and_content(ann):
    receipt = json.loads((V0_2.folder / "receipt.json").read_text())
    assert ok(ann.get(f"rooms/{V0_2.rooms['solo won']['id']}/receipt"))["key"] == receipt["key"]
    assert ok(ann.post("receipts", receipt))["outcome"] == "good"
    assert_as_before({"Ann": ann}, "Ann", "spilled/cards", "packs")
    again = ann.create("spilled", {"daily": V0_2.cast["date"]})
    assert dealt(ann, again) == dealt(ann, V0_2.rooms["daily"])


def check_that_games_go_on(cast):
    bob, hands, feast = cast["Bob"], V0_2.rooms["hands running"], V0_2.rooms["feast running"]
    turn = play(bob, hands, bob.state(hands)["moves"][:1])["turn"]
    eventually(lambda: bob.state(hands)["turn"] > turn)
    state = bob.state(feast)
    bob.play(feast, state["choices"][0])
    eventually(lambda: bob.state(feast)["round"] > state["round"])

    running = f"gatherings/{V0_2.gatherings['running']['id']}"
    ok(cast["Quin"].post(f"{running}/rounds/2/end"))
    archive = cast["Quin"].get(f"{running}/archive.zip").content
    assert audited_points(cast["Quin"], archive) == points(ok(cast["Quin"].get(running)))
