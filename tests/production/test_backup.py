import gzip
import io
import json
import os
import random
import signal
import sqlite3
import stat
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from textwrap import dedent
from types import SimpleNamespace

import psycopg
import pytest

from tests.support.bot import Bot, ok
from tests.support.cluster import unstarted
from tests.support.releases import V0_2
from tests.support.server import patched
from toadstool_config.backup import archive, whole_file

FORAGE = {"type": "forage"}
RELEASED = Path(__file__).parents[1] / "golden/stored-1/backup.gz"
AWKWARD_NAME = "Zoë\u2028🍄 '\"\\%s"


def rows_in(file):
    """Each table's rows, whatever order the database gave them, or their JSON keys, in."""
    tables = {}
    for line in map(json.loads, gzip.decompress(file.read_bytes()).split(b"\n")[1:-2]):
        if isinstance(line, dict):
            columns = line["columns"]
            rows = tables[line["table"]] = set()
        else:
            rows.add(json.dumps(dict(zip(columns, line, strict=True)), sort_keys=True))
    return tables


def back_up_during_play(server, bot, file):
    """Returns the room, and the last event that was acknowledged before the backup began."""
    room, done = bot.create("festival"), threading.Event()
    before = bot.play(room, FORAGE)["event"]

    def play():
        while not done.wait(0.01):
            bot.play(room, FORAGE)

    with ThreadPoolExecutor() as threads:
        playing = threads.submit(play)
        try:
            server.manage("backup", str(file))
        finally:
            done.set()
        playing.result()
    return room, before


def assert_one_moment(file):
    """Listings are written with their events, so they differ only if they were read at another time."""
    tables = {name: [json.loads(row) for row in rows] for name, rows in rows_in(file).items()}
    last_seqs = {}
    for event in tables["rooms_event"]:
        last_seqs[event["room_id"]] = max(event["seq"], last_seqs.get(event["room_id"], 0))
    assert {listing["room_id"]: listing["seq"] for listing in tables["rooms_listing"]} == last_seqs


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A backup of a SQLite server, taken while it was being played on."""
    folder = tmp_path_factory.mktemp("original")
    with closing(unstarted(folder)) as server:
        host = server.start().guest(AWKWARD_NAME)
        spilled = host.create("spilled", {"difficulty": "easy"}, "private")
        host.play(spilled, {"type": "play", "turn": 0, "critter": 0, "area": 0})
        festival = host.create("festival")
        host.play(festival, {"type": "invite", "name": AWKWARD_NAME}, "invite")
        ok(host.post(f"rooms/{festival['id']}/chat", {"text": AWKWARD_NAME}))
        file = folder / "backup.gz"
        busy, acknowledged = back_up_during_play(server, host, file)
        rooms = [host.room(room) for room in (spilled, festival)]
        logs = [host.export(room) for room in rooms]
        receipt = ok(host.get(f"rooms/{spilled['id']}/receipt"))
    return SimpleNamespace(
        file=file,
        token=host.token,
        rooms=rooms,
        logs=logs,
        busy=busy,
        acknowledged=acknowledged,
        receipt=receipt,
    )


def assert_carries_on(server, original):
    host = Bot(url=server.url, token=original.token)
    assert [host.room(room) for room in original.rooms] == original.rooms
    assert [host.export(room) for room in original.rooms] == original.logs
    assert ok(host.get(f"rooms/{original.receipt['room']}/receipt")) == original.receipt
    assert host.log(original.busy)[1] == original.acknowledged
    festival = original.rooms[1]
    assert ok(host.get(f"rooms/{festival['id']}/chat"))["results"][0]["text"] == AWKWARD_NAME

    assert host.play(festival, {"type": "invite", "name": AWKWARD_NAME}, "invite")["event"]["seq"] == 1
    friend = server.guest()
    friend.join(festival)
    friend.play(festival, FORAGE)
    host.play(festival, {"type": "close"})
    verdict = ok(host.get(f"rooms/{festival['id']}/audit"))
    assert (verdict["sound"], verdict["draws"]) == (True, "checked")
    return host


def test_a_live_backup_is_of_one_moment_and_private(original):
    assert_one_moment(original.file)
    assert stat.S_IMODE(original.file.stat().st_mode) == 0o600


def test_sqlite_is_restored(original, new_server):
    server = new_server()
    assert "Every hash is intact." in server.manage("restore", str(original.file)).stdout
    assert_carries_on(server.start(), original)
    with closing(sqlite3.connect(server.data_dir / "toadstool.sqlite3")) as connection:  # noqa: SIM117
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            connection.execute("DELETE FROM rooms_event")


def test_sqlite_moves_to_postgresql_which_is_then_backed_up_and_restored(original, cluster, new_server):
    url = cluster.postgres.new_database()
    server = new_server(DATABASE_URL=url)
    moved, live, again = (server.data_dir / name for name in ("moved.gz", "live.gz", "again.gz"))
    assert "Every hash is intact." in server.manage("restore", str(original.file)).stdout
    server.manage("backup", str(moved))
    assert rows_in(moved) == rows_in(original.file)

    host = assert_carries_on(server.start(), original)
    back_up_during_play(server, host, live)
    assert_one_moment(live)
    server.kill()

    with live.open("rb") as source, again.open("wb") as target:
        restore = [*server.command, "restore", "--replace", "-"]
        subprocess.run(restore, env=server.env, stdin=source, check=True)
        subprocess.run([*server.command, "backup", "-"], env=server.env, stdout=target, check=True)
    assert rows_in(again) == rows_in(live)
    with psycopg.connect(url) as connection, pytest.raises(psycopg.IntegrityError, match="append-only"):
        connection.execute("DELETE FROM rooms_event")


def test_secret_deals_in_stock_are_not_restored_as_they_may_have_been_played_since(new_server):
    def shelves():
        with closing(sqlite3.connect(server.data_dir / "toadstool.sqlite3")) as connection:
            rows = connection.execute("SELECT shelf FROM spilled_stockedpuzzle")
            return {shelf.partition(":")[0] for (shelf,) in rows}

    server = new_server()
    fill = """
        from toadstool.server.commands import prepare_database
        from toadstool_games.spilled.content.catalog import Catalog
        from toadstool_games.spilled.dealing import daily, hands
        from toadstool_games.spilled.models import StockedPuzzle
        prepare_database()
        catalog = Catalog.load(drafts=False)
        for shelf in [*daily.shelves_of(catalog), *hands.shelves_of(catalog)]:
            StockedPuzzle.objects.create(shelf=shelf.name, seed="secret", file={}, winning_lines=0)
    """
    server.manage("shell", "-c", dedent(fill))
    assert shelves() == {"open", "daily", "hands-2", "hands-3", "hands-4"}
    server.manage("backup", str(backup := server.data_dir / "backup.gz"))
    server.env["TOADSTOOL_GAMES"] = "festival"  # a game that is switched off today may be on tomorrow
    server.manage("restore", "--replace", str(backup))
    assert shelves() == {"open"}


def edited(original, tmp_path, old, new, name="edited.gz"):
    content = gzip.decompress(original.file.read_bytes())
    assert old in content
    file = tmp_path / name
    file.write_bytes(gzip.compress(content.replace(old, new)))
    return file


def test_a_restore_that_fails_changes_nothing(original, new_server, tmp_path):
    server = new_server()
    server.manage("restore", str(original.file))
    cut = tmp_path / "cut.gz"
    cut.write_bytes(original.file.read_bytes()[:-4])
    newer = edited(original, tmp_path, b'["rooms","0001_initial"]', b'["rooms","9999_future"]')
    # Its checksum is the original's, and the damage leaves a line that can be read but not stored.
    rotten = edited(original, tmp_path, b'"table":"rooms_seat"', b'"table":"rooms_meat"', "rotten.gz")
    rotten.write_bytes(rotten.read_bytes()[:-8] + original.file.read_bytes()[-8:])
    for arguments, complaint in [
        (["--replace", rotten], "damaged: CRC check failed"),
        ([original.file], "Add --replace"),
        (["--replace", cut], "damaged"),
        (["--replace", newer], "lacks the migration rooms.9999_future"),
        (["--replace", __file__], "not a file made by"),
    ]:
        result = server.manage("restore", *map(str, arguments), check=False)
        assert result.returncode == 1
        assert complaint in result.stderr

    assert "already exists" in server.manage("backup", str(cut), check=False).stderr
    server.manage("backup", str(tmp_path / "after.gz"))
    assert rows_in(tmp_path / "after.gz") == rows_in(original.file)


def test_a_backup_that_is_cut_or_has_a_bit_flipped_is_never_misread(original):
    def contents(packed):
        header, body = archive.read(io.BytesIO(packed))
        return header, list(body)

    whole, rng = original.file.read_bytes(), random.Random(1)
    expected = contents(whole)
    for place in [*range(12), *rng.sample(range(len(whole)), 100), *range(len(whole) - 12, len(whole))]:
        with pytest.raises(archive.BackupError, match="damaged"):
            contents(whole[:place])
        flipped = bytearray(whole)
        flipped[place] ^= 1 << rng.randrange(8)
        with suppress(archive.BackupError):  # some bits, such as those of gzip's date, mean nothing
            assert contents(flipped) == expected


def signalled_at(function, number):
    """The command line, in a process that sends itself a signal when it comes to `function`."""
    module = function.rpartition(".")[0]
    return patched(f"import signal, {module}; {function} = lambda *_: signal.raise_signal({number:d})")


@pytest.mark.parametrize("vendor", ["sqlite", "postgresql"])
def test_a_restore_that_is_killed_at_its_last_step_leaves_the_old_data(request, original, new_server, vendor):
    url = request.getfixturevalue("cluster").postgres.new_database() if vendor == "postgresql" else ""
    server = new_server(DATABASE_URL=url)
    server.manage("restore", str(original.file))
    dying = new_server(
        folder=server.data_dir,
        command=signalled_at("toadstool_games.rooms.logs.signing.keep", signal.SIGKILL),
        DATABASE_URL=url,
    )
    assert dying.manage("restore", "--replace", str(RELEASED), check=False).returncode == -signal.SIGKILL

    server.manage("backup", "after.gz")
    assert rows_in(server.data_dir / "after.gz") == rows_in(original.file)


def test_a_backup_that_is_stopped_leaves_no_file(new_server, tmp_path):
    server = new_server(command=signalled_at("toadstool_config.backup.saving.save", signal.SIGTERM))
    (folder := tmp_path / "backups").mkdir()
    assert "was stopped" in server.manage("backup", str(folder / "new.gz"), check=False).stderr
    assert list(folder.iterdir()) == []


@pytest.mark.skipif(not hasattr(os, "O_TMPFILE"), reason="Only Linux has nameless files.")
def test_a_backup_that_is_killed_leaves_no_file(new_server, tmp_path):
    server = new_server(command=signalled_at("os.fsync", signal.SIGKILL))
    V0_2.unpack_database(server.data_dir)
    (folder := tmp_path / "backups").mkdir()
    assert server.manage("backup", str(folder / "new.gz"), check=False).returncode == -signal.SIGKILL
    assert list(folder.iterdir()) == []


def test_without_nameless_files_a_draft_is_in_plain_sight_until_it_is_whole(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    with suppress(KeyboardInterrupt), whole_file.create(tmp_path / "stopped.gz"):
        raise KeyboardInterrupt
    with whole_file.create(tmp_path / "new.gz") as file:
        file.write(b"all of it")
        assert [path.name for path in tmp_path.iterdir()] == [f"new.gz.{os.getpid()}.partial"]
    [made] = tmp_path.iterdir()
    assert (made.name, made.read_bytes(), stat.S_IMODE(made.stat().st_mode)) == (
        "new.gz",
        b"all of it",
        0o600,
    )


def test_the_tables_of_an_uninstalled_game_are_left_out_only_on_purpose(new_server, tmp_path):
    server, file = new_server(), tmp_path / "backup.gz"
    V0_2.unpack_database(server.data_dir)
    with closing(sqlite3.connect(server.data_dir / "toadstool.sqlite3")) as connection, connection:
        connection.execute("CREATE TABLE chess_opening (name TEXT)")
        connection.execute(
            "INSERT INTO django_migrations VALUES (NULL, 'chess', '0001_initial', '2026-01-01')"
        )

    for arguments in ([file], ["-"], [file, "--without", "chest"]):
        refused = server.manage("backup", *arguments, check=False)
        assert (refused.returncode, refused.stdout, file.exists()) == (1, "", False)
        assert "add --without chess" in refused.stderr
    server.manage("backup", file, "--without", "chess", "--without", "festival")
    assert rows_in(file) == rows_in(V0_2.backup)


def test_a_log_that_was_altered_is_restored_and_reported(original, new_server, tmp_path):
    altered = edited(original, tmp_path, rb"\"id\":\"invite\"", rb"\"id\":\"altered\"")
    result = new_server().manage("restore", str(altered), check=False)

    assert result.returncode == 1
    assert result.stdout.startswith("Restored.")
    assert result.stderr.strip().endswith(f"damaged: {original.rooms[1]['id']}")


def test_a_backup_of_an_older_schema_is_migrated(original, new_server, tmp_path):
    server, old, new = new_server(), tmp_path / "old.gz", tmp_path / "new.gz"
    server.manage("restore", str(original.file))
    server.manage("migrate", "sessions", "zero")
    server.manage("backup", str(old))
    assert "django_session" not in rows_in(old)

    server.manage("restore", "--replace", str(old))
    server.manage("backup", str(new))
    assert rows_in(new) == rows_in(original.file)
