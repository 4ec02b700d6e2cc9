"""Games are found by their entry points, and a bad package is named."""

import os
import subprocess
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured

from tests.support.server import ROOT
from tests.third_game.apps import LuckyDip
from toadstool_config import game_routes, urls
from toadstool_games.rooms import packages, registry

GAME = """
from tests.third_game.rules import LuckyDipRules
from toadstool.game import Game, Opening

class Rules(LuckyDipRules):
    version = "{name}/1"

class Mine(Game):
    name, title, versions = "{name}", "Mine", (Rules(),)

    def open(self, options, *, staff):
        return Opening({{}})
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lays a package out as pip would."""
    monkeypatch.setattr(registry, "_games", dict(registry._games))
    modules = []

    def install(package, name, more=""):
        info = tmp_path / f"{package}-1.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Name: {package}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[toadstool.games]\n{package} = {package}:Mine\n")
        (tmp_path / f"{package}.py").write_text(GAME.format(name=name) + more)
        monkeypatch.syspath_prepend(tmp_path)
        modules.append(package)

    yield install
    for module in modules:
        sys.modules.pop(module, None)


def names():
    return [game.name for game in registry.games()]


def test_games_come_in_one_order_and_once_each(install):
    others = names()[2:]  # the tests' own
    install("first", "zebra")
    install("second", "acorns")
    packages.register_all()
    registry.register(sys.modules["first"].Mine())  # as its app's ready() might
    assert names() == ["spilled", "festival", *sorted([*others, "acorns", "zebra"])]


def test_an_app_may_replace_a_game_with_its_own_subclass(install):
    class House(LuckyDip):
        title = "House Dip"

    registry.register(House())
    assert [game.title for game in registry.games() if game.name == "dip"] == ["House Dip"]


@pytest.mark.parametrize(
    ("name", "more", "complaint"),
    [
        ("festival", "", "called 'festival': toadstool-server .* and stranger"),
        ("dip", "", "called 'dip': tests.third_game.apps:LuckyDip and stranger:Mine"),
        ("rooms", "", "stranger:Mine cannot be called 'rooms': /api/v1/rooms belongs"),
        ("My Game", "", "(?s)stranger .* is broken.*starts with a letter"),
        ("mine", "import no_such_library", "(?s)stranger .* is broken.*no_such_library"),
        ("mine", "def", "(?s)stranger .* is broken.*SyntaxError"),
        ("mine", "Mine = 7", "must name a subclass"),
        ("mine", "Mine.versions = ()", "at least one version"),
        ("mine", "Rules.version = 'spilled/1'", "must be called mine/1"),
        ("mine", "Mine.versions[0].hook = lambda: 0", "pickle"),
        ("mine", "Mine.options = dict", "options of mine must be a subclass of msgspec.Struct"),
        ("mine", "Mine.variants = (Mine, Mine)", "Two of its variants have one name"),
        ("mine", "Mine.menu = {'rules': 'Rules'}", "pages that it does not list"),
        ("mine", "Mine.board = 'mine/board.js'", "mine/board.js is not among its static files"),
    ],
)
def test_a_bad_package_is_named(install, name, more, complaint):
    install("stranger", name, more)
    with pytest.raises(ImproperlyConfigured, match=complaint):  # noqa: PT012 (either step may find it)
        packages.register_all()
        game_routes.with_games(urls.urlpatterns)


def toadstool(directory, *arguments, **env):
    env = os.environ | {"PYTHONPATH": str(directory), "TOADSTOOL_DATA_DIR": str(directory), **env}
    command = [sys.executable, ROOT / "manage.py", *arguments]
    return subprocess.run(command, env=env, capture_output=True, text=True)


def test_the_command_reports_a_broken_package_without_a_traceback(install, tmp_path):
    install("stranger", "mine", "1 / 0")
    result = toadstool(tmp_path, "serve", "--port", "0")
    assert (result.returncode, result.stderr) == (
        1,
        "toadstool: The game package stranger (stranger:Mine) is broken. Mend or uninstall it.\n"
        "ZeroDivisionError: division by zero\n",
    )


def test_the_command_uses_the_settings_that_it_is_given(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from toadstool_config.settings import *\nINSTALLED_APPS.remove('toadstool_games.spilled')"
    )
    (tmp_path / "blog.py").write_text("INSTALLED_APPS = []")

    assert "  solve " in toadstool(tmp_path, DJANGO_SETTINGS_MODULE="").stdout
    without = toadstool(tmp_path, DJANGO_SETTINGS_MODULE="mine").stdout
    assert "  serve " in without
    assert "solve" not in without
    assert "blog, which is not for Toadstool" in toadstool(tmp_path, DJANGO_SETTINGS_MODULE="blog").stderr
    assert "lost, which cannot be imported" in toadstool(tmp_path, DJANGO_SETTINGS_MODULE="lost").stderr
