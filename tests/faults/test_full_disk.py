"""The disk is a small file system that really fills, or else a limit on the size of the server's files."""

import errno
import resource
import subprocess
from contextlib import closing, contextmanager
from itertools import count

import pytest

from tests.support.bot import ok, refusal
from tests.support.cluster import readiness, unstarted
from tests.support.server import eventually, patched
from tests.support.services import Postgres, require

FORAGE = {"type": "forage"}


@contextmanager
def small_disk(folder, megabytes):
    folder.mkdir(exist_ok=True)
    mount = ["mount", "-t", "tmpfs", "-o", f"size={megabytes}m", "tmpfs", folder]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("Mounting a small tmpfs needs root on Linux.")
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def filled(disk):
    ballast = disk / "ballast"
    with ballast.open("wb", buffering=0) as file, pytest.raises(OSError, match=rf"Errno {errno.ENOSPC}"):  # noqa: PT012
        while True:
            file.write(bytes(2**20))
    try:
        yield
    finally:
        ballast.unlink()


@contextmanager
def file_size_limit(server):
    before = resource.prlimit(server.worker.pid, resource.RLIMIT_FSIZE)
    size = (server.data_dir / "toadstool.sqlite3-wal").stat().st_size
    resource.prlimit(server.worker.pid, resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.prlimit(server.worker.pid, resource.RLIMIT_FSIZE, before)


def play_through(server, shortage):
    host = server.guest()
    room, gathering = host.create("festival"), ok(host.post("gatherings"))
    acknowledged = [host.play(room, FORAGE, "first")["event"]["id"]]
    with host.socket(room) as socket:
        socket.next("room")
        with shortage:
            # A database fills the room that its files already have before it asks for more.
            for number in count():
                assert number < 2000, "The disk never filled."
                reply = host.act(room, FORAGE, str(number))
                if not reply.is_success:
                    break
                acknowledged.append(str(number))
            assert refusal(reply) == (503, "unavailable")
            for more in count(number + 1):
                answer = socket.act(FORAGE, str(more))
                if answer["type"] == "refused":
                    break
                acknowledged.append(str(more))
            assert answer["code"] == "unavailable"
            assert [event["id"] for event in host.log(room)[1:]] == acknowledged
            assert ok(host.get(f"gatherings/{gathering['id']}"))["round"] == 0

        for refused in (str(number), str(more)):
            eventually(lambda refused=refused: host.act(room, FORAGE, refused).is_success)
            acknowledged.append(refused)
        assert [socket.next("event")["event"]["id"] for _ in acknowledged[1:]] == acknowledged[1:]

    assert readiness(server).is_success
    server.kill()
    server.start()
    assert [event["id"] for event in host.log(room)[1:]] == acknowledged
    assert host.get(f"rooms/{room['id']}/audit").json()["sound"]


def test_sqlite_on_a_full_disk(tmp_path):
    # So that each look at a gathering tries to note who is there.
    command = patched("from toadstool_games.gatherings.reading import snapshot; snapshot.SEEN_EVERY = 0")
    with small_disk(tmp_path / "disk", 16) as disk, closing(unstarted(disk, command=command)) as server:
        play_through(server.start(), filled(disk))


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Needs Linux's prlimit.")
def test_sqlite_when_its_files_may_not_grow(tmp_path):
    with closing(unstarted(tmp_path)) as server:
        play_through(server.start(), file_size_limit(server))


def test_postgresql_on_a_full_disk(tmp_path):
    require("initdb")
    postgres = Postgres()
    with (
        closing(postgres),
        small_disk(postgres.folder, 96) as disk,
        postgres,
        closing(unstarted(tmp_path, DATABASE_URL=postgres.url)) as server,
    ):
        play_through(server.start(), filled(disk))


def test_a_backup_to_a_full_disk_fails_clearly_and_leaves_nothing(server, tmp_path):
    with small_disk(tmp_path / "disk", 1) as disk:
        with filled(disk), (disk / "piped.gz").open("wb") as piped:
            named = server.manage("backup", str(disk / "named.gz"), check=False)
            command = [*server.command, "backup", "-"]
            to_pipe = subprocess.run(command, env=server.env, stdout=piped, stderr=subprocess.PIPE, text=True)
        for result in named, to_pipe:
            assert result.returncode == 1
            assert result.stderr.endswith("No space left on device. No backup was made.\n")
        assert [path.name for path in disk.iterdir()] == ["piped.gz"]
