import inspect
import sys
import tomllib
from argparse import ArgumentParser
from importlib.metadata import EntryPoint
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from toadstool.game import Game
from toadstool.testing import record_golden_logs
from toadstool_games.rooms.packages import GROUP


class Command(BaseCommand):
    help = "Record the golden logs of a game of your own, or release its rules."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "action",
            choices=("record", "release"),
            help="record: accept the rules as they are now. release: do that for the last time. "
            "Neither touches a version that is released already.",
        )
        parser.add_argument("project", nargs="?", default=".", metavar="FOLDER", help="the game's folder")

    def handle(self, *args: Any, action: str, project: str, **options: Any) -> None:
        folder, release = Path(project, "tests", "golden"), action == "release"
        for game in _games_in(Path(project).resolve()):
            try:
                versions = ", ".join(record_golden_logs(game, folder, release=release))
            except AssertionError as error:
                raise CommandError(f"The rules fail in a random game, so run their tests. {error}") from None
            if not versions:
                raise CommandError(
                    f"Every version of {game.name} is released, and their logs must not change. "
                    "To change the rules, add a new version to the game's `versions`."
                )
            self.stdout.write(f"{'Released' if release else 'Recorded'} {versions}. Commit {folder}.")


def _games_in(project: Path) -> list[type[Game]]:
    try:
        settings = tomllib.loads((project / "pyproject.toml").read_text(encoding="utf-8"))
        entries = settings["project"]["entry-points"][GROUP]
    except (OSError, KeyError):
        raise CommandError(
            f"{project} has no pyproject.toml that names a game. Give the game's folder, such as ./acorns."
        ) from None
    except tomllib.TOMLDecodeError as error:
        raise CommandError(f"Cannot read {project / 'pyproject.toml'}: {error}") from None
    sys.path.append(str(project))  # it need not be installed
    games: list[type[Game]] = [EntryPoint(name, value, GROUP).load() for name, value in entries.items()]
    for game in games:
        source = Path(inspect.getfile(game)).resolve()
        if not source.is_relative_to(project) or "site-packages" in source.relative_to(project).parts:
            raise CommandError(
                f"Another copy of {game.name} is installed, in {source.parent}. "
                f"Install this one with `pip install -e {project}`."
            )
    return games
