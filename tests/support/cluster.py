"""Servers that share a throwaway PostgreSQL and Redis."""

import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import psycopg

from tests.support.bot import Bot
from tests.support.server import Server, eventually
from tests.support.services import Postgres, Redis, free_port

METRICS_TOKEN = "metrics-token"
# Whatever the test run itself is using.
SQLITE = {"DATABASE_URL": "", "REDIS_URL": ""}
# The writer does not wait at a lock, but keeps asking.
_WANTS_ROOM = """SELECT 1 FROM pg_stat_activity WHERE query_start > %s AND strpos(query, %s) > 0
    AND (wait_event_type = 'Lock' OR query ~ 'SKIP LOCKED') AND pid <> pg_backend_pid()"""


def unstarted(data_dir, *arguments, **env):
    """A server on SQLite unless `env` says otherwise, with a port that stays free while it is down."""
    server = Server(data_dir, *arguments, **{**SQLITE, "TOADSTOOL_METRICS_TOKEN": METRICS_TOKEN, **env})
    server.port = free_port()
    return server


def start_together(servers):
    for server in servers:
        server.launch()
    return [server.wait_until_ready() for server in servers]


def metric(server, name):
    reply = httpx.get(
        f"{server.url}/metrics",
        headers={"Authorization": f"Bearer {METRICS_TOKEN}"},
        verify=False,
        timeout=60,
    )
    lines = reply.raise_for_status().text.splitlines()
    return sum(float(line.split()[-1]) for line in lines if line.startswith(f"{name} "))


def readiness(server):
    return httpx.get(f"{server.url}/readyz", verify=False, timeout=60)


class Cluster:
    """Two workers, as on two hosts: each has its own port and data directory."""

    def __init__(self, command=None, **env):
        self._command, self._env = command, env

    def __enter__(self):
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="toadstool-cluster-")))
            self.postgres = stack.enter_context(Postgres())
            self.redis = stack.enter_context(Redis())
            self.env = {"DATABASE_URL": self.postgres.url, "REDIS_URL": self.redis.url, **self._env}
            self.workers = [unstarted(folder / name, command=self._command, **self.env) for name in "ab"]
            for worker in self.workers:
                stack.callback(worker.close)
            start_together(self.workers)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error):
        self._stack.close()

    def query(self, sql, parameters=()):
        """Straight from PostgreSQL, so that no worker's word is taken for it."""
        with psycopg.connect(self.postgres.url) as connection:
            return connection.execute(sql, parameters).fetchall()

    @contextmanager
    def holding(self, room):
        """Keeps a room locked, so that an action stays in flight. Yields a wait for one to arrive."""
        with psycopg.connect(self.postgres.url) as connection:
            connection.execute("SELECT 1 FROM rooms_room WHERE id = %s FOR UPDATE", [room["id"]])
            [(since,)] = connection.execute("SELECT clock_timestamp()")
            yield lambda: eventually(lambda: self.query(_WANTS_ROOM, [since, room["id"]]))

    def pair(self, name="Guest"):
        """One guest, as a client of each worker."""
        first = self.workers[0].guest(name)
        return first, Bot(url=self.workers[1].url, token=first.token)
