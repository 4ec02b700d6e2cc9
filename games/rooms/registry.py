"""The games that this server offers."""

from collections.abc import Sequence
from typing import Any

from games.kernel.refusal import Invalid
from games.kernel.rules import Rules
from games.kernel.table import Rulebooks
from toadstool.game import Game as Game
from toadstool.game import Opening as Opening

_games: dict[str, Game] = {}


def register(game: Game) -> None:
    """Call this from the app's `ready()`."""
    _games[game.name] = game


def games() -> Sequence[Game]:
    return list(_games.values())


def game_named(name: str) -> Game:
    if name not in _games:
        raise Invalid("unknown_game", f"The game must be one of: {', '.join(_games)}.")
    return _games[name]


def rulebooks() -> Rulebooks:
    return {rules.version: rules for game in _games.values() for rules in game.versions}


def game_of(rules: Rules[Any]) -> Game:
    return _games[rules.version.partition("/")[0]]
