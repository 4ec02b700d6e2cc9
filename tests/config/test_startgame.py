"""test_templates.py tests the games that this writes, and test_install.py installs them."""

import subprocess
import sys
import tomllib

import pytest
from django.core.management import CommandError, call_command


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", ["random", "leaf-hunt_2"])
def test_any_good_name_makes_a_project_whose_tests_pass(tmp_path, name):
    call_command("startgame", name)
    project = tomllib.loads((tmp_path / name / "pyproject.toml").read_text())["project"]
    assert project["dependencies"] == ["msgspec", "toadstool-server>=0.3"]
    module, _, game = project["entry-points"]["toadstool.games"][name].partition(":")
    check = (
        f"import sys, pytest; from {module} import {game}; assert {game}.name == {name!r}; "
        "sys.modules['django'] = None; sys.exit(pytest.main(['-q', '--disable-plugin-autoload']))"
    )
    result = subprocess.run([sys.executable, "-c", check], cwd=name, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        *[(name, "starts with a letter") for name in ("", "Chess", "2up", "../up", "é", "a\n", "a" * 41)],
        ("festival", "installed already"),
        ("rooms", "server's own routes"),
        ("notes", "./notes already exists"),
    ],
)
def test_a_bad_or_taken_name_is_refused_and_nothing_is_written(tmp_path, name, complaint):
    (tmp_path / "notes").mkdir()
    with pytest.raises(CommandError, match=complaint):
        call_command("startgame", name)
    assert list(tmp_path.rglob("*")) == [tmp_path / "notes"]
