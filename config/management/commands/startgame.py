import re
import shlex
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.urls import get_resolver

import toadstool
from toadstool_config import game_routes
from toadstool_games.rooms import packages, registry

# A project is the files of shared/ and of one template. If both have a file, the template's text replaces
# the shared file's `__own__` line, or the whole file if it has no such line.
TEMPLATES = Path(__file__).parents[2] / "game_templates"
OWN = "__own__\n"
DESCRIPTIONS = {
    "coop": "Lift leaves, fill the basket, and get it home before you find a wasp. For 1 to 8 players.",
    "cards": "Play your cards to snatch treasures from each other. For 2 to 5 players.",
    "party": "Pick a berry bush in secret, and hope that nobody else does. For 2 to 16 players.",
}


class Command(BaseCommand):
    help = "Write a small, working game of your own in ./NAME."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", help="such as acorns or leaf-hunt")
        parser.add_argument(
            "--template",
            choices=DESCRIPTIONS,
            default="coop",
            help="coop: all win or lose together (the default). cards: hidden hands, turns and a ranking. "
            "party: secret choices against a clock, with a board in TypeScript.",
        )

    def handle(self, *args: Any, name: str, template: str, **options: Any) -> None:
        words = re.findall("[a-z0-9]+", name)
        blanks = {
            "name": name,
            "title": " ".join(words).title(),
            "class": "".join(words).title(),
            # With a prefix, a game called random or json shadows nothing.
            "package": "_".join(["toadstool", *words]),
            "description": DESCRIPTIONS[template],
            "board_types": Path(toadstool.__file__).with_name("board.d.ts").read_text(encoding="utf-8"),
        }
        _require_free(name, blanks["package"])
        try:
            _create(Path(name), template, blanks)
        except FileExistsError:
            raise CommandError(f"./{name} already exists. Choose another name, or another folder.") from None
        except OSError as error:
            raise CommandError(f"Cannot write ./{name}: {error.strerror}.") from None
        python = shlex.quote(sys.executable)
        self.stdout.write(
            f"{blanks['title']} is in ./{name}. To install it and run its tests:\n\n"
            f"  {python} -m pip install -e ./{name} pytest\n  {python} -m pytest {name}\n\n"
            f"Then `toadstool dev {name}` lets you play every seat, and `toadstool serve` hosts it."
        )


def _require_free(name: str, package: str) -> None:
    if not packages.NAME.fullmatch(name):
        raise CommandError(packages.NAME_RULE)
    if registry.is_installed(name) or find_spec(package):
        raise CommandError(f"A game called {name} is installed already. Choose another name.")
    if name in game_routes.reserved_names(get_resolver().url_patterns):
        raise CommandError(f"The name {name} belongs to one of the server's own routes. Choose another.")


def _create(project: Path, template: str, blanks: dict[str, str]) -> None:
    project.mkdir()
    try:
        _write(project, template, blanks)
        _record_golden_logs(project, blanks)
    except BaseException:
        shutil.rmtree(project)  # half a project would only block the next try
        raise


def _write(project: Path, template: str, blanks: dict[str, str]) -> None:
    def filled(text: str) -> str:
        return re.sub(f"__({'|'.join(blanks)})__", lambda blank: blanks[blank[1]], text)

    shared, own = _files_of("shared"), _files_of(template)
    for name, text in (shared | own).items():
        if OWN in shared.get(name, ""):
            text = shared[name].replace(OWN, own.get(name, ""))
        target = project / filled(name)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(filled(text), encoding="utf-8")


def _files_of(template: str) -> dict[str, str]:
    folder = TEMPLATES / template
    return {
        str(file.relative_to(folder)).removesuffix("-tpl"): file.read_text(encoding="utf-8")
        for file in folder.rglob("*-tpl")
    }


def _record_golden_logs(project: Path, blanks: dict[str, str]) -> None:
    """They cannot ship with the template, because a log holds the game's name. Another process records them,
    so that this one does not import a game that is not installed."""
    script = (
        "import sys; from pathlib import Path; from toadstool.testing import record_golden_logs; "
        f"sys.path.append(sys.argv[1]); from {blanks['package']}.game import {blanks['class']}Game as game; "
        "record_golden_logs(game, Path(sys.argv[1], 'tests', 'golden'))"
    )
    subprocess.run([sys.executable, "-B", "-P", "-c", script, project], check=True)
