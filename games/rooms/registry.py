"""The games that this server offers."""

from collections.abc import Sequence

from django.core.exceptions import ImproperlyConfigured

from toadstool.game import Game as Game
from toadstool.game import Opening as Opening
from toadstool.kernel.referee import Referees
from toadstool.kernel.refusal import Invalid
from toadstool.kernel.rules import AnyRules
from toadstool.kernel.table import Rulebooks
from toadstool_games.rooms import errors, guard

_games: dict[str, Game] = {}


def register(game: Game) -> None:
    """Entry points come here, and so may an app's `ready()`. A subclass takes the place of its parent."""
    earlier = _games.get(game.name)
    if earlier and not isinstance(game, type(earlier)):
        raise ImproperlyConfigured(
            f"Two games are called {game.name!r}: {origin(earlier)} and {origin(game)}. Rename or remove one."
        )
    _games[game.name] = guard.guarded_game(game)


def origin(game: Game) -> str:
    return f"{type(game).__module__}:{type(game).__qualname__}"


def games() -> Sequence[Game]:
    return sorted(_games.values(), key=lambda game: (game.rank, game.name))


def game_named(name: str) -> Game:
    if name not in _games:
        names = ", ".join(game.name for game in games())
        raise Invalid("unknown_game", f"The game must be one of: {names}.")
    return _games[name]


def title_of(version: str) -> str:
    """What players call a game with this version of its rules. The game need not be installed."""
    name = version.partition("/")[0]
    game = _games.get(name)
    return game.titles.get(version, game.title) if game else name.capitalize()


def is_installed(name: str) -> bool:
    return name in _games


def require_rules(version: str) -> None:
    """A stored room outlives its game's package."""
    name = version.partition("/")[0]
    if name not in _games:
        raise errors.not_installed(f"The game {name!r}")
    if all(rules.version != version for rules in _games[name].versions):
        raise errors.not_installed(f"The version of {_games[name].title} with the rules {version}")


def rulebooks() -> Rulebooks:
    return {rules.version: rules for game in games() for rules in game.versions}


def referees() -> Referees:
    return {version: referee for game in games() for version, referee in game.referees.items()}


def game_of(rules: AnyRules) -> Game:
    return _games[rules.version.partition("/")[0]]
