"""A real `toadstool dev`, and a package for it to work on."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

RULES = (Path(__file__).parents[1] / "third_game/highest.py").read_text()
GAME = """
from toadstool.game import Game
from toadstool_highest.rules import HIGHEST, Setup

class HighestGame(Game):
    name = "highest"
    title = "Highest"
    versions = (HIGHEST,)
    options = Setup
"""
ENTRY_POINTS = "[toadstool.games]\nhighest = toadstool_highest.game:HighestGame"
TOADSTOOL = [sys.executable, "-c", "from toadstool_config.cli import main; main()"]


def write_package(folder, rules=RULES):
    """Highest, with no board. With `folder` on PYTHONPATH, it is installed."""
    files = {
        "toadstool_highest/__init__.py": "",
        "toadstool_highest/rules.py": rules,
        "toadstool_highest/game.py": GAME,
        "toadstool_highest/static/highest/picture.svg": "<svg/>",
        "highest-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: highest\nVersion: 1\n",
        "highest-1.dist-info/entry_points.txt": ENTRY_POINTS,
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def environment(folder, **more):
    inherited = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    return inherited | {"PYTHONPATH": str(folder), **more}


@contextmanager
def running(game, folder, *arguments, **env):
    command = [*TOADSTOOL, "dev", game, "--port", "0", *arguments]
    with subprocess.Popen(
        command, env=environment(folder, **env), stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            url = re.search(r"http://[\d.:]+", process.stdout.readline())[0]
            with httpx.Client(base_url=url, timeout=120, trust_env=False) as http:
                yield Dev(url, http, folder, process)
        finally:
            process.terminate()


class Dev:
    def __init__(self, url, http, folder, process):
        self.url, self.http, self.folder, self.process = url, http, folder, process

    @property
    def shown(self):
        return self.http.get("/shown").json()

    @property
    def table(self):
        return self.shown["picture"]["table"]

    @property
    def moment(self):
        return self.table["moment"]

    def post(self, path, **body):
        return self.http.post(path, headers={"X-Toadstool-Dev": "1"}, **body)

    def attempt(self, do, **fields):
        return self.post("/command", json={"do": do, **fields}).json()["outcome"]

    def do(self, do, **fields):
        assert self.attempt(do, **fields) == {"ok": True}, self.shown["crash"]
        return self.table

    def open_log(self, file):
        return self.post("/log", content=file).json()["outcome"]

    def save(self, text, name="rules.py", until=lambda shown: not shown["reloading"]):
        """Gives what the page shows once the new code has replayed the game."""
        shown, limit = self.shown, time.monotonic() + 60
        saves = shown["saves"]
        draft = self.folder / "draft"
        draft.write_text(text)
        draft.replace(self.folder / "toadstool_highest" / name)
        while shown["saves"] == saves or not until(shown):
            assert time.monotonic() < limit, "The save was not noticed."
            shown = self.http.get("/shown", params={"after": shown["revision"]}).json()
        return shown

    def run_tests(self, *tests):
        return run_tests(self.folder, *tests)


def run_tests(folder, *tests):
    """Pastes each into a file of its own, and runs pytest as an author would."""
    files = [folder / f"test_pasted_{number}.py" for number in range(len(tests))]
    for file, test in zip(files, tests, strict=True):
        file.write_text(test)
    env = environment(folder, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PYTHONDONTWRITEBYTECODE="1")
    command = [sys.executable, "-m", "pytest", "-q", *files]
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True).stdout


def edited(old, new, text=RULES):
    assert old in text
    return text.replace(old, new)
