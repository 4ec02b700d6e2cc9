"""Two sites share a Redis server, and one is a copy of the other, with the same rooms, tokens and keys."""

import shutil
from contextlib import ExitStack

import pytest
import redis

from tests.support.bot import Bot, ok, refusal
from tests.support.cluster import start_together
from tests.support.server import eventually
from tests.support.services import Postgres, Redis, require

FORAGE = {"type": "forage"}
ALIKE = {"TOADSTOOL_SECRET_KEY": "the same at both sites", "TOADSTOOL_RATE_LIMITS": "on"}


@pytest.fixture
def services():
    """Ask for it before `new_server`, so that servers stop first."""
    require("initdb", "redis-server")
    with ExitStack() as stack:
        yield stack.enter_context


def subscribers(relay):
    """For each site that Redis knows of, how many workers listen to it."""
    with redis.Redis.from_url(relay.url) as client:
        return {name: client.pubsub_numsub(name)[0][1] for name in client.pubsub_channels("*everyone")}


def wait_for_head_counts(relay):
    """Each worker tells the others who is connected, every two seconds."""
    with redis.Redis.from_url(relay.url) as client, client.pubsub() as listener:
        listener.psubscribe("*everyone")
        for _ in range(5):
            eventually(listener.get_message)


def copy_of(production, how, postgres, services, new_server):
    env = {**ALIKE, "REDIS_URL": production.env["REDIS_URL"]}
    if how == "a copy of the SQLite folder":
        production.kill()
        staging = new_server(**env)
        shutil.copytree(production.data_dir, staging.data_dir, dirs_exist_ok=True)
    elif how == "a backup, in the same PostgreSQL":
        staging = new_server(DATABASE_URL=postgres.new_database(), **env)
        production.manage("backup", staging.data_dir / "backup.gz")
        production.kill()
        staging.manage("restore", "backup.gz")
    else:
        production.kill()
        staging = new_server(DATABASE_URL=services(postgres.copy()).url, **env)
    return staging


@pytest.mark.parametrize(
    "how", ["a copy of the SQLite folder", "a backup, in the same PostgreSQL", "a copy of PostgreSQL's disk"]
)
def test_a_copy_of_a_site_shares_no_events_presence_or_limits_with_it(services, new_server, how):
    relay, postgres = services(Redis()), None if "SQLite" in how else services(Postgres())
    production = new_server(DATABASE_URL=postgres.url if postgres else "", REDIS_URL=relay.url, **ALIKE)
    ann = production.start().guest("Ann")
    room = ann.create("festival")
    staging = copy_of(production, how, postgres, services, new_server)
    start_together([production, staging])
    eventually(lambda: sum(subscribers(relay).values()) == 2)
    double = Bot(url=staging.url, token=ann.token)

    with ann.socket(room) as real, staging.stranger().socket(room) as rehearsal:
        real.next("presence")
        rehearsal.next("presence")
        ann.play(room, {"type": "invite", "name": "Only in production"})
        real.next("event")
        wait_for_head_counts(relay)
        with staging.stranger().socket(room) as late:
            assert late.next("presence")["here"] == []
        own = double.play(room, FORAGE)["event"]
        assert rehearsal.next("event")["event"] == own
        assert {frame["spectators"] for frame in real.seen if frame["type"] == "presence"} == {0}

    for number in range(20):
        ok(ann.post(f"rooms/{room['id']}/reports", {"note": str(number)}))
    assert refusal(ann.post(f"rooms/{room['id']}/reports", {})) == (429, "rate_limited")
    ok(double.post(f"rooms/{room['id']}/reports", {}))


def test_workers_on_one_sqlite_file_are_one_site(services, new_server):
    relay = services(Redis())
    first = new_server(REDIS_URL=relay.url).start()
    new_server(folder=first.data_dir, REDIS_URL=relay.url).start()
    eventually(lambda: list(subscribers(relay).values()) == [2])


def test_workers_are_one_site_by_any_url_and_after_postgresql_restarts(services, new_server):
    relay, postgres = services(Redis()), services(Postgres())
    first = new_server(DATABASE_URL=postgres.url, REDIS_URL=relay.url).start()
    [before] = eventually(lambda: subscribers(relay))
    postgres.stop()
    postgres.start()
    new_server(DATABASE_URL=postgres.url.replace("127.0.0.1", "localhost"), REDIS_URL=relay.url).start()
    eventually(lambda: list(subscribers(relay).values()) == [2])
    assert before not in subscribers(relay)
    assert "Traceback" not in first.output
