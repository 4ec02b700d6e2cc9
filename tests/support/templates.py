"""Projects that `toadstool startgame` writes."""

import os
import subprocess
import sys
import tomllib

from tests.support.server import ROOT

TEMPLATES = ("coop", "cards", "party")


def toadstool(*arguments, cwd):
    command = [sys.executable, ROOT / "manage.py", *arguments]
    env = os.environ | {"DJANGO_SETTINGS_MODULE": "toadstool_config.settings"}
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)


def start_game(folder, name, template):
    """Writes folder/name, with the metadata that pip would add. With that folder on PYTHONPATH, the game is
    installed. A board that needs a build is left empty: see `build_board`."""
    result = toadstool("startgame", name, "--template", template, cwd=folder)
    assert result.returncode == 0, result.stderr
    project = folder / name
    settings = tomllib.loads((project / "pyproject.toml").read_text())
    (package,) = settings["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    info = project / f"{package}-0.1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {settings['project']['name']}\nVersion: 0.1.0\n")
    entry = settings["project"]["entry-points"]["toadstool.games"][name]
    (info / "entry_points.txt").write_text(f"[toadstool.games]\n{name} = {entry}\n")
    (project / package / "static" / name / "board.js").touch()
    return project


def build_board(project):
    npm(project, "install", "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund")
    npm(project, "run", "build")


def npm(project, *arguments):
    result = subprocess.run(["npm", *arguments], cwd=project, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
