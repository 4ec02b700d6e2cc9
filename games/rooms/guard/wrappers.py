"""Guards a game's hooks and a table's views once, so that no caller has to remember to."""

import inspect
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import msgspec

from toadstool.game import Game, Variant
from toadstool.kernel.rules import View, Viewer
from toadstool.kernel.shapes import JsonObject
from toadstool.kernel.table import Table
from toadstool.variants import ResolvedVariant
from toadstool_games.rooms.errors import GameFault
from toadstool_games.rooms.guard.calls import Where, call

# Hooks that may take longer than the rules. Waits for the database and the process pool are not counted.
_SECONDS = {
    **dict.fromkeys(["open", "variant_for", "rematch", "fork", "open_round"], 10),
    **dict.fromkeys(["answer", "pitfall", "preview", "preview_page", "background_work"], 10),
    **dict.fromkeys(["load_content", "after_restore"], 60),
    "finish_rebuild": 3600,
}
_MAY_REFUSE = {*_SECONDS, "screen", "note_ending"}
_SEAT_BOTS = {"companions", "strategy"}  # so they are asked in a waiting room too

# What stands in for a hook that fails, where play can go on without it.
_FALLBACKS: dict[str, Callable[..., Any]] = {
    "allows_text": ResolvedVariant.allows_text,
    "background_work": Game.background_work,
    "companions": ResolvedVariant.companions,
    "free_places": ResolvedVariant.free_places,
    "load_content": Game.load_content,
    "may_act": lambda *_: False,
    "names_at": ResolvedVariant.names_at,
    "pitfall": ResolvedVariant.pitfall,
    "preview": ResolvedVariant.preview,
    "preview_page": Game.preview_page,
    "progress": ResolvedVariant.progress,
    "proposals": lambda *_: None,
    "strategy": lambda *_: None,
    "timed_action": ResolvedVariant.timed_action,
}

# Defaults that every move asks for, and that run none of a game's code.
_NEED_NO_GUARD = {
    ResolvedVariant.allows_text,
    ResolvedVariant.screen,
    ResolvedVariant.strategy,
    ResolvedVariant.summary,
    ResolvedVariant.timed_action,
}


class _GuardedTable(Table, frozen=True):
    """The tables that follow from one of these are guarded too."""

    def _view(self, viewer: Viewer, fields_of: Callable[[View], JsonObject]) -> JsonObject:
        where = Where("view", self.rules.version, self.room, self.seq, (self.head, viewer))
        return call(where, Table._view, self, viewer, fields_of, may_refuse=False)

    def legal_moves(self, seat: int) -> list[JsonObject]:
        where = Where("legal_moves", self.rules.version, self.room, self.seq, (self.head, seat))
        return call(where, Table.legal_moves, self, seat, may_refuse=False)


def guarded_table(table: Table) -> Table:
    return table if isinstance(table, _GuardedTable) else _GuardedTable(*msgspec.structs.astuple(table))


def guard_hooks(game: Game, variants: Sequence[ResolvedVariant]) -> None:
    for name in _hooks_of(Game) - _hooks_of(Variant):
        setattr(game, name, partial(_call_hook, game.name, game, name))
    for variant in variants:
        for name in _hooks_of(ResolvedVariant):
            setattr(variant, name, partial(_call_hook, game.name, variant, name))


def _hooks_of(kind: type) -> set[str]:
    return {name for name, _ in inspect.getmembers(kind, inspect.isfunction) if not name.startswith("_")}


def _call_hook(game_name: str, owner: Variant, name: str, /, *arguments: Any, **named: Any) -> Any:
    hook = getattr(type(owner), name)
    if arguments and isinstance(arguments[0], Table) and not arguments[0].begun and name not in _SEAT_BOTS:
        hook = getattr(ResolvedVariant, name)  # there is no state for the game's own hook to read
    if hook in _NEED_NO_GUARD:
        return hook(owner, *arguments, **named)
    try:
        return call(
            _where(game_name, owner, name, arguments),
            partial(hook, **named) if named else hook,
            owner,
            *arguments,
            seconds=_SECONDS.get(name, 0),
            may_refuse=name in _MAY_REFUSE,
        )
    except GameFault:
        if name not in _FALLBACKS:
            raise
        return _FALLBACKS[name](owner, *arguments, **named)


def _where(game_name: str, owner: Variant, name: str, arguments: tuple[Any, ...]) -> Where:
    first = arguments[0] if arguments else None
    table = first[0] if name == "pitfall" and first else first
    if not isinstance(table, Table):
        return Where(name, game_name, given=(owner.name, arguments))
    # Each attempt at a game's last move has a new hash, and this hook cannot be rehearsed away from the
    # writer.
    head = "" if name == "note_ending" else table.head
    return Where(name, table.rules.version, table.room, table.seq, (head, arguments[1:]))
