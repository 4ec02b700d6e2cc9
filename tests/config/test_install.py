"""Each way of installing gives a `toadstool` command that serves the whole product from any directory."""

import re
import shlex
import shutil
import subprocess
import sys
from contextlib import closing
from zipfile import ZipFile

import pytest

from hatch_build import link_packages
from tests.browser.conftest import browser  # noqa: F401 (a fixture)
from tests.config import tutorial
from tests.support.bot import ok
from tests.support.server import ROOT, Server

pytestmark = pytest.mark.timeout(1200)


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture
def source(tmp_path):
    """A repository of the files that git would commit, with nothing built."""
    copy = tmp_path / "source"
    for name in run("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for command in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "Copy"]):
        run("git", *command, cwd=copy)
    return copy


def test_a_wheel_and_a_git_install_serve_everything(tmp_path, source, browser):  # noqa: F811
    """One after the other in one environment, as most of the time goes on installing the dependencies."""
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    pip = [sys.executable, "-m", "pip", "--python", tmp_path / "venv", "--quiet"]
    link_packages(source, {"games": "toadstool_games"})  # as in a checkout where `make` has run
    # By way of the sdist. The git install is the one that proves the build's own requirements.
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, cwd=source)
    (wheel,) = tmp_path.glob("*.whl")
    assert_takes_only_our_names(wheel)

    run(*pip, "install", "--no-compile", f"git+{source.as_uri()}", cwd=tmp_path)
    shutil.rmtree(source)
    assert_serves_everything(tmp_path / "venv", tmp_path / "from-git")

    run(*pip, "uninstall", "--yes", "toadstool-server", cwd=tmp_path)
    assert not (tmp_path / "venv/bin/toadstool").exists()
    run(*pip, "install", "--no-compile", "--no-index", wheel, cwd=tmp_path)
    assert_serves_everything(tmp_path / "venv", tmp_path / "from-wheel")
    assert_a_users_own_folders_hide_nothing(tmp_path / "venv", tmp_path / "project")
    assert_a_newcomer_can_make_a_game(tmp_path / "venv", tmp_path / "newcomer", pip, browser)


def installed_server(venv, data_dir):
    return Server(data_dir, command=[venv / "bin/toadstool"], PYTHONPATH="", PYTHONDONTWRITEBYTECODE="")


def assert_takes_only_our_names(wheel):
    with ZipFile(wheel) as archive:
        top_level = {name.partition("/")[0] for name in archive.namelist()}
        assert archive.read("toadstool/board.d.ts") == (ROOT / "frontend/src/sdk/contract.ts").read_bytes()
    assert {"toadstool", "toadstool_config", "toadstool_games", "toadstool_festival"} <= top_level
    assert all(name.startswith("toadstool") for name in top_level), top_level


BOT = """
import sys
from toadstool.client import join

with join(sys.argv[1]) as bot:
    print(bot.seat)
"""


def assert_a_users_own_folders_hide_nothing(venv, folder):
    for name in ("games", "config", "festival"):
        (folder / name).mkdir(parents=True)
        (folder / name / "__init__.py").write_text(f"raise SystemExit('The wrong {name} was imported.')")
    (folder / "bot.py").write_text(BOT)
    # PYTHONPATH is how an operator's own settings module is found, so their folders come first there too.
    with closing(Server(folder, command=[venv / "bin/toadstool"], PYTHONPATH=str(folder))) as server:
        room = server.start().guest().create("festival")
        link = f"{server.url}/rooms/{room['id']}#invite={room['invite']}"
        assert run(venv / "bin/python", "bot.py", link, cwd=folder) == "1\n"


def assert_a_newcomer_can_make_a_game(venv, folder, pip, chromium):
    def play():
        with closing(installed_server(venv, folder / "data")) as server:
            tutorial.play_in(chromium, server.start(), folder)

    folder.mkdir()
    assert "sound" in tutorial.follow(folder, venv, shlex.join(map(str, pip)), play).lower()


def assert_serves_everything(venv, data_dir):
    with closing(installed_server(venv, data_dir)) as server:
        ann = server.start().guest()
        for page in ("/", "/admin/login/", "/api/v1/docs"):
            files = re.findall(r'"(/static/[^"]+)"', ann.get(server.url + page).text)
            assert {ann.get(server.url + file).status_code for file in files} == {200}
        for game in ("spilled", "festival"):
            room = ann.create(game)
            assert ok(ann.get(f"rooms/{room['id']}/audit"))["sound"]
            assert ann.get(f"rooms/{room['id']}/replay.html").status_code == 200
        assert "[uvicorn] extra" in server.manage("serve", "--server", "uvicorn", check=False).stderr
