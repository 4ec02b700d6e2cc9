"""Finds an installed game. Django starts only for one that needs it, and then on a throw-away database."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path

from toadstool.game import Game
from toadstool.rules import Invalid, JsonObject
from toadstool.variants import ResolvedVariant, choose, resolve
from toadstool_config import throwaway

_OUR_SETTINGS = ("", "toadstool_config.settings")  # any other module may register games of its own


def find(name: str, variant: str | None, options: JsonObject, scratch: Path | None) -> ResolvedVariant:
    """`name` is a game's or a variant's. With no `scratch` folder, content comes from the site's database."""
    if variant is None and "/" in name:
        name, _, variant = name.partition("/")
    if game := _plain_game(name, scratch):
        return choose(resolve(game), variant, options)
    games = _django_games(scratch)
    game = next((game for game in games if game.name == name), None)
    if game is None:
        named = _variant_called(name, variant, games)
        game, variant = named.game, named.name
    _prepare_database(scratch)
    return choose(resolve(game), variant, options)


def _variant_called(name: str, variant: str | None, games: Sequence[Game]) -> ResolvedVariant:
    every = [each for game in games for each in resolve(game)]
    named = [each for each in every if each.name == name and variant in (None, name)]
    if len(named) > 1:
        owners = " and ".join(each.game.name for each in named)
        raise Invalid("unknown_game", f"{owners} each have a variant {name}. Write GAME/{name}.")
    if not named:
        known = ", ".join(dict.fromkeys([*(game.name for game in games), *(each.name for each in every)]))
        advice = "Install a game of your own with `pip install -e FOLDER`."
        raise Invalid("unknown_game", f"There is no game {name!r}. These are installed: {known}. {advice}")
    return named[0]


def variants_of(name: str, scratch: Path | None) -> list[ResolvedVariant]:
    """For a worker, once `find` has found this game."""
    games = [game] if (game := _plain_game(name, scratch)) else _django_games(scratch)
    return resolve(next(game for game in games if game.name == name))


def _plain_game(name: str, scratch: Path | None) -> Game | None:
    """A game that needs no Django, which would take longer to start than a thousand small games."""
    if not scratch or os.environ.get("DJANGO_SETTINGS_MODULE", "") not in _OUR_SETTINGS:
        return None
    throwaway.point_environment_at(scratch)  # before the game is imported, since it may read the settings
    entries = list(entry_points(group="toadstool.games", name=name))
    if len(entries) != 1:
        return None
    # If it is broken, Django's start says so, with the package's name.
    with suppress(Exception):
        package = entries[0].module.rpartition(".")[0]
        if not (package and find_spec(f"{package}.models")):
            game = entries[0].load()()
            if isinstance(game, Game) and game.name == name and "django" not in sys.modules:
                return game
    return None


def _django_games(scratch: Path | None) -> list[Game]:
    import django
    from django.core.exceptions import ImproperlyConfigured

    from toadstool_config import environment

    try:
        if scratch:
            throwaway.set_up_django(scratch)
        else:
            environment.check()
            django.setup()
    except ImproperlyConfigured as error:
        raise Invalid("bad_settings", str(error)) from None

    from toadstool_games.rooms import registry

    # The registry's own have the server's guard around them, which would hide a traceback.
    return [type(game)() for game in registry.installed()]


def _prepare_database(scratch: Path | None) -> None:
    """A throw-away one gets the shipped content. The site's own is never created or migrated."""
    from django.core.management import CommandError
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    from toadstool_games.rooms.system import startup

    if scratch:
        startup.prepare()
        return
    advice = "Run `toadstool serve` once, or leave out --my-content."
    if connection.vendor == "sqlite" and not Path(name := connection.settings_dict["NAME"]).exists():
        raise Invalid("no_database", f"There is no database at {name}. {advice}")
    try:
        with startup.explained():
            executor = MigrationExecutor(connection)
            behind = executor.migration_plan(executor.loader.graph.leaf_nodes())
    except CommandError as error:
        raise Invalid("no_database", str(error)) from None
    if behind:
        raise Invalid("no_database", f"The database is older than this installation. {advice}")
