"""The file: gzipped JSON Lines. A header, then each table's heading and rows, then an end mark."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from typing import IO, Any

import msgspec

FORMAT = "toadstool-backup/1"


class BackupError(Exception):
    """Its text is for the operator."""


class Header(msgspec.Struct, tag="header"):
    format: str
    # The rows fit the schema that these migrations make, so any later release can rebuild it and go on.
    migrations: list[tuple[str, str]]


class Heading(msgspec.Struct, tag="table"):
    table: str
    columns: list[str]


class End(msgspec.Struct, tag="end"):
    pass


Row = tuple[Any, ...]
Line = Header | Heading | Row | End

_decoder: msgspec.json.Decoder[Line] = msgspec.json.Decoder(Line)


def write(file: IO[bytes], header: Header, body: Iterable[Heading | Row]) -> None:
    with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file) as packed:
        for part in ([header], body, [End()]):
            packed.writelines(msgspec.json.encode(line) + b"\n" for line in part)
    file.flush()


def read(file: IO[bytes]) -> tuple[Header, Iterator[Heading | Row]]:
    """Damage may only show at the end, so keep nothing until the iterator is exhausted."""
    lines = _lines(file)
    try:
        header = next(lines, None)
    except BackupError:
        header = None
    if not isinstance(header, Header):
        raise BackupError("That is not a file made by `toadstool backup`, or its start is damaged.")
    if header.format != FORMAT:
        raise BackupError(f"That backup's format is {header.format}. It needs a newer Toadstool.")
    return header, _body(lines)


def _lines(file: IO[bytes]) -> Iterator[Line]:
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as packed:
            yield from map(_decoder.decode, packed)
    except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError, UnicodeDecodeError) as error:
        raise BackupError(f"The backup is damaged: {error}.") from None


def _body(lines: Iterator[Line]) -> Iterator[Heading | Row]:
    line: Line | None = None
    for line in lines:
        if isinstance(line, Heading | tuple):
            yield line
    if not isinstance(line, End):
        raise BackupError("The backup is damaged: it was never finished.")
