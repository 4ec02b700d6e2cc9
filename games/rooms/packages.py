"""Finds the installed games: every package that names one in the entry point group `toadstool.games`."""

import pickle
import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec

import msgspec
from django.apps import AppConfig, apps
from django.contrib.staticfiles import finders
from django.core.exceptions import ImproperlyConfigured

from toadstool.game import Game
from toadstool.kernel import declarations
from toadstool.variants import ResolvedVariant, resolve
from toadstool_games.rooms import registry

GROUP = "toadstool.games"
NAME = re.compile(r"[a-z][a-z0-9_-]{0,39}")
NAME_RULE = "A game's name is up to 40 of a-z, 0-9, - and _, and starts with a letter."


def django_apps() -> list[str]:
    """For the settings. As apps, the games' static files, models and commands are found."""
    return list(dict.fromkeys(app for entry in _entries() if (app := _app_of(entry))))


def register_all() -> None:
    """A game whose app was taken out of INSTALLED_APPS is left out."""
    found: dict[str, EntryPoint] = {}
    for entry in _entries():
        if (app := _app_of(entry)) and not apps.is_installed(app):
            continue
        with _blamed_on(entry):
            game = _checked(entry.load())
        first = found.setdefault(game.name, entry)
        if first.value != entry.value:
            raise ImproperlyConfigured(
                f"Two games are called {game.name!r}: {_label(first)} and {_label(entry)}. "
                "Rename or uninstall one."
            )
        registry.register(game)


def apps_of(game: Game) -> set[AppConfig]:
    """Its own, and that of any game that it extends."""
    return {app for kind in type(game).__mro__ if (app := apps.get_containing_app_config(kind.__module__))}


def switched_off_apps() -> set[str]:
    """The labels of the apps that hold no game but those that are switched off."""
    off: set[str] = set()
    on: set[str] = set()
    for game in registry.installed():
        (off if registry.is_switched_off(game.name) else on).update(app.label for app in apps_of(game))
    return off - on


def _entries() -> list[EntryPoint]:
    return sorted(entry_points(group=GROUP), key=lambda entry: (entry.name, entry.value))


def _app_of(entry: EntryPoint) -> str:
    """The package that holds the game, or "" for a lone module. The game itself may need Django's models,
    so it cannot be imported yet."""
    with _blamed_on(entry):
        spec = find_spec(entry.module)
        if spec is None:
            raise ModuleNotFoundError(f"No module named {entry.module!r}")
        return import_module(spec.parent).__name__ if spec.parent else ""


def _checked(kind: object) -> Game:
    if not (isinstance(kind, type) and issubclass(kind, Game)):
        raise TypeError("Its entry point must name a subclass of toadstool.game.Game.")
    game = kind()
    if not NAME.fullmatch(game.name):
        raise ValueError(NAME_RULE)
    if not game.title:
        raise ValueError("A game needs a title.")
    variants = resolve(game)
    for variant in variants:
        _check_variant(variant)
    if len({variant.name for variant in variants}) < len(variants):
        raise ValueError(f"Two of its variants have one name: {[variant.name for variant in variants]}.")
    versions = [rules.version for variant in variants for rules in variant.versions]
    for version in versions:
        if not version.startswith(f"{game.name}/") or versions.count(version) > 1:
            raise ValueError(f"Its rules must be called {game.name}/1, {game.name}/2 and so on: {versions}.")
    if strays := set(game.menu) - set(game.pages):
        raise ValueError(f"Its menu names pages that it does not list: {sorted(strays)}.")
    files = [path for each in (game, *variants) for path in (each.board, each.stylesheet, each.picture)]
    for path in (game.front, *files):
        if path and not finders.find(path):
            raise FileNotFoundError(f"{path} is not among its static files.")
    return game


def _check_variant(variant: ResolvedVariant) -> None:
    if not NAME.fullmatch(variant.name):
        raise ValueError(NAME_RULE.replace("game", "variant"))
    if not variant.title or not variant.versions:
        raise ValueError(f"{variant.name} needs a title and at least one version of its rules.")
    for rules in variant.versions:
        declarations.check(rules, variant.answered)
    if variant.options is not None:
        if not (isinstance(variant.options, type) and issubclass(variant.options, msgspec.Struct)):
            raise TypeError(f"The options of {variant.name} must be a subclass of msgspec.Struct.")
        msgspec.json.schema(variant.options)  # every page carries it, in the catalogue
    pickle.dumps(list(variant.versions))  # audits send every game's rules to another process


@contextmanager
def _blamed_on(entry: EntryPoint) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise ImproperlyConfigured(
            f"The game package {_label(entry)} is broken. Mend or uninstall it.\n"
            f"{type(error).__name__}: {error}"
        ) from error


def _label(entry: EntryPoint) -> str:
    return f"{entry.dist.name} ({entry.value})" if entry.dist else entry.value
