"""A gathering's results as files."""

import csv
import io
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator

from toadstool_games.gatherings import store
from toadstool_games.gatherings.history import archive, standings
from toadstool_games.gatherings.history.roll import Roll
from toadstool_games.gatherings.reading.snapshot import Snapshot
from toadstool_games.rooms import registry
from toadstool_games.rooms.errors import TooLarge
from toadstool_games.rooms.logs import store as room_store
from toadstool_games.rooms.reading.namesakes import told_apart
from toadstool_games.rooms.system import limits

_BEGINS_A_FORMULA = ("=", "+", "-", "@")


def results(now: Snapshot) -> bytes:
    """Excel reads a CSV file as UTF-8 only if it begins with the byte order mark."""
    rounds = [f"round {round.number} ({registry.title_of(round.rules)})" for round in now.roll.rounds]
    rows = list(_rows(now, rounds))
    # The name is first, where its quotes hold even for an Excel that splits at semicolons.
    columns = ["name", "points", "rank", "member", *rounds]
    columns += [extra for extra in ("label", "note") if any(row.get(extra) for row in rows)]
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, extrasaction="ignore", quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def _rows(now: Snapshot, round_columns: list[str]) -> Iterator[dict[str, object]]:
    """The standings, then whoever was removed after playing, then the rest of the class list."""
    # As typed, whatever the projector hides: a teacher must know whose row it is.
    names = dict(zip(now.people, told_apart([each.typed for each in now.people.values()]), strict=True))
    removed = [
        member for member in sorted(now.roll.removed) if any(member in each for each in now.round_points)
    ]
    labelled = [member for member in sorted(now.roll.arrived - now.roll.removed) if now.people[member].label]
    members = dict.fromkeys([*now.standings, *labelled, *removed])
    for member in members:
        rounds = standings.rounds_of(member, now.round_points)
        yield {
            "name": _as_text(names[member]),
            "points": standings.total(rounds),
            "rank": now.standings[member].rank if member in now.standings else None,
            "member": member,
            **dict(zip(round_columns, rounds, strict=True)),
            "label": _as_text(now.people[member].label),
            "note": "removed" if member in now.roll.removed else "",
        }
    shown = {now.people[member].label for member in members}
    for name in now.row.class_list:
        if name not in shown:
            yield {"label": _as_text(name), "note": "not picked"}


def logs(roll: Roll) -> bytes:
    """It names nobody."""
    content, size = io.BytesIO(), 0
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as packed:
        for path, lines in _files(roll):
            text = "".join(f"{line}\n" for line in lines).encode()
            if (size := size + len(text)) > archive.MAX_BYTES:
                raise _too_large(archive.MAX_BYTES)
            packed.writestr(path, text)
    if content.tell() > limits.MAX_ARCHIVE_BYTES:  # so the Verify page takes whatever is exported
        raise _too_large(limits.MAX_ARCHIVE_BYTES)
    return content.getvalue()


def _too_large(limit: int) -> TooLarge:
    problem = f"These logs are over the limit of {limit // 2**20} MiB for an archive."
    return TooLarge("too_large", f"{problem} Download each from its table's replay.")


def _files(roll: Roll) -> Iterator[tuple[str, Iterable[str]]]:
    yield archive.OWN_LOG, store.lines(roll.id)[: roll.seq + 1]
    for round in roll.rounds:
        for room in round.kept_rooms:
            yield archive.path_of(round, room), room_store.lines(room)


def _as_text(name: str) -> str:
    return f"'{name}" if unicodedata.normalize("NFKC", name).startswith(_BEGINS_A_FORMULA) else name
