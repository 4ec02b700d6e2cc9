"""Guards a game's hooks and a table's views once, so that no caller has to remember to."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec

from toadstool.game import Game
from toadstool.kernel.rules import View, Viewer
from toadstool.kernel.shapes import JsonObject
from toadstool.kernel.table import Table
from toadstool_games.rooms.errors import GameFault
from toadstool_games.rooms.guard.calls import Where, call

_HOOKS = [name for name, _ in inspect.getmembers(Game, inspect.isfunction) if not name.startswith("_")]

# Hooks that may take longer than the rules. Waits for the database and the process pool are not counted.
_SECONDS = {
    **dict.fromkeys(["open", "open_for", "again", "rematch", "fork", "open_round"], 10),
    **dict.fromkeys(["answer", "pitfall", "preview", "preview_page", "background_work"], 10),
    "load_content": 60,
    "finish_rebuild": 3600,
}
_MAY_REFUSE = {*_SECONDS, "screen", "note_ending"}

# What stands in for a hook that fails, where play can go on without it.
_FALLBACKS: dict[str, Callable[..., Any]] = {
    "allows_text": Game.allows_text,
    "background_work": Game.background_work,
    "companions": Game.companions,
    "free_places": lambda *_: 0,
    "load_content": Game.load_content,
    "may_act": lambda *_: False,
    "names_at": Game.names_at,
    "pitfall": Game.pitfall,
    "preview": Game.preview,
    "preview_page": Game.preview_page,
    "progress": Game.progress,
    "proposals": Game.proposals,
    "strategy": Game.strategy,
}


class _GuardedTable(Table, frozen=True):
    """The tables that follow from one of these are guarded too."""

    def _view(self, viewer: Viewer, fields_of: Callable[[View], JsonObject]) -> JsonObject:
        where = Where("view", self.rules.version, self.room, self.seq, f"{self.head} {viewer}")
        return call(where, Table._view, self, viewer, fields_of, may_refuse=False)


def guarded_table(table: Table) -> Table:
    return table if isinstance(table, _GuardedTable) else _GuardedTable(*msgspec.structs.astuple(table))


def guarded_game(game: Game) -> Game:
    for name in _HOOKS:
        setattr(game, name, partial(_call_hook, game, name))
    return game


def _call_hook(game: Game, name: str, /, *arguments: Any, **named: Any) -> Any:
    hook = getattr(type(game), name)
    try:
        return call(
            _where(game, name, arguments),
            partial(hook, game, **named),
            *arguments,
            seconds=_SECONDS.get(name, 0),
            may_refuse=name in _MAY_REFUSE,
        )
    except GameFault:
        if name not in _FALLBACKS:
            raise
        return _FALLBACKS[name](game, *arguments, **named)


def _where(game: Game, name: str, arguments: tuple[Any, ...]) -> Where:
    first = arguments[0] if arguments else None
    table = first[0] if name == "pitfall" and first else first
    if not isinstance(table, Table):
        return Where(name, game.name, given=repr(arguments))
    # Each try at a game's last move has another hash, and no rehearsal can spare the writer this hook.
    head = "" if name == "note_ending" else table.head
    return Where(name, table.rules.version, table.room, table.seq, f"{head} {arguments[1:]}")
