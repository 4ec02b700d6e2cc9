"""Runs `toadstool serve` as a user would, on loopback."""

import os
import re
import signal
import subprocess
import sys
import textwrap
import time
import uuid
from contextlib import suppress
from pathlib import Path

import httpx
import psutil
import psycopg

from tests.support.bot import Bot

ROOT = Path(__file__).resolve().parents[2]


def eventually(check, seconds=30):
    """The first true result of `check`. The limit only ends a hang; it measures nothing."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return result


def patched(code):
    """A `command` for a server that first runs some Python, such as to shorten a wait."""
    start = f"import os, sys, django; sys.path.insert(0, {str(ROOT)!r})"
    start += "; os.environ.setdefault('DJANGO_SETTINGS_MODULE', 'toadstool_config.settings'); django.setup()"
    return [
        sys.executable,
        "-c",
        f"{start}\n{textwrap.dedent(code)}\nfrom toadstool_config.cli import main; main()",
    ]


def holding_the_line(*files):
    """A `command` for a server whose waiting line has somebody for each file, until that file is made."""
    return patched(f"""
        from functools import cache, partial
        from pathlib import Path
        from tests.support.server import eventually
        from toadstool_games.rooms.live import runtime
        from toadstool_games.rooms.system import pool, waiting_line

        @cache
        def start(really=runtime.start):  # in the worker, since threads do not survive the fork
            really()
            for file in {list(map(str, files))!r}:
                pool.client.set(pool.Client("127.0.0.1", file))
                waiting_line.line.join(partial(eventually, Path(file).exists, 120))
            pool.client.set(pool.SERVER)

        runtime.start = start
    """)


class Server:
    def __init__(self, data_dir, *arguments, command=None, **env):
        self.data_dir = Path(data_dir)
        self.arguments = arguments
        self.command = command or [sys.executable, str(ROOT / "manage.py")]
        self.port = 0
        self.process = None
        self._own_database = None
        self.env = {
            **os.environ,
            "TOADSTOOL_DATA_DIR": str(data_dir),
            "TOADSTOOL_RATE_LIMITS": "off",
            "TOADSTOOL_BACKGROUND_WORK": "off",
            "TOADSTOOL_ALLOWED_HOSTS": "toadstool.test",
            **env,
        }
        if os.environ.get("DATABASE_URL") and "DATABASE_URL" not in env:
            self._own_database = f"toadstool_{uuid.uuid4().hex}"
            _administer(f"CREATE DATABASE {self._own_database}")
            self.env["DATABASE_URL"] = f"{os.environ['DATABASE_URL'].rpartition('/')[0]}/{self._own_database}"
        self.data_dir.mkdir(parents=True, exist_ok=True)
        self._output = self.data_dir / f"serve-{uuid.uuid4().hex[:8]}.log"

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return self._output.read_text()

    @property
    def worker(self):
        """The process that serves, in a server that has only one. `process` is its supervisor."""
        return max(psutil.Process(self.process.pid).children(), key=psutil.Process.num_threads)

    def start(self):
        """After a restart it has the same port, so clients can reconnect."""
        self.launch()
        return self.wait_until_ready()

    def launch(self):
        with self._output.open("w") as output:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port), *self.arguments],
                env=self.env,
                cwd=self.data_dir,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )

    def wait_until_ready(self):
        def announced():
            assert self.process.poll() is None, self.output
            return re.search(r"Toadstool is at http://[\d.]+:(\d+)", self.output)

        def ready():
            assert self.process.poll() is None, self.output
            with suppress(httpx.TransportError):
                return httpx.get(f"{self.url}/healthz", verify=False).status_code == 200

        self.port = self.port or int(eventually(announced, 120)[1])
        eventually(ready, 120)
        return self

    def kill(self):
        """SIGKILL, for the server and every process that it started."""
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    def close(self):
        self.kill()
        if self._own_database:
            _administer(f"DROP DATABASE {self._own_database} WITH (FORCE)")

    def guest(self, name="Guest"):
        return Bot(name, self.url)

    def stranger(self):
        return Bot(url=self.url)

    def manage(self, *arguments, check=True, **env):
        result = subprocess.run(
            [*self.command, *arguments], env=self.env | env, cwd=self.data_dir, capture_output=True, text=True
        )
        assert not check or result.returncode == 0, result.stdout + result.stderr
        return result

    def create_admin(self):
        username, password = f"admin-{uuid.uuid4().hex[:8]}", uuid.uuid4().hex
        arguments = ["--noinput", "--username", username, "--email", "admin@example.com"]
        self.manage("createsuperuser", *arguments, DJANGO_SUPERUSER_PASSWORD=password)
        return username, password


def _administer(statement):
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as connection:
        connection.execute(statement)
