"""The examples in docs/authors. A block's first line names its file, and `sh` blocks are run."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support.server import ROOT

GUIDE = ROOT / "docs/authors"
# These two have tests of their own.
PAGES = sorted(page for page in GUIDE.glob("*.md") if page.name not in ("dev.md", "simulate.md"))

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
FILE_NAME = re.compile(r"(?:#|//|/\*) ([\w/]+\.\w+)( \*/)?\n")


def save(page, folder):
    """Writes the page's files, and gives its commands. A `console` block is only for reading."""
    commands = []
    for language, text in BLOCK.findall(page.read_text()):
        if language == "sh":
            commands.append(text)
        elif language != "console":
            named = FILE_NAME.match(text)
            assert named, f"An example in {page.name} must start with its file's name:\n{text}"
            (folder / named[1]).parent.mkdir(parents=True, exist_ok=True)
            (folder / named[1]).write_text(text)
    return commands


def run(commands, folder):
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")} | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",  # an author has none of ours
        "TOADSTOOL_DATA_DIR": str(folder / "data"),
    }
    done = subprocess.run(["bash", "-ec", commands], cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def install_games(folder):
    """Saves every page's files, with an entry point for each game. Gives the games' names."""
    for page in PAGES:
        save(page, folder)
    entries = {
        name: f"{'.'.join(file.relative_to(folder).with_suffix('').parts)}:{kind}"
        for file in folder.rglob("*.py")
        for kind, name in re.findall(r'^class (\w+)\(Game\):\n    name = "(\w+)"', file.read_text(), re.M)
    }
    info = folder / "examples-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: examples\nVersion: 1\n")
    lines = [f"{name} = {target}" for name, target in entries.items()]
    (info / "entry_points.txt").write_text("\n".join(["[toadstool.games]", *lines]))
    return list(entries)
