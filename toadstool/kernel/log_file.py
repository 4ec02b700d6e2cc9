"""The log in a file that someone brings, which may be a saved replay page, or no log at all."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain

import msgspec

from toadstool.kernel.refusal import Invalid
from toadstool.kernel.shapes import JsonObject, parse_json, read

MAX_PAGE_BYTES = 64 * 2**20
_TELLING_BYTES = 4096

# The page escapes every "<" in its data.
_REPLAY_DATA = re.compile(rb'\bid="replay"[^<>]{0,100}>([^<]*)')
_EVENT_KEY = re.compile(rb'"(seq|prev|action|facts|hash)"')


class _Still(msgspec.Struct):
    event: JsonObject


class _Replay(msgspec.Struct):
    reel: list[_Still]


def log_in(chunks: Iterable[bytes]) -> Iterable[bytes]:
    """Takes and gives chunks of UTF-8."""
    chunks, first = iter(chunks), b""
    for chunk in chunks:
        if len(first := first + chunk) >= _TELLING_BYTES:
            break
    start, whole = first.removeprefix(codecs.BOM_UTF8).lstrip(), chain([first], chunks)
    if start.startswith(b"<"):
        return _events_in_page(whole)
    if start.startswith((b"{", b"[")) and not _EVENT_KEY.search(start):
        problem = "This is not the log of a game, but other JSON, such as a puzzle file or a pack of cards."
        raise Invalid("not_a_log", f"{problem} A log is downloaded from a game's replay.")
    if re.match(rb"\[|\{\s*\n", start):
        problem = "This log has been reformatted: it must have one whole event on each line."
        raise Invalid("not_a_log", f"{problem} Use the file as it was downloaded.")
    return whole


def _events_in_page(chunks: Iterable[bytes]) -> Iterator[bytes]:
    page = bytearray()
    for chunk in chunks:
        page += chunk
        if len(page) > MAX_PAGE_BYTES:
            raise Invalid("too_large", f"This web page is over the limit of {MAX_PAGE_BYTES // 2**20} MiB.")
    if not (data := _REPLAY_DATA.search(page)):
        problem = "This is a web page with no game in it."
        raise Invalid("not_a_log", f"{problem} Download the log, or the replay page, from the game's replay.")
    try:
        replay = read(parse_json(bytes(data[1])), _Replay, "replay")
    except Invalid:
        raise Invalid("not_a_log", "This replay page is damaged or cut short. Download it again.") from None
    for still in replay.reel:
        yield msgspec.json.encode(still.event) + b"\n"
