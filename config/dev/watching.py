"""Notices when a game's files are saved."""

import os
import threading
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import entry_points
from importlib.util import cache_from_source, find_spec
from pathlib import Path

import watchfiles

from toadstool_config.dev.web import BUILT
from toadstool_games.rooms.packages import GROUP

# What rules may be made of. Other files are left out, so that a game which writes one causes no reload.
CODE = (".py", ".json", ".toml", ".yaml", ".yml", ".csv", ".txt")


def folders_of(name: str) -> list[Path]:
    """Found with no import, since the game may not import. For a variant's name, those of every game."""
    modules = _modules_of(name) or [entry.module for entry in entry_points(group=GROUP)]
    settings = filter(None, [os.environ.get("DJANGO_SETTINGS_MODULE")])  # it may install a game itself
    return _folders([*modules, *settings])


def projects_of(name: str) -> list[Path]:
    """The folder around the game's package, where its pyproject.toml would be."""
    around = (folder.parent for folder in _folders(_modules_of(name)))
    return [folder.parent if folder.name == "src" else folder for folder in around]


def _modules_of(name: str) -> list[str]:
    return [entry.module for entry in entry_points(group=GROUP, name=name.partition("/")[0])]


def _folders(modules: list[str]) -> list[Path]:
    folders: set[Path] = set()
    for package in {module.partition(".")[0] for module in modules}:
        if spec := find_spec(package):
            places = spec.submodule_search_locations or [str(Path(spec.origin or "").parent)]
            folders.update(Path(place).resolve() for place in places)
    return sorted(folders)


def saves(folders: list[Path], stop: threading.Event) -> Iterator[tuple[bool, bool]]:
    """For each burst of saves: whether code has changed, and whether a board has."""
    for changes in watchfiles.watch(BUILT, *folders, step=40, stop_event=stop, ignore_permission_denied=True):
        paths = {Path(path) for _, path in changes}
        boards = {path for path in paths if _is_for_browsers(path, folders) or path.parent == BUILT}
        code = {path for path in paths - boards if path.suffix in CODE}
        for path in code:
            # Python knows a source by its size and its time in whole seconds, so it can miss a quick edit.
            with suppress(OSError):
                Path(cache_from_source(path)).unlink()
        if code or boards:
            yield bool(code), bool(boards)


def _is_for_browsers(path: Path, folders: list[Path]) -> bool:
    return any(
        "static" in path.relative_to(folder).parts for folder in folders if path.is_relative_to(folder)
    )
