"""Plays on what the Docker image holds. .ci/image builds it, and runs these; pytest does not collect them.

bubblewrap stands in for an engine: it gives the image's files as the root, its user, and a process namespace.
The network is this machine's, and PostgreSQL and Redis are this machine's programs.
"""

import json
import os
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil

from tests.support.bot import Bot, ok
from tests.support.server import eventually
from tests.support.services import Postgres, Redis, free_port, program

BUILT = Path(os.environ["BUILT_IMAGE"])
IMAGE = json.loads((BUILT / "image.json").read_text())["Docker"]["config"]
SERVICES = json.loads((BUILT / "compose.json").read_text())["services"]
APP = SERVICES["app"]


class Container:
    def __init__(self, volume, **env):
        self.volume, self.port = volume, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = dict(pair.split("=", 1) for pair in IMAGE["Env"]) | env | {"PORT": str(self.port)}
        os.chown(volume, int(IMAGE["User"]), int(IMAGE["User"]))  # as an engine does for a new volume

    def command(self, *words):
        user = IMAGE["User"]
        return [
            *(
                program("bwrap"),
                "--ro-bind" if APP["read_only"] else "--bind",
                (BUILT / "root").resolve(),
                "/",
            ),
            *("--unshare-pid", "--die-with-parent", "--proc", "/proc", "--dev", "/dev"),
            *(word for path in [*APP["tmpfs"], "/dev/shm"] for word in ("--perms", "1777", "--tmpfs", path)),
            *("--bind", self.volume, APP["volumes"][0]["target"], "--chdir", IMAGE["WorkingDir"]),
            *("setpriv", "--reuid", user, "--regid", user, "--clear-groups", "--bounding-set=-all"),
            *words,
        ]

    def run(self, *words):
        return subprocess.run(self.command(*words), env=self.env, capture_output=True, text=True)

    def is_healthy(self):
        return self.run(*IMAGE["Healthcheck"]["Test"][1:]).returncode == 0

    @contextmanager
    def serving(self, arguments):
        with subprocess.Popen(self.command(*IMAGE["Entrypoint"], *arguments), env=self.env) as sandbox:

            def is_up():
                assert sandbox.poll() is None
                with suppress(httpx.TransportError):
                    return httpx.get(f"{self.url}/readyz").is_success

            try:
                eventually(is_up, 120)
                yield
                [init] = psutil.Process(sandbox.pid).children()
                init.children()[0].terminate()
                assert sandbox.wait(60) == 0
            finally:
                sandbox.kill()


def play_to_the_end(player):
    room = player.create("spilled", {"puzzle": {"critters": ["frog"] * 8}})
    with player.socket(room) as socket:
        for day in range(7):
            assert socket.act({"type": "play", "turn": day, "critter": 0, "area": day % 3})["type"] == "ack"
    assert player.state(room)["status"] != "playing"
    assert ok(player.get(f"rooms/{room['id']}/audit"))["sound"]  # in a solver process
    return room


def test_it_is_no_root_and_can_write_only_its_data(tmp_path):
    container = Container(tmp_path)
    assert container.run("id", "-u").stdout == "10001\n"
    assert "Read-only" in container.run("touch", "/var/tmp/file").stderr
    assert container.run("touch", "/data/file").returncode == 0
    assert not IMAGE.get("Volumes")


def test_the_image_alone_serves_on_its_port_and_keeps_a_game_over_a_restart(tmp_path):
    container = Container(tmp_path)
    assert not container.is_healthy()
    with container.serving(IMAGE["Cmd"]):
        assert container.is_healthy()
        ann = Bot("Ann", container.url)
        log = ann.export(room := play_to_the_end(ann))
        doctor = container.run("toadstool", "doctor", container.url)  # which fetches the built app
        assert doctor.returncode == 0, doctor.stdout + doctor.stderr
    with container.serving(IMAGE["Cmd"]):
        assert ann.export(room) == log


def test_the_compose_files_command_and_settings_serve_a_game(tmp_path):
    with Postgres() as postgres, Redis() as redis:
        here = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        container = Container(tmp_path, **APP["environment"] | here)
        with container.serving(APP["command"]):
            assert container.is_healthy()
            ann = Bot("Ann", container.url)
            play_to_the_end(ann)
            assert ok(ann.get(f"{container.url}/readyz"))["redis"] == "up"

            domain = SERVICES["caddy"]["command"][SERVICES["caddy"]["command"].index("--from") + 1]
            from_caddy = {"Host": domain, "X-Forwarded-Proto": "https", "X-Forwarded-For": "203.0.113.7"}
            seen = ok(ann.get(f"{container.url}/healthz/request", headers=from_caddy))
            assert (seen["public_url"], seen["client"]) == ("https://games.example.com", "203.0.113.7")
            assert APP["environment"]["TOADSTOOL_PROXY_HOPS"] == "1"
