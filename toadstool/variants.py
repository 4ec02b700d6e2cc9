"""A game's variants with every default filled in, for whatever runs games: a server, a simulation, a test."""

from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from toadstool.game import Game, Opening, Variant
from toadstool.parts import (
    Answers,
    Bots,
    Crowds,
    Deals,
    Forks,
    Listings,
    Records,
    Rounds,
    TimedActions,
    TypedText,
)
from toadstool.rules import GameRules, Invalid, JsonObject

__all__ = ["ResolvedVariant", "choose", "defines", "has_seats", "resolve", "with_rules", "with_seats"]


class ResolvedVariant(
    Variant, Answers, Bots, Crowds, Deals, Forks, Listings, Records, Rounds, TimedActions, TypedText
):
    """The type of a variant that has every part."""

    game: Game


def resolve(game: Game) -> list[ResolvedVariant]:
    """The first is the default."""
    if game.variants:
        return [_with_defaults(kind, game)() for kind in game.variants]
    only = object.__new__(_with_defaults(type(game), game))
    only.__dict__ = game.__dict__  # its author wrote one object, whose methods may share attributes
    return [only]


def choose(variants: Sequence[ResolvedVariant], name: str | None, options: JsonObject) -> ResolvedVariant:
    """The one of a game's variants that a request asks for, by name or else by its options."""
    game = variants[0].game
    if name is None:
        name = game.variant_for(options) or variants[0].name
    for variant in variants:
        if variant.name == name:
            return variant
    names = ", ".join(variant.name for variant in variants)
    raise Invalid("unknown_variant", f"The variant of {game.title} must be one of: {names}.")


def defines(variant: ResolvedVariant, method: str) -> bool:
    """Whether its author has replaced the default."""
    return getattr(type(variant), method) is not getattr(ResolvedVariant, method)


def has_seats(variant: Variant) -> bool:
    """Whether its number of places is an option, and so is fixed when a room opens."""
    return variant.options is not None and "seats" in variant.options.__struct_encode_fields__


def with_seats(variant: Variant, options: JsonObject, players: int) -> JsonObject:
    """The options for a table of this many, or of the nearest size that the variant allows."""
    if not has_seats(variant) or options.get("seats") is not None:
        return options
    return options | {"seats": min(max(players, variant.players.least), variant.players.most)}


def with_rules(variant: Variant, opening: Opening) -> Opening:
    return replace(opening, rules=opening.rules or variant.versions[-1].version)


def _with_defaults(kind: type[Variant], game: Game) -> type[ResolvedVariant]:
    # Inheriting from ResolvedVariant itself would fail for an author who lists the parts in another order.
    missing = [part for part in ResolvedVariant.__bases__ if not issubclass(kind, part)]
    files = {name: getattr(kind, name) or getattr(game, name) for name in ("board", "stylesheet", "picture")}
    members = {"__module__": kind.__module__, "game": game, **files}
    newest = next(reversed(getattr(kind, "versions", ())), None)
    if isinstance(newest, GameRules):
        members["players"] = newest.players
    return cast(type[ResolvedVariant], type(kind.__name__, (kind, *missing), members))
