"""Files as people save them: any common encoding, and keys in any letter case."""

import codecs
from collections.abc import Collection
from difflib import get_close_matches

from games.kernel.refusal import Invalid
from games.kernel.shapes import parse_json

# UTF-32's little-endian mark begins with UTF-16's, so it must be tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_QUOTE_LENGTH = 40


def decode_json(data: bytes, limit: int) -> object:
    if len(data) > limit:
        raise Invalid("too_large", f"This file is too large: the limit is {limit // 1024:,} KiB.")
    try:
        text = data.decode(_encoding(data)).lstrip("\N{BYTE ORDER MARK}").rstrip()
    except UnicodeDecodeError:
        raise Invalid("bad_json", "This file is neither UTF-8 nor UTF-16 text. Save it as UTF-8.") from None
    if not text:
        raise Invalid("bad_json", "This file is empty.")
    return parse_json(text)


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # JSON begins with an ASCII character, so in UTF-16 one of the first two bytes is zero.
    if 0 in data[:2]:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return "utf-8"


def quoted(text: str) -> str:
    return f"'{text}'" if len(text) <= _QUOTE_LENGTH else f"'{text[:_QUOTE_LENGTH]}...'"


def did_you_mean(word: str, known: Collection[str]) -> str:
    """A sentence that points to the nearest known word or, failing that, to all of them."""
    if close := get_close_matches(word[:_QUOTE_LENGTH], known, n=1):
        return f"Did you mean '{close[0]}'?"
    listed = sorted(known)
    return f"Choose from: {', '.join(listed[:30])}{', ...' if listed[30:] else '.'}"
