"""Machines unlike the one that runs the tests. What macOS does differently is stood in for."""

import os
import re
import resource
import shutil
import subprocess
import sys

import pytest

from tests.support.server import ROOT, Server, patched
from toadstool_config.server import worker


@pytest.mark.parametrize("real_ceiling", [10_240, 61_440])
def test_the_file_limit_rises_though_unlimited_is_refused(monkeypatch, real_ceiling):
    limit = [256, resource.RLIM_INFINITY]

    def set_as_macos_does(kind, wanted):
        if not 0 < wanted[0] <= real_ceiling:
            raise ValueError("current limit exceeds maximum limit")
        limit[:] = wanted

    monkeypatch.setattr(resource, "getrlimit", lambda kind: tuple(limit))
    monkeypatch.setattr(resource, "setrlimit", set_as_macos_does)
    worker.allow_many_sockets()
    assert limit[0] > real_ceiling * 0.85
    assert limit[1] == resource.RLIM_INFINITY


def test_too_old_a_sqlite_is_named_before_anything_is_written(tmp_path):
    old = patched("import sqlite3; sqlite3.dbapi2.sqlite_version_info = (3, 31, 1)")
    result = Server(tmp_path, command=old, DATABASE_URL="").manage("serve", "--port", "0", check=False)
    assert result.returncode == 1
    assert "has SQLite 3.31.1, and Toadstool needs 3.33 or later" in result.stderr
    assert not (tmp_path / "toadstool.sqlite3").exists()


@pytest.fixture
def make(tmp_path):
    """Runs the Makefile beside empty stand-ins for the files that it watches."""
    program = shutil.which("make") or pytest.skip("There is no make.")
    for folder in ("frontend/src", "frontend/build"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "frontend/package-lock.json").touch()
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)

    def run(*arguments):
        command = [program, f"PYTHON={sys.executable}", *arguments]
        env = os.environ | {"MAKEFLAGS": "", "MAKELEVEL": ""}
        return subprocess.run(
            command, cwd=tmp_path, env=env, capture_output=True, text=True, check=True
        ).stdout

    return run


def test_a_venv_left_without_pip_is_mended_once(make, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / ".venv"], check=True)
    (tmp_path / ".venv/.installed").touch()
    assert "pip install" in make("--dry-run", "run")
    make(".venv/pyvenv.cfg")
    subprocess.run([tmp_path / ".venv/bin/python", "-c", "import pip"], check=True)
    assert "-m venv" not in make("--dry-run", "run")


def test_a_venv_from_0_2_loses_the_old_distribution_before_it_gets_the_new(make, tmp_path):
    make(".venv/pyvenv.cfg")
    old = next(tmp_path.glob(".venv/lib/*/site-packages")) / "toadstool-0.1.0.dist-info"
    old.mkdir()
    (old / "METADATA").write_text("Metadata-Version: 2.1\nName: toadstool\nVersion: 0.1.0\n")
    (old / "RECORD").write_text(f"{old.name}/METADATA,,\n{old.name}/RECORD,,\n")
    (tmp_path / ".venv/.installed").touch()

    # The other way round, the uninstall would take the new `toadstool` command with it.
    assert re.findall(r"pip (\w+)", make("--dry-run", "run")) == ["uninstall", "install"]
    make(".venv/.renamed")
    assert not old.exists()


def test_make_itself_never_has_to_find_npm(make):
    """That of macOS searches the PATH that it started with, which lacks the npm in .venv."""
    commands = [line.split() for line in make("--dry-run", "run", "lint", "bench").splitlines()]
    assert {words[0] for words in commands if "npm" in words} == {"env"}
