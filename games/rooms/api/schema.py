"""Teaches drf-spectacular about msgspec's Structs, so that the schema comes from the very types in use."""

from collections import defaultdict
from types import UnionType
from typing import Any, get_args

import msgspec
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import Direction, OpenApiParameter
from rest_framework.permissions import SAFE_METHODS

from toadstool.kernel.actions import Create, Join, Leave, Remove, TakeHost
from toadstool.kernel.reel import Still
from toadstool_games.rooms import registry, wire
from toadstool_games.rooms.api import idempotency
from toadstool_games.rooms.api.base import ApiView
from toadstool_games.rooms.people import identity

_REF = "#/components/schemas/"

# Shapes that no route names directly: frames, lines of a stream, and the actions of every game.
_mentioned: set[Any] = {wire.Problem, wire.ActFrame, Still, Create, Join, Leave, Remove, TakeHost}
_unions: dict[str, Any] = {"ServerFrame": wire.ServerFrame}


_IDEMPOTENCY_KEY = OpenApiParameter(
    idempotency.HEADER,
    str,
    "header",
    pattern=f"^{idempotency.KEY}$",
    description="A random key. A repeat with the same one is done once, and gets the first reply again.",
)


class Operations(AutoSchema):
    def get_override_parameters(self) -> list[Any]:
        view = self.view
        takes_key = isinstance(view, ApiView) and view.stores_replies and not view.read_only
        return [_IDEMPOTENCY_KEY] if takes_key and self.method not in SAFE_METHODS else []

    def _get_request_for_media_type(self, serializer: Any, direction: Direction = "request") -> Any:
        if _is_struct(serializer):
            return _mention(serializer), True
        return super()._get_request_for_media_type(serializer, direction)  # type: ignore[no-untyped-call]

    def _get_response_bodies(self, direction: Direction = "response") -> Any:
        declared: Any = self.get_response_serializers()
        responses: dict[str, Any] = {}
        for key, shape in (declared if isinstance(declared, dict) else {200: declared}).items():
            status, media_type = key if isinstance(key, tuple) else (key, "application/json")
            response = responses.setdefault(str(status), {"description": "Success.", "content": {}})
            if shape is not None:
                response["content"][media_type] = {"schema": _reply(shape)}
        problem = {"application/json": {"schema": _mention(wire.Problem)}}
        responses["4XX"] = {"description": "Refused.", "content": problem}
        responses["503"] = {"description": "Busy or unavailable; try again.", "content": problem}
        return responses


class Credentials(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "toadstool_games.rooms.api.authentication.PlayerAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> Any:
        description = f"From POST /api/v1/guests. A browser sends the {identity.COOKIE} cookie instead."
        return {"type": "http", "scheme": "bearer", "description": description}


def publish(name: str, union: Any) -> None:
    """For the frames of another socket."""
    _unions[name] = union


def add_structs(result: dict[str, Any], **kwargs: Any) -> dict[str, Any]:
    """Define every Struct that was mentioned. A game's are prefixed with its name."""
    by_prefix: dict[str, dict[str, Any]] = defaultdict(dict, {"": dict(_unions)})
    for shape in _mentioned:
        by_prefix[_prefix(shape)][shape.__name__] = shape
    for game in registry.games():
        by_prefix[game.name.title()].update(game.wire_types)
    options = []
    for variant in registry.variants():
        if variant.options:
            prefix, name = variant.game.name.title(), variant.options.__name__
            by_prefix[prefix][name] = variant.options
            options.append(prefix + name)

    schemas: dict[str, Any] = {}
    for prefix, shapes in by_prefix.items():
        roots, parts = msgspec.json.schema_components(shapes.values(), ref_template=f"{_REF}{prefix}{{name}}")
        for name, root in zip(shapes, roots, strict=True):
            if name in parts and root != {"$ref": f"{_REF}{prefix}{name}"}:
                raise ValueError(f"Two types are both called {prefix}{name}.")
            parts.setdefault(name, root)
        schemas |= {prefix + name: schema for name, schema in parts.items()}
    _offer_choices(schemas, "ActionRequest", "action", "Action", "Leave", "Remove", "TakeHost")
    _offer_choices(schemas, "NewRoom", "options", "Options", *options)
    schemas["NewRoom"]["properties"]["game"]["examples"] = [game.name for game in registry.games()]
    result.setdefault("components", {})["schemas"] = _without_tuples(dict(sorted(schemas.items())))
    return result


def _offer_choices(schemas: dict[str, Any], request: str, field: str, game_type: str, *others: str) -> None:
    """The platform sees this field as any object. Show readers what each game takes there."""
    names = [*(game.name.title() + game_type for game in registry.games()), *others]
    choices = [{"$ref": _REF + name} for name in dict.fromkeys(names) if name in schemas]
    schemas[request]["properties"][field] = {"anyOf": [*choices, {"type": "object"}]}


def _without_tuples(schema: Any) -> Any:
    """Write a tuple as an array of fixed length, since schemathesis cannot read `prefixItems` in a reply."""
    if isinstance(schema, list):
        return [_without_tuples(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    plain = {key: _without_tuples(value) for key, value in schema.items()}
    if "prefixItems" in plain:
        plain["items"] = {"anyOf": plain.pop("prefixItems")}
    return plain


def _reply(shape: Any) -> dict[str, Any]:
    if isinstance(shape, UnionType):
        return {"anyOf": [_mention(each) for each in get_args(shape)]}
    return _mention(shape) if _is_struct(shape) else {"type": "string"}


def _is_struct(shape: Any) -> bool:
    return isinstance(shape, type) and issubclass(shape, msgspec.Struct)


def _mention(shape: type) -> dict[str, str]:
    _mentioned.add(shape)
    return {"$ref": f"{_REF}{_prefix(shape)}{shape.__name__}"}


def _prefix(shape: type) -> str:
    for game in registry.games():
        if shape.__module__.startswith(type(game).__module__.rpartition(".")[0] + "."):
            return game.name.title()
    return ""
