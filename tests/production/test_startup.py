import re

import psycopg
import pytest
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from tests.support.bot import Bot, ok
from tests.support.cluster import start_together
from tests.support.server import ROOT
from tests.support.services import free_port
from toadstool_config import environment


@pytest.mark.parametrize("engine", ["sqlite", "postgresql"])
def test_servers_that_start_together_migrate_and_load_content_once(request, new_server, tmp_path, engine):
    url = request.getfixturevalue("cluster").postgres.new_database() if engine == "postgresql" else ""
    servers = start_together([new_server(folder=tmp_path, DATABASE_URL=url) for _ in range(3)])

    host = servers[0].guest()
    room = host.create("festival")
    assert len(room["state"]["guests"]) == 4
    for seq, server in enumerate(servers, start=1):
        assert Bot(url=server.url, token=host.token).play(room, {"type": "forage"})["event"]["seq"] == seq
        assert "WARNING" not in server.output
        assert "Traceback" not in server.output
    assert ok(host.get("spilled/cards"))


@pytest.mark.parametrize("engine", ["sqlite", "postgresql"])
def test_a_server_that_waits_for_the_start_up_lock_says_so_and_gives_up(request, new_server, engine):
    url = request.getfixturevalue("cluster").postgres.url if engine == "postgresql" else ""
    server = new_server(DATABASE_URL=url, TOADSTOOL_STARTUP_WAIT="1")
    with psycopg.connect(url) if url else FileLock(server.data_dir / "startup.lock") as holder:
        if url:
            holder.execute("SELECT pg_advisory_xact_lock(%s)", [int.from_bytes(b"toadstl")])
        result = server.manage("serve", "--port", "0", check=False)

    waiting, giving_up = result.stderr.splitlines()
    assert result.returncode == 1
    assert "start-up lock" in waiting
    assert "Gave up after 1 s" in giving_up


def test_postgresql_is_told_to_notice_a_host_that_vanishes(cluster, new_server):
    script = (
        "from django.db.transaction import atomic; from toadstool_games.rooms.system.database import query\n"
        "with atomic(): print(query('SHOW tcp_keepalives_idle'))"
    )
    assert new_server(**cluster.env).manage("shell", "-v0", "-c", script).stdout.strip() == "[('10',)]"


def test_an_unreachable_database_is_named_without_its_password(new_server):
    server = new_server(DATABASE_URL=f"postgresql://toadstool:hunter2@127.0.0.1:{free_port()}/toadstool")
    result = server.manage("serve", "--port", "0", check=False)

    assert result.returncode == 1
    assert "Connection refused" in result.stderr
    assert "hunter2" not in result.stderr
    assert "Traceback" not in result.stderr


def test_a_database_url_may_name_several_hosts(cluster, new_server):
    url = cluster.postgres.new_database().replace("@", f"@127.0.0.1:{free_port()},")  # the first is down
    host = new_server(DATABASE_URL=url).start().guest()
    assert host.play(host.create("festival"), {"type": "forage"})["event"]["seq"] == 1


def test_several_hosts_are_read_as_libpq_reads_them(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgresql://ada:a,b@one,[::1]:5433/games?sslmode=require")
    found = environment.database()
    assert (found["HOST"], found["PORT"], found["PASSWORD"]) == ("one,::1", "5432,5433", "a,b")
    assert (found["OPTIONS"]["target_session_attrs"], found["OPTIONS"]["sslmode"]) == (
        "read-write",
        "require",
    )


def test_a_damaged_sqlite_file_is_named_and_left_alone(new_server):
    server = new_server()
    file = server.data_dir / "toadstool.sqlite3"
    file.write_text("not a database" * 100)
    result = server.manage("serve", "--port", "0", check=False)

    assert result.returncode == 1
    assert f"{file}: file is not a database" in result.stderr
    assert file.read_text() == "not a database" * 100


@pytest.mark.parametrize(
    ("name", "value", "complaint"),
    [
        ("DATABASE_URL", "mysql://localhost/toadstool", "must start with postgresql://"),
        ("DATABASE_URL", "postgresql://ada:hunter2/x@localhost/toadstool", "write / as %2F"),
        ("DATABASE_URL", "postgresql://[::1/toadstool", "bad host or port"),
        ("DATABASE_URL", "postgresql://ada:hunter2@localhost", "name of a database"),
        ("TOADSTOOL_DATABASE_CONNECTIONS", "3", "4 or more"),
        ("TOADSTOOL_DATABASE_CONNECTIONS", "many", "whole number"),
    ],
)
def test_a_bad_database_setting_is_explained(monkeypatch, name, value, complaint):
    monkeypatch.setenv("DATABASE_URL", "postgresql://localhost/toadstool")
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=f"{name} .*{complaint}") as error:
        environment.database()
    assert "hunter2" not in str(error.value)


@pytest.mark.parametrize(
    "given", ["https://games.example.com/", "https://Games.Example.com", " https://games.example.com:443"]
)
def test_the_public_url_is_read_as_a_browser_would_send_it(monkeypatch, given):
    monkeypatch.setenv("TOADSTOOL_PUBLIC_URL", given)
    assert environment.origin("TOADSTOOL_PUBLIC_URL") == "https://games.example.com"


@pytest.mark.parametrize("given", ["games.example.com", "https://", "https://example.com/games"])
def test_a_public_url_that_is_not_a_whole_site_is_refused(monkeypatch, given):
    monkeypatch.setenv("TOADSTOOL_PUBLIC_URL", given)
    with pytest.raises(ImproperlyConfigured, match="TOADSTOOL_PUBLIC_URL must"):
        environment.origin("TOADSTOOL_PUBLIC_URL")


def test_the_manual_lists_every_setting_and_metric():
    manual = (ROOT / "docs/operations.md").read_text()
    files = [*(ROOT / "config").glob("*.py"), ROOT / "games/rooms/system/metrics.py"]
    names = re.findall(
        r'"(TOADSTOOL_\w+|\w+_URL|toadstool_(?!frontend)\w+)"', "".join(f.read_text() for f in files)
    )

    assert len(names) > 15
    assert [name for name in names if f"`{name}" not in manual] == []
