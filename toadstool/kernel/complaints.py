"""Says in a player's words what the JSON parser and msgspec find wrong."""

import json
import re
from collections.abc import Callable, Collection
from difflib import get_close_matches
from functools import cache
from typing import Any

from msgspec import inspect

Step = str | int

_QUOTE_LENGTH = 40

_AT_PATH = re.compile(r"(.*?)(?: - at `\$([\w.\[\]]*)`)?", re.DOTALL)
_STEP = re.compile(r"\[(\d+)\]|(\w+)")
_ABOUT_A_KEY = re.compile(r"Object (missing required|contains unknown) field `(.*)`", re.DOTALL)
_MSGSPEC_WORDS = ("Expected ", "Invalid ", "Object ")
_OWN_CHECK = re.compile(r"`([\w.\[\]]+)`(.*)", re.DOTALL)

_STRAY = {
    "“”„«»": 'change curly quotes to straight ones (")',
    "'\u2018\u2019": 'use double quotes (") in place of single ones',
    "`": "remove the ``` marks that came with the copied text",
    "/#": "remove the comment",
    "\u00a0\u202f\u200b\ufeff": "remove the invisible character, which is no ordinary space",
}
_MISTAKES = {
    "Unterminated string": 'a closing quote (") is missing from the text that starts',
    "Invalid control": 'a closing quote (") is missing, or a tab or line break is inside the quotes,',
    "Invalid \\": "a backslash in text must be written twice",
    "Extra data": "it should have ended, but more follows",
    "Expecting ','": "a comma or a closing bracket is missing",
    "Expecting ':'": "a colon is missing",
    "Expecting property name": "a name in double quotes should come",
}

type_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)


def of_syntax(error: json.JSONDecodeError) -> str:
    text, at = error.doc, error.pos
    before, found = text[:at].rstrip(), text[at : at + 1]
    mistake = next((words for start, words in _MISTAKES.items() if error.msg.startswith(start)), None)
    if not found:
        mistake = "it ends too soon" if before else "it is empty"
    elif "trailing comma" in error.msg or (before.endswith(",") and found in "]}"):
        mistake, at = "remove the comma after the last item", text.rindex(",", 0, at + 1)
    else:
        mistake = next((words for marks, words in _STRAY.items() if found in marks), mistake)
    mistake = mistake or (
        "put double quotes around the word" if found.isalpha() else f"'{found}' is out of place"
    )
    line, column = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
    where = f"line {line}, column {column}" if "\n" in text else f"column {column}"
    return f"{mistake} at {where}."


def of_shape(error: str, value: object, shape: Any) -> str:
    """`error` is msgspec's. It says where the fault is; the shape says what belongs there."""
    parts = _AT_PATH.fullmatch(error)
    assert parts
    message, path = parts[1], _steps(parts[2] or "")
    found, wanted = _follow(path, value, type_info(shape))
    if key := _ABOUT_A_KEY.fullmatch(message):
        if key[1] == "missing required":
            return f"{quoted(key[2])} is missing{f' from {place(*path)}' if path else ''}."
        structs = [each for each in _options(wanted) if isinstance(each, inspect.StructType)]
        return unknown_key(path, key[2], [field.encode_name for each in structs for field in each.fields])
    if own := _OWN_CHECK.fullmatch(message):
        return f"{place(*path, *_steps(own[1]))}{own[2]}."
    if message.startswith(_MSGSPEC_WORDS) and (words := _wanted(wanted)):
        return f"{place(*path)} must be {words}, not {_shown(found)}."
    if message.startswith(_MSGSPEC_WORDS):
        return f"{place(*path)} holds something that does not belong there."
    return f"{place(*path)}: {message}." if path else f"{message}."


def place(*path: Step) -> str:
    """`place("cards", 1, "name")` is "'name' in card 2". People count from 1."""
    words: list[str] = []
    for before, step in zip((None, *path), path, strict=False):
        if isinstance(step, str):
            words.append(quoted(step))
        elif isinstance(before, str) and re.search(r"(?<!ie)s$", before):
            words[-1] = f"{before[:-1]} {step + 1}"
        else:
            words.append(f"item {step + 1}")
    return " in ".join(reversed(words)) or "it"


def unknown_key(path: Collection[Step], key: str, known: Collection[str]) -> str:
    advice = did_you_mean(key.strip().lower(), known) if known else "Leave it out."
    return f"{place(*path)} has the unknown key {quoted(key)}. {advice}"


def quoted(text: str) -> str:
    return f"'{_shortened(text)}'"


def did_you_mean(word: str, known: Collection[str]) -> str:
    """A sentence that points to the nearest known word or, failing that, to all of them."""
    if close := get_close_matches(word[:_QUOTE_LENGTH], known, n=1):
        return f"Did you mean '{close[0]}'?"
    listed = sorted(known)
    return f"Choose from: {', '.join(listed[:30])}{', ...' if listed[30:] else '.'}"


def _shortened(text: str) -> str:
    return text if len(text) <= _QUOTE_LENGTH else f"{text[:_QUOTE_LENGTH]}..."


def _steps(path: str) -> list[Step]:
    return [key or int(index) for index, key in _STEP.findall(path)]


def _options(shape: inspect.Type | None) -> tuple[inspect.Type | None, ...]:
    if isinstance(shape, inspect.Metadata):
        return _options(shape.type)
    if isinstance(shape, inspect.UnionType):
        return tuple(option for each in shape.types for option in _options(each))
    return (shape,)


def _follow(path: list[Step], value: Any, shape: inspect.Type | None) -> tuple[object, inspect.Type | None]:
    """What is at `path`, and what should be."""
    for step in path:
        inner = (_inside(option, step, value) for option in _options(shape))
        try:
            shape, value = next(filter(None, inner)), value[step]
        except (StopIteration, LookupError, TypeError, AttributeError):
            return value, None  # a key of the file's own can imitate a path
    return value, shape


def _inside(shape: inspect.Type | None, step: Step, value: Any) -> inspect.Type | None:
    match shape, step:
        case inspect.StructType(), str() if (
            shape.tag_field is None or value.get(shape.tag_field) == shape.tag
        ):
            return next((field.type for field in shape.fields if field.encode_name == step), None)
        case inspect.CollectionType(), int():
            return shape.item_type
        case inspect.TupleType(), int(index):
            return shape.item_types[index]
    return None


def _wanted(shape: inspect.Type | None) -> str:
    return " or ".join(dict.fromkeys(filter(None, map(_kind, _options(shape)))))


def _kind(shape: inspect.Type | None) -> str | None:
    match shape:
        case inspect.IntType():
            least = shape.ge if shape.gt is None else shape.gt + 1
            most = shape.le if shape.lt is None else shape.lt - 1
            return f"a whole number{_between(least, most, span='from')}"
        case inspect.StrType(pattern=str(pattern)):
            return f"text of the form {pattern}"
        case inspect.StrType():
            return f"text{_between(shape.min_length, shape.max_length, unit=' characters')}"
        case inspect.CollectionType():
            return f"a list{_between(shape.min_length, shape.max_length, unit=' items')}"
        case inspect.TupleType():
            return f"a list of {len(shape.item_types)} items"
        case inspect.LiteralType():
            *others, last = map(_shown, shape.values)
            return f"{', '.join(others)} or {last}" if others else last
        case inspect.StructType() | inspect.DictType():
            return "an object in { }"
        case inspect.BoolType():
            return "true or false"
        case inspect.FloatType():
            return "a number"
        case inspect.DateType():
            return "a date written like 2031-12-31"
    return None


def _between(least: int | None, most: int | None, span: str = "of", unit: str = "") -> str:
    if most is None:
        return "" if least is None else f" of at least {least:,}{unit}"
    if least is None:
        return f" of at most {most:,}{unit}"
    return f" of exactly {most:,}{unit}" if least == most else f" {span} {least:,} to {most:,}{unit}"


def _shown(value: object) -> str:
    match value:
        case str():
            return quoted(value)
        case list() | tuple():
            return f"a list of {len(value)}"
        case None | bool() | int() | float():
            return _shortened(json.dumps(value))
    return "an object"
