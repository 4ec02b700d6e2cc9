"""The database and the backup that release b0c5eeb made, opened by this one."""

import gzip
import json
from pathlib import Path

import pytest

from tests.spilled.support import dealt
from tests.support.bot import Bot, ok, refusal

RELEASE = Path(__file__).parents[1] / "golden/release-b0c5eeb"
CAST = json.loads((RELEASE / "cast.json").read_text())
FIRST = CAST["rooms"]["private game lost by Ann, Bob and Dan"]
NEXT = CAST["rooms"]["their next game, from which Dan was removed"]

# By difficulty: played, won and clean.
RECORDS = {
    "Ann": {"easy": (1, 1, 1), "medium": (1, 1, 1), "expert": (1, 0, 0)},
    "Bob": {"easy": (1, 1, 1), "expert": (1, 0, 0)},
    "Cat": {},
    "Dan": {"hard": (1, 0, 0), "expert": (1, 0, 0)},
    "Eve": {"easy": (2, 2, 1), "medium": (1, 1, 0)},
}
# Leaves PostgreSQL as the release would have, for `serve` to upgrade.
LOAD_UNMIGRATED = f"""
from config.backup.restoring import restore
restore(open({str(RELEASE / "backup.gz")!r}, "rb"), replace=False)
"""


def record(bot):
    rows = ok(bot.get("spilled/record"))["results"]
    return {row["difficulty"]: (row["played"], row["won"], row["clean"]) for row in rows if row["played"]}


@pytest.fixture(params=["database", "backup on sqlite", "backup on postgresql", "database on postgresql"])
def upgraded(request, new_server):
    on_postgresql = request.param.endswith("postgresql")
    url = request.getfixturevalue("cluster").postgres.new_database() if on_postgresql else ""
    server = new_server(DATABASE_URL=url)
    if request.param == "database":
        server.data_dir.mkdir(exist_ok=True)
        stored = gzip.decompress((RELEASE / "toadstool.sqlite3.gz").read_bytes())
        (server.data_dir / "toadstool.sqlite3").write_bytes(stored)
    elif request.param == "database on postgresql":
        server.manage("shell", "-c", LOAD_UNMIGRATED)
    else:
        server.manage("restore", str(RELEASE / "backup.gz"))
    return server.start()


def test_an_upgrade_restores_hidden_wins_and_closes_old_ways_in(upgraded):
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
    browser = Bot(url=upgraded.url)
    browser.http.headers["X-CSRFToken"] = browser.get(f"{upgraded.url}/").cookies["csrftoken"]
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
    server.manage("restore", "--replace", str(RELEASE / "backup.gz"))
    assert ok(server.start().stranger().get("keys")) == keys
