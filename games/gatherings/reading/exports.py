"""A gathering's results as files."""

import csv
import io
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator

from games.gatherings import store
from games.gatherings.history import archive
from games.gatherings.history.roll import Roll
from games.gatherings.reading.snapshot import Snapshot
from games.rooms.errors import TooLarge
from games.rooms.logs import store as room_store

_BEGINS_A_FORMULA = ("=", "+", "-", "@")


def results(now: Snapshot) -> bytes:
    """Excel reads a CSV file as UTF-8 only if it begins with the byte order mark."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    # The name is first, where its quotes hold even for an Excel that splits at semicolons.
    rounds = (f"round {round.number} ({round.game})" for round in now.roll.rounds)
    writer.writerow(["name", "points", "rank", "member", *rounds])
    for each in now.standings.values():
        name = now.people[each.member].typed  # a teacher must know whose row it is
        writer.writerow([_as_text(name), each.points, each.rank, each.member, *each.rounds])
    return text.getvalue().encode("utf-8-sig")


def logs(roll: Roll) -> bytes:
    """It names nobody."""
    content, size = io.BytesIO(), 0
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as packed:
        for path, lines in _files(roll):
            text = "".join(f"{line}\n" for line in lines).encode()
            if (size := size + len(text)) > archive.MAX_BYTES:
                limit = f"These logs are over the limit of {archive.MAX_BYTES // 2**20} MiB for an archive."
                raise TooLarge("too_large", f"{limit} Download each from its table's replay.")
            packed.writestr(path, text)
    return content.getvalue()


def _files(roll: Roll) -> Iterator[tuple[str, Iterable[str]]]:
    yield archive.OWN_LOG, store.lines(roll.id)[: roll.seq + 1]
    for round in roll.rounds:
        for room in round.kept_rooms:
            yield archive.path_of(round, room), room_store.lines(room)


def _as_text(name: str) -> str:
    return f"'{name}" if unicodedata.normalize("NFKC", name).startswith(_BEGINS_A_FORMULA) else name
