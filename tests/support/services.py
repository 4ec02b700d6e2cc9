"""Throwaway PostgreSQL and Redis on loopback, which a test may stop, crash or freeze.

`python -m tests.support.services COMMAND...` runs a command with DATABASE_URL and REDIS_URL set to them.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg
import pytest
import redis

PATIENCE = 120


class MissingProgram(Exception):
    pass


def program(name):
    """Debian keeps PostgreSQL's server programs, and nginx, off the usual PATH."""
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, versions), "/usr/sbin"]))
    if not found:
        packages = "postgresql pgbouncer redis-server nginx"
        raise MissingProgram(f"{name} is not installed. On Debian: apt install {packages}")
    return found


def require(*names):
    """Skip the calling test if a program is missing, except in CI, where a skip would go unnoticed."""
    try:
        for name in names:
            program(name)
    except MissingProgram as missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(missing))


def free_port():
    """Below the range that outgoing connections use, so nothing takes it while its service is down."""
    while True:
        port = 20_000 + secrets.randbelow(12_000)
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port


class Service:
    """It keeps its port and its files over a restart. As a context manager it starts, and is removed."""

    STOP_SIGNAL = DISCARD_SIGNAL = signal.SIGTERM

    def __init__(self):
        self.port = free_port()
        self.password = secrets.token_hex(8)
        self.folder = Path(tempfile.mkdtemp(prefix=f"toadstool-{type(self).__name__.lower()}-"))
        self.process = None
        self.account = {}

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *error):
        self.close()

    def start(self):
        if self.process:
            return self
        log = self.folder / "output.log"
        with log.open("a") as output:
            self.process = subprocess.Popen(
                self._command(),
                cwd=self.folder,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                **self.account,
            )
        deadline = time.monotonic() + PATIENCE
        while not self._answers():
            assert self.process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.02)
        return self

    def stop(self):
        self.process.send_signal(self.STOP_SIGNAL)
        self.process.wait(PATIENCE)
        self.process = None

    def crash(self):
        """SIGKILL for all of its processes at once."""
        self.freeze()
        family = self._signal(signal.SIGKILL)
        self.process.wait()
        self.process = None
        while any(map(is_running, family)):
            time.sleep(0.01)

    def freeze(self):
        """Connections stay open and nothing answers, as when a network drops packets."""
        self.process.send_signal(signal.SIGSTOP)  # first, so that it forks no more
        self._signal(signal.SIGSTOP)

    def thaw(self):
        self._signal(signal.SIGCONT)

    def close(self):
        if self.process and self.process.poll() is None:
            self.thaw()
            self.process.send_signal(self.DISCARD_SIGNAL)
            self.process.wait(PATIENCE)
        self.process = None
        shutil.rmtree(self.folder, ignore_errors=True)

    def _signal(self, number):
        parent = psutil.Process(self.process.pid)
        family = [parent, *parent.children(recursive=True)]
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)
        return family


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Postgres(Service):
    """With the default, durable settings."""

    STOP_SIGNAL = signal.SIGINT  # On SIGTERM it would wait for its clients to leave.
    DISCARD_SIGNAL = signal.SIGQUIT  # No checkpoint.

    def __init__(self):
        program("initdb")
        super().__init__()
        self.data = self.folder / "data"
        if os.geteuid() == 0:  # It refuses to run as root.
            self.account = {"user": "postgres", "group": "postgres", "extra_groups": []}
            shutil.chown(self.folder, "postgres")

    @property
    def url(self):
        return self._url("postgres")

    def new_database(self):
        """The URL of an empty database."""
        name = f"toadstool_{uuid.uuid4().hex}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def copy(self):
        """Another server, not yet started, on a copy of this one's files."""
        twin = Postgres()
        twin.password = self.password
        self.stop()
        subprocess.run(["cp", "-Rp", self.data, twin.data], check=True)
        self.start()
        return twin

    def _url(self, database):
        return f"postgresql://toadstool:{self.password}@127.0.0.1:{self.port}/{database}"

    def _command(self):
        if not self.data.exists():
            self._create_cluster()
        options = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [program("postgres"), "-D", self.data, *options]

    def _create_cluster(self):
        password_file = self.folder / "password"
        password_file.write_text(self.password)
        login = ["--username=toadstool", "--auth=scram-sha-256", f"--pwfile={password_file}"]
        subprocess.run(
            [program("initdb"), *login, "--encoding=UTF8", "--locale=C", "--no-sync", self.data],
            cwd=self.folder,
            check=True,
            stdout=subprocess.DEVNULL,
            **self.account,
        )

    def _answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url, connect_timeout=5):
            return True


class PgBouncer(Service):
    """Pooling by transaction, in front of a running PostgreSQL. Each gets the connection idle longest."""

    def __init__(self, postgres):
        program("pgbouncer")
        super().__init__()
        self.postgres, self.account = postgres, postgres.account
        (self.folder / "users").write_text(f'"toadstool" "{postgres.password}"\n')
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\n"
            "pool_mode = transaction\ndefault_pool_size = 4\nserver_round_robin = 1\n"
        )
        if self.account:
            shutil.chown(self.folder, "postgres")

    @property
    def url(self):
        return self.route(self.postgres.url)

    def route(self, url):
        return url.replace(f":{self.postgres.port}/", f":{self.port}/")

    def _command(self):
        return [program("pgbouncer"), "pgbouncer.ini"]

    _answers = Postgres._answers


class Redis(Service):
    """It saves nothing, so a restart empties it."""

    def __init__(self):
        program("redis-server")
        super().__init__()

    @property
    def url(self):
        return f"redis://:{self.password}@127.0.0.1:{self.port}/0"

    def _command(self):
        address = ["--bind", "127.0.0.1", "--port", str(self.port), "--requirepass", self.password]
        return [program("redis-server"), *address, "--save", ""]

    def _answers(self):
        with suppress(redis.RedisError), redis.Redis.from_url(self.url, retry=None) as client:
            return client.ping()


def main(command):
    if not command:
        return __doc__
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with Postgres() as postgres, Redis() as relay:
            addresses = {"DATABASE_URL": postgres.url, "REDIS_URL": relay.url}
            return subprocess.run(command, env=os.environ | addresses).returncode
    except (MissingProgram, FileNotFoundError) as error:
        return str(error)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
