"""Gives games their pages, and keeps them off the platform's addresses."""

from collections.abc import Iterator, Sequence

from django.core.exceptions import ImproperlyConfigured
from django.urls import URLPattern, URLResolver, path

from toadstool_config import pages
from toadstool_games.rooms import registry

API = "api/v1/"

Routes = Sequence[URLPattern | URLResolver]


def with_games(platform: Routes) -> list[URLPattern | URLResolver]:
    routes, reserved = list(platform), reserved_names(platform)
    for game in registry.games():
        if game.name in reserved:
            raise ImproperlyConfigured(
                f"The game {registry.origin(game)} cannot be called {game.name!r}: "
                f"/{API}{game.name} belongs to the platform."
            )
        routes += [path(page, pages.of_game, {"game": game, "page": page}) for page in game.pages]
    return routes


def reserved_names(routes: Routes) -> set[str]:
    """A game's own routes go under /api/v1/NAME/, so it cannot share a name with one of the platform's."""
    addresses = _platform_addresses(routes)
    return {address.removeprefix(API).partition("/")[0] for address in addresses if address.startswith(API)}


def _platform_addresses(routes: Routes, prefix: str = "") -> Iterator[str]:
    of_games = {game.urls for game in registry.games()}
    for route in routes:
        address = f"{prefix}{route.pattern}"
        if isinstance(route, URLPattern):
            yield address
        elif getattr(route.urlconf_module, "__name__", "") not in of_games:
            yield from _platform_addresses(route.url_patterns, address)
