"""Two workers behind PgBouncer, on a database whose defaults are all wrong for them."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.support.bot import Bot, ok
from tests.support.cluster import start_together, unstarted
from tests.support.services import PgBouncer, require

FORAGE = {"type": "forage"}


@pytest.fixture(scope="module")
def workers(cluster, tmp_path_factory):
    require("pgbouncer")
    direct = cluster.postgres.new_database()
    with psycopg.connect(direct) as owner, PgBouncer(cluster.postgres) as bouncer:
        for default in ("default_transaction_isolation = 'repeatable read'", "synchronous_commit = off"):
            owner.execute(f"ALTER DATABASE {owner.info.dbname} SET {default}")
        owner.commit()
        url = bouncer.route(direct)
        servers = [unstarted(tmp_path_factory.mktemp("pooled"), DATABASE_URL=url) for _ in range(2)]
        try:
            yield start_together(servers)
            assert not any("Traceback" in server.output for server in servers)
        finally:
            for server in servers:
                server.close()


def test_racing_moves_and_chat_all_land(workers):
    host = workers[0].guest()
    room = host.create("festival")
    clients = [Bot(url=worker.url, token=host.token) for worker in workers] * 10
    with ThreadPoolExecutor(12) as threads:
        moves = [threads.submit(client.play, room, FORAGE) for client in clients]
        chat = [threads.submit(each.post, f"rooms/{room['id']}/chat", {"text": "Hi"}) for each in clients]
    assert sorted(move.result()["event"]["seq"] for move in moves) == list(range(1, 21))
    assert {each.result().status_code for each in chat} == {201}


def test_racing_joins_to_a_gathering_all_land(workers):
    gathering = ok(workers[0].guest().post("gatherings", {}))
    guests = [worker.guest() for worker in workers * 6]
    with ThreadPoolExecutor(12) as threads:
        replies = threads.map(lambda each: each.post("gatherings/join", {"code": gathering["code"]}), guests)
    assert {reply.status_code for reply in replies} == {200}


def test_a_write_outside_a_transaction_has_the_same_terms_and_no_session_keeps_them(workers):
    url = workers[0].env["DATABASE_URL"]
    terms = "current_setting('transaction_isolation') || ' ' || current_setting('synchronous_commit')"
    script = (
        "from toadstool_games.rooms.models import Player\n"
        "from toadstool_games.rooms.system.database import query\n"
        "assert any([player.id for player in Player.objects.iterator(chunk_size=1)])\n"
        f'print(query("UPDATE rooms_player SET name = name RETURNING {terms}")[0][0])'
    )
    host = workers[0].guest()
    host.play(host.create("festival"), FORAGE)
    assert workers[0].manage("shell", "-v0", "-c", script).stdout.strip() == "read committed on"

    left_behind = """SELECT name FROM pg_settings WHERE source = 'session'
        AND name NOT IN ('TimeZone', 'client_encoding') -- which PgBouncer resets for each client
        AND (name, setting) <> ('transaction_isolation', 'repeatable read')
        UNION SELECT name FROM pg_prepared_statements UNION SELECT name FROM pg_cursors"""
    with psycopg.connect(url, autocommit=True, prepare_threshold=None) as neighbour:
        assert [row for _ in range(8) for row in neighbour.execute(left_behind)] == []


def test_a_backup_is_taken_and_restored_through_it(workers, cluster, tmp_path):
    host = workers[0].guest()
    room = host.create("festival")
    pooled, _, _ = workers[0].env["DATABASE_URL"].rpartition("/")
    direct = cluster.postgres.new_database()
    workers[0].manage("backup", tmp_path / "backup.gz")
    workers[0].manage("restore", tmp_path / "backup.gz", DATABASE_URL=f"{pooled}/{direct.rpartition('/')[2]}")
    with psycopg.connect(direct) as restored:
        assert restored.execute("SELECT 1 FROM rooms_room WHERE id = %s", [room["id"]]).fetchall()
