"""Starts each server under test, on a database of its own, and runs the load client against it."""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks import checkouts
from tests.support.server import ROOT, Server
from tests.support.services import Postgres, Redis, free_port

HERE = Path(__file__).parent
OTHER = " (other checkout)"
CLASSIC_DEAL = ["grizzly", "gopher", "penguin", "goose", "frog", "crocodile", "rhino", "sheep"]
# Each one's driver, script and arguments. `deltaState` shrinks boardgame.io's frames, but makes it work out a
# patch for each socket, so it runs both with it and without.
PEERS = {
    "boardgame.io": ("boardgameIoStates", "boardgame_io.js", "states"),
    "boardgame.io+deltaState": ("boardgameIoPatches", "boardgame_io.js", "patches"),
    "colyseus": ("colyseus", "colyseus.js"),
}


@dataclass
class Running:
    driver: str
    port: int
    pid: int

    def load(self, scenario: str, **options: int) -> dict[str, float]:
        pids = [self.pid, *(child.pid for child in psutil.Process(self.pid).children(recursive=True))]
        job = {"driver": self.driver, "port": self.port, "pids": pids, "scenario": scenario, **options}
        result: dict[str, float] = json.loads(
            subprocess.check_output(["node", HERE / "load.js", json.dumps(job)])
        )
        return result


class Contestants:
    def __init__(self, postgres: Postgres, redis: Redis, folder: Path, checkout: Path | None) -> None:
        self._checkout = checkout
        self._postgres, self._redis, self._folder = postgres, redis, folder
        self._state_file = folder / "state.json"

    @contextmanager
    def start(self, name: str) -> Iterator[Running]:
        """`name` is one of PEERS, or our server's name with an optional number of workers: daphne-2. With
        OTHER after it, the other checkout is served."""
        if name in PEERS:
            with self._peer(*PEERS[name]) as running:
                yield running
        else:
            server_name, _, workers = name.removesuffix(OTHER).partition("-")
            checkout = self._checkout if name.endswith(OTHER) else None
            with self._toadstool(checkout, "--server", server_name, "--workers", workers or "1") as server:
                if not self._state_file.exists():
                    self._state_file.write_text(json.dumps(_midgame_view(server)))
                yield Running("toadstool", server.port, server.process.pid)

    @contextmanager
    def _toadstool(self, checkout: Path | None, *arguments: str) -> Iterator[Server]:
        env = {
            "DATABASE_URL": self._postgres.new_database(),
            "REDIS_URL": self._redis.url,
            "TOADSTOOL_RATE_LIMITS": "on",
            "DJANGO_SETTINGS_MODULE": "benchmarks.server.settings",
            "PYTHONPATH": str(checkout.resolve() if checkout else ROOT),
        }
        folder, command = tempfile.mkdtemp(dir=self._folder), checkouts.command(checkout)
        with closing(Server(folder, *arguments, command=command, **env)) as server:
            yield server.start()
            assert "Traceback" not in server.output, server.output

    @contextmanager
    def _peer(self, driver: str, script: str, *arguments: str) -> Iterator[Running]:
        if not self._state_file.exists():
            with self.start("daphne"):
                pass
        port = free_port()
        command = ["node", "--expose-gc", HERE / script, str(port), self._state_file, *arguments]
        env = os.environ | {"DATABASE_URL": self._postgres.new_database(), "NODE_ENV": "production"}
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
            try:
                assert process.stdout is not None
                assert process.stdout.readline() == "ready\n"
                yield Running(driver, port, process.pid)
            finally:
                process.kill()


def _midgame_view(server: Server) -> object:
    """What the peers hold as a game's state."""
    player = server.guest()
    room = player.create("spilled", {"puzzle": {"critters": CLASSIC_DEAL}})
    for area in range(3):
        player.play(room, {"type": "play", "turn": player.state(room)["turn"], "critter": 0, "area": area})
    return player.state(room)
