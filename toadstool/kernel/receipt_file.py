"""The receipt in a file that someone brings."""

import json
import re

from toadstool.kernel.receipts import Receipt
from toadstool.kernel.refusal import Invalid
from toadstool.kernel.shapes import parse_json, read

MAX_RECEIPT_BYTES = 16 * 2**10

_ENCLOSED = re.compile(r'<script id="receipt"[^<>]*>([^<]*)</script>')


def receipt_in(content: bytes) -> Receipt:
    """Give it a byte more than the limit, if the file has that many."""
    text = _text(content)
    if text.startswith("<") or '"action"' in text:
        raise _bad("This is a log or a web page, not a receipt.")
    if len(content) > MAX_RECEIPT_BYTES:
        raise _bad(f"This is too large for a receipt: the limit is {MAX_RECEIPT_BYTES // 2**10} KiB.")
    if not text:
        raise _bad("This file is empty.")
    value = parse_json(text)
    if not isinstance(value, dict) or value.keys().isdisjoint(Receipt.__struct_fields__):
        raise _bad("This is not a receipt, but other JSON.")
    return read(value, Receipt, "receipt", "bad_receipt")


def enclosed_receipt(start: bytes) -> Receipt | None:
    """The one in a saved replay page, given the start of any file. Logs and older pages have none."""
    text = _text(start[:MAX_RECEIPT_BYTES])
    found = _ENCLOSED.search(text) if text.startswith("<") else None
    return receipt_in(found[1].encode()) if found else None


def _text(content: bytes) -> str:
    return content.decode(json.detect_encoding(content), "replace").replace("\N{BYTE ORDER MARK}", "").strip()


def _bad(problem: str) -> Invalid:
    return Invalid("bad_receipt", f"{problem} A receipt is downloaded from a game's room or its replay.")
