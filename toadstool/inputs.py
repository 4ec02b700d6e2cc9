"""Reading JSON that people wrote, such as an uploaded puzzle, with errors that say what to change."""

import re
from functools import reduce
from typing import TypeVar

from msgspec import inspect

from toadstool.kernel.complaints import Step, did_you_mean, place, quoted, type_info, unknown_key
from toadstool.kernel.refusal import Invalid
from toadstool.kernel.shapes import JsonObject, parse_json, parse_json_values, read

__all__ = ["did_you_mean", "has_key", "parse_json", "parse_json_values", "place", "quoted", "read_leniently"]

T = TypeVar("T")

_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,15}(\.0{1,2})?")  # "1.000" may mean a thousand


def read_leniently(value: object, shape: type[T], what: str) -> T:
    """Like `read`, but it forgives stray spaces, quoted numbers and the case of keys and keywords."""
    code = f"bad_{what}"
    try:
        tidied = _tidy(value, type_info(shape), ())
    except ValueError as problem:
        raise Invalid(code, f"Invalid {what}: {problem}") from None
    return read(tidied, shape, what, code)


def has_key(value: object, key: str) -> bool:
    """Whether `read_leniently` would find this key in `value`."""
    return isinstance(value, dict) and any(spelling.strip().lower() == key for spelling in value)


def _tidy(value: object, shape: inspect.Type, path: tuple[Step, ...]) -> object:
    match shape, value:
        case inspect.UnionType(types=choices), _:
            return reduce(lambda tidied, choice: _tidy(tidied, choice, path), choices, value)
        case inspect.StructType(), dict(fields):
            return _tidy_object(fields, shape, path)
        case inspect.VarTupleType(), list(items):
            _check_length(len(items), shape, path)
            return [_tidy(item, shape.item_type, (*path, index)) for index, item in enumerate(items)]
        case inspect.TupleType(item_types=kinds), list(items) if len(items) == len(kinds):
            return [_tidy(item, kinds[index], (*path, index)) for index, item in enumerate(items)]
        case inspect.LiteralType(), str(word):
            return _keyword(word, [str(choice) for choice in shape.values], path)
        case inspect.IntType(), str() | float() if _WHOLE_NUMBER.fullmatch(str(value).strip()):
            return int(float(str(value)))
        case inspect.StrType(), str(text):
            return text.strip()
    return value


def _tidy_object(value: JsonObject, shape: inspect.StructType, path: tuple[Step, ...]) -> JsonObject:
    fields = {field.encode_name: field.type for field in shape.fields}
    tidied: JsonObject = {}
    for spelling, item in value.items():
        key = spelling.strip().lower()
        if key not in fields:
            raise ValueError(unknown_key(path, spelling, fields))
        if key in tidied:
            raise ValueError(f"{place(*path)} has the key '{key}' twice.")
        tidied[key] = _tidy(item, fields[key], (*path, key))
    return tidied


def _keyword(spelling: str, words: list[str], path: tuple[Step, ...]) -> str:
    word = spelling.strip().lower()
    if word not in words:
        raise ValueError(f"{place(*path)} cannot be {quoted(spelling)}. {did_you_mean(word, words)}")
    return word


def _check_length(length: int, shape: inspect.VarTupleType, path: tuple[Step, ...]) -> None:
    if shape.max_length is not None and not (shape.min_length or 0) <= length <= shape.max_length:
        bound = "exactly" if shape.min_length == shape.max_length else "at most"
        raise ValueError(f"{place(*path)} must list {bound} {shape.max_length}, but lists {length}.")
