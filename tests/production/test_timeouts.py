"""A database whose own timeouts are short. `transaction_timeout` needs PostgreSQL 17 or later."""

import psycopg
import pytest

FORAGE = {"type": "forage"}
SLOW_WORK = """
from django.db import transaction
from toadstool_games.rooms.system import startup
from toadstool_games.rooms.system.database import query

with startup.exclusive():
    query("SELECT pg_sleep(1.1)")
    query("UPDATE rooms_player SET name = name WHERE (SELECT pg_sleep(1.1)) IS NULL")
    with transaction.atomic():
        query("SELECT pg_sleep(1.1)")
    print(query("SELECT count(*) FROM pg_locks JOIN pg_database ON oid = database "
                "WHERE locktype = 'advisory' AND datname = current_database()")[0][0])
"""
SLOW_APPENDS = """
CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(1.1); RETURN NEW; END';
CREATE TRIGGER dawdle BEFORE INSERT ON rooms_event FOR EACH ROW EXECUTE FUNCTION dawdle()
"""


@pytest.mark.parametrize("timeout", ["statement_timeout", "transaction_timeout"])
def test_neither_a_move_nor_a_command_is_cancelled(cluster, new_server, timeout):
    url = cluster.postgres.new_database()
    with psycopg.connect(url, autocommit=True) as owner:
        if timeout == "transaction_timeout" and owner.info.server_version < 17_00_00:
            pytest.skip("This PostgreSQL has no transaction_timeout.")
        owner.execute(f"ALTER DATABASE {owner.info.dbname} SET {timeout} = '1s'")
        server = new_server(DATABASE_URL=url).start()
        ann = server.guest()
        room = ann.create("festival")
        owner.execute(SLOW_APPENDS)

    assert ann.play(room, FORAGE)["event"]["seq"] == 1
    start_up_locks_still_held = server.manage("shell", "-v0", "-c", SLOW_WORK).stdout.strip()
    assert start_up_locks_still_held == "1"
