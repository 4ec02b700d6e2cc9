import re
import shlex
import sys
from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.urls import get_resolver

from toadstool_config import game_routes
from toadstool_games.rooms import packages, registry

TEMPLATE = Path(__file__).parents[2] / "game_template"


class Command(BaseCommand):
    help = "Write a small, working game of your own in ./NAME."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", help="such as acorns or leaf-hunt")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        words = re.findall("[a-z0-9]+", name)
        blanks = {
            "name": name,
            "title": " ".join(words).title(),
            "class": "".join(words).title(),
            # With a prefix, a game called random or json shadows nothing.
            "package": "_".join(["toadstool", *words]),
        }
        _require_free(name, blanks["package"])
        try:
            _write(Path(name), blanks)
        except FileExistsError:
            raise CommandError(f"./{name} already exists. Choose another name, or another folder.") from None
        except OSError as error:
            raise CommandError(f"Cannot write ./{name}: {error.strerror}.") from None
        python = shlex.quote(sys.executable)
        self.stdout.write(
            f"{blanks['title']} is in ./{name}. To install it and run its tests:\n\n"
            f"  {python} -m pip install -e ./{name} pytest\n  {python} -m pytest {name}\n\n"
            "Then start the server, and it is on the home page."
        )


def _require_free(name: str, package: str) -> None:
    if not packages.NAME.fullmatch(name):
        raise CommandError(packages.NAME_RULE)
    if registry.is_installed(name) or find_spec(package):
        raise CommandError(f"A game called {name} is installed already. Choose another name.")
    if name in game_routes.reserved_names(get_resolver().url_patterns):
        raise CommandError(f"The name {name} belongs to one of the server's own routes. Choose another.")


def _write(project: Path, blanks: dict[str, str]) -> None:
    def filled(text: str) -> str:
        return re.sub(f"__({'|'.join(blanks)})__", lambda blank: blanks[blank[1]], text)

    project.mkdir()
    for source in TEMPLATE.rglob("*-tpl"):
        target = project / filled(str(source.relative_to(TEMPLATE)).removesuffix("-tpl"))
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(filled(source.read_text(encoding="utf-8")), encoding="utf-8")
