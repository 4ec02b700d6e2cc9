"""Files as people save them: any common encoding, and keys in any letter case."""

from collections.abc import Collection
from difflib import get_close_matches

from games.kernel.encoding import encoding_of
from games.kernel.refusal import Invalid
from games.kernel.shapes import parse_json

_QUOTE_LENGTH = 40


def decode_json(data: bytes, limit: int) -> object:
    if len(data) > limit:
        raise Invalid("too_large", f"This file is too large: the limit is {limit // 1024:,} KiB.")
    try:
        text = data.decode(encoding_of(data)).lstrip("\N{BYTE ORDER MARK}").rstrip()
    except UnicodeDecodeError:
        raise Invalid("bad_json", "This file is neither UTF-8 nor UTF-16 text. Save it as UTF-8.") from None
    if not text:
        raise Invalid("bad_json", "This file is empty.")
    return parse_json(text)


def quoted(text: str) -> str:
    return f"'{text}'" if len(text) <= _QUOTE_LENGTH else f"'{text[:_QUOTE_LENGTH]}...'"


def did_you_mean(word: str, known: Collection[str]) -> str:
    """A sentence that points to the nearest known word or, failing that, to all of them."""
    if close := get_close_matches(word[:_QUOTE_LENGTH], known, n=1):
        return f"Did you mean '{close[0]}'?"
    listed = sorted(known)
    return f"Choose from: {', '.join(listed[:30])}{', ...' if listed[30:] else '.'}"
