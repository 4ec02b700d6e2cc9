"""The games on offer, as a browser or a program is told of them."""

from enum import Enum
from functools import cache
from typing import Any, Literal, get_args, get_origin

import msgspec
from django.db.models import Q
from django.templatetags.static import static

from toadstool.game import Game
from toadstool.kernel import rules as kernel_rules
from toadstool.kernel import sealing
from toadstool.kernel.shapes import JsonObject
from toadstool.variants import ResolvedVariant, defines
from toadstool_games.rooms import registry, wire


def offered() -> list[wire.InstalledGame]:
    return [_describe_game(game) for game in registry.games()]


def not_switched_off(field: str = "game") -> Q:
    """Keeps the rooms of a game that is switched off out of a list. `field` holds a game's name."""
    off = [game.name for game in registry.installed() if registry.is_switched_off(game.name)]
    return ~Q(**{f"{field}__in": off}) if off else Q()


def _describe_game(game: Game) -> wire.InstalledGame:
    return wire.InstalledGame(
        name=game.name,
        title=game.title,
        description=game.description,
        board=_address(game.board),
        stylesheet=_address(game.stylesheet),
        picture=_address(game.picture),
        front=_address(game.front),
        credit=game.credit,
        pages=[wire.GamePage(page, game.menu.get(page)) for page in game.pages],
        variants=[_describe_variant(variant) for variant in registry.variants(game.name)],
    )


def _describe_variant(variant: ResolvedVariant) -> wire.InstalledVariant:
    players, secrets = variant.players, sealing.secrets_of(variant.versions[-1]) is not None
    lists_moves = kernel_rules.defines(variant.versions[-1], "legal_moves")
    drop_in = kernel_rules.players_of(variant.versions[-1]).drop_in
    # A game that gives no numbers may still need two players, and a table of one would wait for ever.
    usual = players.usual or min(max(players.least, 2), players.most)
    return wire.InstalledVariant(
        name=variant.name,
        title=variant.title,
        description=variant.description,
        rules=[rules.version for rules in variant.versions],
        players=wire.PlayerCount(players.least, usual, players.most, drop_in),
        options=_schema_of(variant.options) if variant.options else None,
        board=_address(variant.board),
        stylesheet=_address(variant.stylesheet),
        picture=_address(variant.picture),
        forks=defines(variant, "fork"),
        bots=defines(variant, "strategy") or (lists_moves and variant.random_bots),
        crowd=(defines(variant, "proposals") or lists_moves) and not secrets,
        secrets=secrets,
    )


def _address(path: str | None) -> str | None:
    return static(path) if path else None


@cache
def _schema_of(options: type[msgspec.Struct]) -> JsonObject:
    """msgspec puts the struct itself under `$defs`. A form wants its properties at the top."""
    schema = msgspec.json.schema(options)
    definitions = schema["$defs"]
    root: JsonObject = definitions[schema["$ref"].rpartition("/")[2]]
    # msgspec sorts a choice's values, which would offer "easy, hard, medium".
    for field in msgspec.structs.fields(options):
        order, own = _choices_in(field.type), root["properties"][field.encode_name]
        for member in own.get("anyOf", [own]):
            target = definitions[member["$ref"].rpartition("/")[2]] if "$ref" in member else member
            if "enum" in target:
                values = target["enum"]
                target["enum"] = list(dict.fromkeys([*(one for one in order if one in values), *values]))
    return root | {"$defs": definitions} if b'"$ref"' in msgspec.json.encode(root) else root


def _choices_in(hint: Any) -> list[object]:
    """The values of the enums and literals in a type, in the order in which they were written."""
    if isinstance(hint, type) and issubclass(hint, Enum):
        return [member.value for member in hint]
    if get_origin(hint) is Literal:
        return list(get_args(hint))
    return [value for argument in get_args(hint) for value in _choices_in(argument)]
