"""Each way of installing gives a `toadstool` command that serves the whole product from any directory."""

import re
import shutil
import subprocess
import sys
from contextlib import closing

import pytest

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


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_install_serves_everything(tmp_path, source, way):
    target = f"git+{source.as_uri()}"
    if way == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, cwd=source)  # by way of the sdist
        [target] = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    run("venv/bin/pip", "install", "--quiet", target, cwd=tmp_path)
    shutil.rmtree(source)

    with closing(Server(tmp_path / "elsewhere", command=[tmp_path / "venv/bin/toadstool"])) as server:
        ann = server.start().guest()
        for page in ("/", "/admin/login/", "/api/v1/docs"):
            files = re.findall(r'"(/static/[^"]+)"', ann.get(server.url + page).text)
            assert {ann.get(server.url + file).status_code for file in files} == {200}
        for game in ("spilled", "festival"):
            room = ann.create(game)
            assert ok(ann.get(f"rooms/{room['id']}/audit"))["sound"]
            assert ann.get(f"rooms/{room['id']}/replay.html").status_code == 200
        assert "[uvicorn] extra" in server.manage("serve", "--server", "uvicorn", check=False).stderr
