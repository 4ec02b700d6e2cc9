"""Golden logs: recorded games that must always replay in the same way.

Each version of the rules has a folder, such as `golden/chess-1`. Every `.jsonl` log in it is replayed, so you
can add games that people played. A file called `RELEASED` stops the folder from being recorded again.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import msgspec

from toadstool.game import Game, Variant
from toadstool.kernel import log
from toadstool.kernel.differences import Diverged, replay_as_recorded
from toadstool.kernel.rules import AnyRules, Viewer
from toadstool.kernel.table import Table
from toadstool.testing.random_games import check_random_games
from toadstool.testing.room import Room, require
from toadstool.variants import resolve

RELEASED = "RELEASED"
VIEWS = "views.json"
# Games are recorded in batches, until either number is reached.
BATCH, ENOUGH_GAMES, ENOUGH_EVENTS = 6, 24, 300

_AFTER_RELEASE = """\
undo the edit. Make it in a subclass with the next `version`, add that to the end of the game's
`versions`, and run `toadstool golden record`. The stored games of {version} then keep their own rules."""
_RELEASED_ADVICE = "{version} is released, so " + _AFTER_RELEASE
_DRAFT_ADVICE = (
    "{version} is not released yet. If you meant this change, run `toadstool golden record`.\n"
    "Before people play games that they want to keep, run `toadstool golden release`.\n"
    "If they have already, " + _AFTER_RELEASE
)


def check_golden_logs(game: type[Game], folder: Path) -> None:
    """Fails if an edit to the rules has changed a recorded game: its facts, draws, deadlines or results, or
    what a player saw. A new action or a new field in the view changes none of those."""
    __tracebackhide__ = True
    versions = {_folder_of(rules, folder): rules for _, rules in _versions(game)}
    for marker in sorted(folder.glob(f"*/{RELEASED}")):
        lost = f"{marker.parent.name} was released, so stored games need it. Put it back in `versions`."
        require(marker.parent in versions, lost)
    for place, rules in versions.items():
        logs = sorted(place.glob("*.jsonl"))
        released = (place / RELEASED).exists()
        mend = "Restore them from version control." if released else "Run `toadstool golden record`."
        require(bool(logs), f"{rules.version} has no golden logs in {place}. {mend}")
        views = json.loads((place / VIEWS).read_bytes()) if (place / VIEWS).exists() else {}
        for path in logs:
            if change := _change_in(path, rules, views.get(path.name, {})):
                advice = (_RELEASED_ADVICE if released else _DRAFT_ADVICE).format(version=rules.version)
                raise AssertionError(f"The rules have changed the game in {path}.\n{change}\n\n{advice}")


def record_golden_logs(game: type[Game], folder: Path, *, release: bool = False) -> list[str]:
    """Records new random games for each version that is not released, and gives those versions."""
    recorded = []
    for variant, rules in _versions(game):
        place = _folder_of(rules, folder)
        if (place / RELEASED).exists():
            continue
        rooms = _random_games(variant, rules)  # first, so that broken rules leave the old logs in place
        place.mkdir(parents=True, exist_ok=True)
        for old in place.glob("random-*.jsonl"):
            old.unlink()
        for number, room in enumerate(rooms, 1):
            (place / f"random-{number:02}.jsonl").write_bytes(b"\n".join([*room.lines(), b""]))
        views = {path.name: _view_digests(_replay(path, rules)) for path in sorted(place.glob("random-*"))}
        (place / VIEWS).write_text(json.dumps(views, indent=1) + "\n", encoding="utf-8")
        if release:
            note = f"{rules.version} is released. Its rules and these files must never change.\n"
            (place / RELEASED).write_text(note, encoding="utf-8")
        recorded.append(rules.version)
    return recorded


def _versions(game: type[Game]) -> list[tuple[Variant, AnyRules]]:
    return [(variant, rules) for variant in resolve(game()) for rules in variant.versions]


def _folder_of(rules: AnyRules, folder: Path) -> Path:
    return folder / rules.version.replace("/", "-")


def _random_games(variant: Variant, rules: AnyRules) -> list[Room]:
    setup = variant.open({}, staff=False).setup
    rooms: list[Room] = []
    while len(rooms) < ENOUGH_GAMES and sum(len(room.events) for room in rooms) < ENOUGH_EVENTS:
        rooms += check_random_games(rules, setup, games=BATCH, seed=len(rooms), must_end=False)
    # Only the end of a game reveals the key to its sealed parts.
    return [room for room in rooms if not room.table.keeps_secrets or room.view["revealed"]]


def _change_in(path: Path, rules: AnyRules, recorded: dict[str, str]) -> str | None:
    try:
        # A log holds no state, so a new score or deadline shows only in the views.
        digests = _view_digests(_replay(path, rules))
    except Diverged as diverged:
        found = diverged.difference
        was, now = (msgspec.json.encode(each).decode() for each in (found.recorded, found.replayed))
        return f"Event {found.seq}, {found.part}:\n  recorded: {was}\n  replayed: {now}"
    changed = [f"`{name}`" for name, digest in digests.items() if recorded.get(name, digest) != digest]
    return f"The view now has other values for {', '.join(changed)}." if changed else None


def _replay(path: Path, rules: AnyRules) -> Iterator[Table]:
    events = [log.from_line(line.decode()) for line in path.read_bytes().splitlines()]
    closing = next((event.action for event in events if event.action["type"] == "close"), None)
    secret = bytes.fromhex(closing["secret"]) if closing else None
    table = None
    for event in events:
        table = replay_as_recorded(table, event, {rules.version: rules}, secret)
        yield table


def _view_digests(tables: Iterator[Table]) -> dict[str, str]:
    """For each field of the view, a digest of all that a spectator and each seat saw in it."""
    seen: dict[str, list[object]] = defaultdict(list)
    for table in tables:
        viewers: list[Viewer] = [None, *(table.seats.occupied if table.keeps_secrets else ())]
        for viewer in viewers:
            for name, value in table.view(viewer).items():
                seen[name].append(value)
    encoded = {name: msgspec.json.encode(values, order="sorted") for name, values in sorted(seen.items())}
    return {name: hashlib.sha256(data).hexdigest()[:12] for name, data in encoded.items()}
