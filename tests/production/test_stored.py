"""What users stored with each release still opens. The files in tests/golden are never regenerated."""

import json
from pathlib import Path

import pytest
from django.core.management import call_command

from tests.spilled.support import Author, saved
from tests.support.bot import Bot, ok
from tests.support.logs import as_recorded
from toadstool_games.spilled.models import AuthoredPuzzle, Pack

each_release = pytest.mark.parametrize(
    "stored", sorted((Path(__file__).parents[1] / "golden").glob("stored-*")), ids=lambda path: path.name
)


@each_release
@pytest.mark.parametrize("vendor", ["sqlite", "postgresql"])
def test_a_database_is_migrated_and_its_games_go_on(request, new_server, stored, vendor):
    url = request.getfixturevalue("cluster").postgres.new_database() if vendor == "postgresql" else ""
    server = new_server(DATABASE_URL=url)
    assert "Every hash is intact." in server.manage("restore", str(stored / "backup.gz")).stdout
    recorded = json.loads((stored / "replies.json").read_text())

    ann = Bot(url=server.start().url, token=recorded["token"])
    replies = {path: ok(ann.get(path)) for path in recorded["replies"]}
    assert as_recorded(replies, recorded["replies"]) == recorded["replies"]

    for room, action in recorded["next_actions"].items():
        ann.play(room, action)
        assert ok(ann.get(f"rooms/{room}/audit"))["sound"]
    assert ann.create("spilled", {"authored": "picnic"})["state"]["cards"]["critters"]["newt"]["baskets"] == 2
    assert ann.create("festival", {"preset": "classic"})["state"]["table"]["mushrooms"] == 5


@each_release
def test_exported_content_is_imported_whole(staff, stored):
    author = Author(staff)
    pack, puzzles = (json.loads((stored / name).read_text()) for name in ("pack.json", "puzzles.json"))
    saved(author.upload("pack", pack, publish="on"))
    saved(author.upload("authoredpuzzle", puzzles))

    assert as_recorded(author.export(Pack.objects.get(key="pond")), pack) == pack
    assert as_recorded(author.export(AuthoredPuzzle.objects.get(slug="picnic")), puzzles) == puzzles


def test_every_change_to_a_model_has_its_migration(database, capsys):
    call_command("makemigrations", dry_run=True)
    assert capsys.readouterr().out == "No changes detected\n"
