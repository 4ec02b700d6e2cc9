"""Files as people save them: in any common encoding, with one JSON value or many."""

import json
from itertools import islice

from toadstool.inputs import parse_json, parse_json_values
from toadstool.rules import Invalid


def decode_json(data: bytes, limit: int) -> object:
    return parse_json(_text(data, limit))


def decode_each(data: bytes, limit: int, most: int) -> list[tuple[str, object]]:
    """The values of a file that has one after another, or lists them in an array, each with its place."""
    found = list(islice(parse_json_values(_text(data, limit)), most + 1))
    match found:
        case [(_, [dict(), *_] as listed)]:
            values = [(f"item {number}", value) for number, value in enumerate(listed[: most + 1], 1)]
        case _:
            values = [(f"line {line}", value) for line, value in found]
    if isinstance(first := values[0][1], dict) and {"seq", "hash"} <= first.keys():
        raise Invalid("bad_puzzle", "This file is the log of a game. To watch or check it, use Verify.")
    if len(values) > most:
        raise Invalid("too_large", f"This file holds too many puzzles: the limit is {most:,}.")
    return values


def _text(data: bytes, limit: int) -> str:
    if len(data) > limit:
        size = f"{limit // 2**20} MiB" if limit >= 2**20 else f"{limit // 2**10} KiB"
        raise Invalid("too_large", f"This file is too large: the limit is {size}.")
    try:
        text = data.decode(json.detect_encoding(data)).lstrip("\N{BYTE ORDER MARK}").rstrip()
    except UnicodeDecodeError:
        raise Invalid("bad_json", "This file is neither UTF-8 nor UTF-16 text. Save it as UTF-8.") from None
    if not text.replace("\N{BYTE ORDER MARK}", "").strip():
        raise Invalid("bad_json", "This file is empty.")
    if text.lstrip().startswith("<"):
        raise Invalid("bad_json", "This file is a web page, not JSON. If it is a replay, use Verify.")
    return text
