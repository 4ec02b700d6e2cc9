"""The process that imports the game. A save ends it, so no old code lingers and no loop can hang the page."""

import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path

import msgspec
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.exceptions import ImproperlyConfigured

from toadstool.game import Game
from toadstool.kernel.refusal import Invalid, Refusal
from toadstool.variants import resolve
from toadstool_config import throwaway
from toadstool_config.dev import limits
from toadstool_config.dev.engine import Engine
from toadstool_config.dev.script import Command, Position, Reply
from toadstool_games.rooms import packages, registry
from toadstool_games.rooms.system.pool_process import when_parent_dies

# Imported while this process is the spare, so that a save waits only for the game itself.
_LIBRARIES = (
    "django.contrib.admin",
    "django.contrib.auth.hashers",
    "django.contrib.messages",
    "django.db.backends.sqlite3.base",
    "django.db.migrations.executor",
    "django.forms",
    "django.template.defaulttags",
    "django.test",
    "django.views.generic",
    "django_stubs_ext",
    "psycopg",
    "redis.asyncio",
    "toadstool_games.rooms.wire",
)


def main(pipe: Connection, name: str, folder: Path, last_words: Path) -> None:
    """Answers each (position, command) with a Reply. `folder` is the throw-away data directory."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server stops us
    when_parent_dies(lambda: os._exit(0))
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    for library in _LIBRARIES:
        import_module(library)
    answer = None
    with suppress(EOFError, BrokenPipeError):
        while True:
            request = pipe.recv()
            if answer is None:
                limits.write_last_words_to(last_words.open("w"))
                answer = _loaded(name, folder, pipe)
            pipe.send(answer(*request))


def _loaded(name: str, folder: Path, pipe: Connection) -> Callable[[Position | None, Command], Reply]:
    try:
        with limits.noting_slow_imports(pipe.send):
            limits.timed(throwaway.set_up_django, folder, seconds=limits.SLOW_SECONDS)
        game, first = _find(name)
        from toadstool_games.rooms.reading import catalogue  # it needs the apps to be loaded

        settings.OFFERED_GAMES = [game.name]
        _prepare_database(game, folder)
        # Afresh, since the registry's own hooks are guarded, and would hide a traceback.
        engine = Engine(resolve(type(game)()), first)
        described = catalogue.offered()[0]
    except Refusal as refusal:
        failed = Reply(refusal=(refusal.code, refusal.detail), crash=refusal.detail)
        return lambda *_: failed
    except (Exception, SystemExit) as error:
        cause = error.__cause__ if isinstance(error, ImproperlyConfigured) else None
        failed = Reply(crash=limits.traceback_of(cause or error))
        return lambda *_: failed
    storages = [each for finder in finders.get_finders() for each in getattr(finder, "storages", {}).values()]
    static_folders = [str(storage.location) for storage in storages]

    def answer(position: Position | None, command: Command) -> Reply:
        refused = crash = picture = None
        try:
            try:
                position = engine.run(position, command)
            except Refusal as refusal:
                refused = refusal.code, refusal.detail
            except (Exception, SystemExit) as error:
                crash = limits.traceback_of(error)
            drawn = engine.draw(position) if position else None
            picture = msgspec.json.encode({"game": described, "table": drawn})
        except Refusal as refusal:  # the script's variant or rules are gone
            crash, picture = refusal.detail, msgspec.json.encode({"game": described, "table": None})
        except (Exception, SystemExit) as error:
            crash = limits.traceback_of(error)
        return Reply(position, picture, refused, crash, static_folders)

    return answer


def _find(name: str) -> tuple[Game, str]:
    """The game with this name, or with a variant of this name, and the variant to start with."""
    if registry.is_installed(name):
        return registry.game_named(name), registry.variants(name)[0].name
    for variant in registry.variants():
        if name in (variant.name, f"{variant.game.name}/{variant.name}"):
            return variant.game, variant.name
    names = dict.fromkeys(
        each for variant in registry.variants() for each in (variant.game.name, variant.name)
    )
    advice = "To install a game of your own, run `pip install -e FOLDER`."
    raise Invalid(
        "unknown_game", f"No game is called {name!r}. These are installed: {', '.join(names)}. {advice}"
    )


def _prepare_database(game: Game, folder: Path) -> None:
    """Looking for migrations is too slow for every save, so it is done only when the game has a new one."""
    from toadstool_games.rooms.system import startup

    files = (file for app in packages.apps_of(game) for file in Path(app.path).glob("migrations/*.py"))
    migrations, stamp = str(sorted(files)), folder / "migrated"
    if not stamp.exists() or stamp.read_text() != migrations:
        startup.prepare()
        stamp.write_text(migrations)
