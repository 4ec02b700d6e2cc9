"""Turn untrusted JSON into typed values, or say what is wrong with it."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Annotated, Any, TypeVar, cast

import msgspec

from toadstool.kernel import complaints
from toadstool.kernel.refusal import Invalid, Unknown

T = TypeVar("T")
JsonObject = dict[str, Any]  # decoded JSON, such as a setup

MAX_INTEGER = 2**53 - 1
MAX_DEPTH = 32
MAX_NAME_LENGTH = 40  # the most characters in a player's name

Natural = Annotated[int, msgspec.Meta(ge=0, le=MAX_INTEGER)]  # a whole number that JavaScript reads exactly

_CONTENT = re.compile(r"[^\s\ufeff]")
# How msgspec reports a key, a choice of text or a tag that the shape does not list.
_UNKNOWN_NAME = re.compile(r"Object contains unknown field|Invalid (enum )?value ['\"]")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def parse_json(data: bytes | str) -> Any:
    """Decode UTF-8 JSON that is safe to store, hash and echo."""
    try:
        value = _DECODER.decode(data.decode() if isinstance(data, bytes) else data)
    except (ValueError, RecursionError) as error:
        raise _unreadable(error) from None
    require_storable(value)
    return value


def parse_json_values(text: str) -> Iterator[tuple[int, Any]]:
    """`parse_json` for values that follow one another, each with the line on which it starts."""
    line, start, end = 1, 0, 0
    while content := _CONTENT.search(text, end):
        line += text.count("\n", start, content.start())
        start = content.start()
        try:
            value, end = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            raise _unreadable(error) from None
        require_storable(value)
        yield line, value


def read(value: object, shape: type[T], what: str, code: str = "invalid") -> T:
    """Convert decoded JSON to `shape`, as in `read(setup, Setup, "setup")`. If it does not fit, this raises
    an Invalid with the `code`, which names `what` was being read and the field at fault."""
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        kind = Unknown if _UNKNOWN_NAME.match(str(error)) else Invalid
        raise kind(code, f"Invalid {what}: {complaints.of_shape(str(error), value, shape)}") from None


def to_json(value: msgspec.Struct) -> JsonObject:
    """A struct as a board or a bot would get it: tuples become lists, and the keys of dicts become text."""
    return cast(JsonObject, msgspec.json.decode(msgspec.json.encode(value)))


def to_json_fields(value: msgspec.Struct) -> JsonObject:
    """`to_json`, but each field's value stays encoded."""
    return _FIELDS.decode(msgspec.json.encode(value))


def clean_text(text: str, what: str = "A name", limit: int = MAX_NAME_LENGTH) -> str:
    """One line of a person's text, without its outer spaces. It may be empty."""
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        raise Invalid("bad_text", f"{what} cannot hold control characters or half an emoji.")
    text = text.strip()
    if len(text) > limit:
        raise Invalid("text_too_long", f"{what} can be at most {limit} characters long.")
    return text


def require_storable(value: Any) -> None:
    """Takes decoded JSON, and goes through it one level of nesting at a time."""
    level, texts = [value], []
    for _ in range(MAX_DEPTH):
        texts += [each for each in level if type(each) is str]
        inner: list[Any] = []
        for each in level:
            if type(each) is dict:
                texts += each
                inner += each.values()
            elif type(each) is list:
                inner += each
        if not (level := inner):
            break
    if any(type(each) in (dict, list) for each in level):
        raise _too_deep()
    if _UNSTORABLE.search("".join([*texts, *(each for each in level if type(each) is str)])):
        raise Invalid("bad_text", "Text cannot hold a NUL character or half an emoji.")


def _unreadable(error: Exception) -> Invalid:
    match error:
        case UnicodeDecodeError():
            return Invalid("bad_json", "This is not UTF-8 text.")
        case json.JSONDecodeError():
            return Invalid("bad_json", f"This is not valid JSON: {complaints.of_syntax(error)}")
        case RecursionError():
            return _too_deep()
    return Invalid("bad_json", "A number in this JSON is too long.")


def _too_deep() -> Invalid:
    return Invalid("too_deep", f"JSON can nest at most {MAX_DEPTH} levels deep.")


def _unique_keys(pairs: list[tuple[str, Any]]) -> JsonObject:
    # Parsers disagree on which of two equal keys wins, so one log could tell two stories.
    result: JsonObject = {}
    for key, value in pairs:
        if key in result:
            raise Invalid("bad_json", f"The key {json.dumps(key[:40])} appears twice in one JSON object.")
        result[key] = value
    return result


def _no_constant(name: str) -> None:
    raise Invalid("bad_json", f"This is not valid JSON: {name} is not a number.")


_FIELDS = msgspec.json.Decoder(dict[str, msgspec.Raw])
_DECODER = json.JSONDecoder(object_pairs_hook=_unique_keys, parse_constant=_no_constant)
