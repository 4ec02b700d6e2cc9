"""The games that this server offers, with their variants.

A game that TOADSTOOL_GAMES leaves out is switched off. Its Django app stays installed, so its tables are
still migrated and backed up, but it is in no list and none of its rooms opens.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from toadstool import variants as resolving
from toadstool.game import Game
from toadstool.kernel.referee import Referees
from toadstool.kernel.refusal import Invalid
from toadstool.kernel.rules import AnyRules
from toadstool.kernel.shapes import JsonObject
from toadstool.kernel.table import Rulebooks
from toadstool.variants import ResolvedVariant
from toadstool_games.rooms import errors, guard


class _Entry(NamedTuple):
    game: Game
    variants: Sequence[ResolvedVariant]


_games: dict[str, _Entry] = {}
_includes_switched_off = ContextVar("includes_switched_off", default=False)


def register(game: Game) -> None:
    """Entry points come here, and so may an app's `ready()`. A subclass takes the place of its parent."""
    earlier = _games.get(game.name)
    if earlier and not isinstance(game, type(earlier.game)):
        raise ImproperlyConfigured(
            f"Two games are called {game.name!r}: {origin(earlier.game)} and {origin(game)}. "
            "Rename or remove one."
        )
    resolved = resolving.resolve(game)
    guard.guard_hooks(game, resolved)
    _games[game.name] = _Entry(game, resolved)


def origin(game: Game) -> str:
    return f"{type(game).__module__}:{type(game).__qualname__}"


def installed() -> Sequence[Game]:
    """Whether or not they are switched on."""
    return sorted((entry.game for entry in _games.values()), key=lambda game: (game.rank, game.name))


def is_installed(name: str) -> bool:
    return name in _games


def is_switched_off(name: str) -> bool:
    chosen = settings.OFFERED_GAMES
    return bool(chosen) and name not in chosen and name in _games and not _includes_switched_off.get()


@contextmanager
def every_game() -> Iterator[None]:
    """For commands that check or rebuild stored games, whichever of them the site offers today."""
    token = _includes_switched_off.set(True)
    try:
        yield
    finally:
        _includes_switched_off.reset(token)


def games() -> Sequence[Game]:
    """Those on offer, in the site's order."""
    if not settings.OFFERED_GAMES or _includes_switched_off.get():
        return installed()
    for name in settings.OFFERED_GAMES:
        if name not in _games:
            names = ", ".join(game.name for game in installed())
            raise ImproperlyConfigured(
                f"TOADSTOOL_GAMES names {name!r}, but the installed games are: {names}."
            )
    return [_games[name].game for name in settings.OFFERED_GAMES]


def game_named(name: str) -> Game:
    if name not in _games or is_switched_off(name):
        names = ", ".join(game.name for game in games())
        raise Invalid("unknown_game", f"The game must be one of: {names}.")
    return _games[name].game


def variants(game_name: str | None = None) -> Sequence[ResolvedVariant]:
    """Those of one game, or of every game."""
    chosen = games() if game_name is None else [game_named(game_name)]
    return [variant for game in chosen for variant in _games[game.name].variants]


def choose(game_name: str, variant_name: str | None, options: JsonObject) -> ResolvedVariant:
    """The variant that a request asks for."""
    return resolving.choose(variants(game_name), variant_name, options)


def variant_with(version: str) -> ResolvedVariant | None:
    """The variant that has this version of its rules, if it is on offer."""
    name = version.partition("/")[0]
    for variant in _games[name].variants if name in _games and not is_switched_off(name) else ():
        for rules in variant.versions:
            if rules.version == version:
                return variant
    return None


def require_rules(version: str) -> ResolvedVariant:
    """`variant_with`, or a refusal. A stored room outlives its game's package."""
    if variant := variant_with(version):
        return variant
    name = version.partition("/")[0]
    if is_switched_off(name):
        raise errors.NotInstalled(
            "not_installed", "This site no longer offers that game. The room's log is kept."
        )
    if name not in _games:
        raise errors.not_installed(f"The game {name!r}")
    raise errors.not_installed(f"The version of {_games[name].game.title} with the rules {version}")


def variant_of(rules: AnyRules) -> ResolvedVariant:
    return require_rules(rules.version)


def title_of(version: str) -> str:
    """What players call a game with this version of its rules. The game need not be installed."""
    variant = variant_with(version)
    return variant.title if variant else version.partition("/")[0].capitalize()


def rulebooks() -> Rulebooks:
    return {rules.version: rules for variant in variants() for rules in variant.versions}


def referees() -> Referees:
    return {version: referee for variant in variants() for version, referee in variant.referees.items()}
