"""Makes up actions from their types, so that a game can be played with no knowledge of it."""

from random import Random
from typing import Any, get_args

from msgspec import inspect

from toadstool.kernel.actions import SERVER_FIELDS
from toadstool.kernel.rules import AnyRules
from toadstool.rules import Close, JsonObject

FEW = 8  # a number with no near limit is most often an index or a count
NEAR = 100
WORDS = ("", "a", "Ann", "ünï 🍄", "<b>")


def action_types(rules: AnyRules) -> list[Any]:
    return list(get_args(rules.actions) or (rules.actions,))


class Guesser:
    def __init__(self, rules: AnyRules, chance: Random) -> None:
        self._shapes = [inspect.type_info(shape) for shape in action_types(rules) if shape is not Close]
        self._chance = chance

    def action(self, view: JsonObject) -> JsonObject:
        """A field named like a number in the view, such as `turn`, is mostly copied from there."""
        action: JsonObject = self._value(self._chance.choice(self._shapes))
        for name in action:
            if type(view.get(name)) is type(action[name]) is int and self._chance.random() < 0.75:
                action[name] = view[name]
        return action

    def _value(self, shape: inspect.Type) -> Any:
        chance = self._chance
        match shape:
            case inspect.StructType():
                fields = [
                    field
                    for field in shape.fields
                    if field.name not in SERVER_FIELDS and (field.required or chance.random() < 0.5)
                ]
                tag = {shape.tag_field: shape.tag} if shape.tag_field else {}
                return tag | {field.encode_name: self._value(field.type) for field in fields}
            case inspect.Metadata():
                return self._value(shape.type)
            case inspect.UnionType():
                return self._value(chance.choice(shape.types))
            case inspect.LiteralType():
                return chance.choice(shape.values)
            case inspect.EnumType():
                return chance.choice(list(shape.cls)).value
            case inspect.BoolType():
                return chance.random() < 0.5
            case inspect.IntType():
                return self._integer(shape)
            case inspect.StrType():
                return chance.choice(WORDS)
            case inspect.TupleType():
                return [self._value(item) for item in shape.item_types]
            case inspect.CollectionType():
                least = shape.min_length or 0
                return [self._value(shape.item_type) for _ in range(chance.randint(least, least + 2))]
        return None

    def _integer(self, shape: inspect.IntType) -> int:
        low = shape.ge if shape.ge is not None else shape.gt + 1 if shape.gt is not None else -1
        high = shape.le if shape.le is not None else shape.lt - 1 if shape.lt is not None else None
        if high is None or high - low > NEAR:
            high = low + FEW
        return self._chance.randint(min(low, high), high)
