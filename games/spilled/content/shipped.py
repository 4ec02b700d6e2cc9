"""The content that comes with Toadstool. Each part loads once, so no edit or deletion is ever undone."""

import logging
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import msgspec
from django.db import transaction

from toadstool.rules import Invalid, to_json
from toadstool_games.spilled.content import lesson_rows, pack_rows
from toadstool_games.spilled.content.catalog import Catalog, PackCards
from toadstool_games.spilled.engine.cards import Puzzle
from toadstool_games.spilled.files.pack_file import Pack, parse_pack
from toadstool_games.spilled.files.puzzle_file import CLASSIC_PUZZLE
from toadstool_games.spilled.models import DEFAULT_PACK, AuthoredPuzzle, Lesson, Shipment, StockedPuzzle
from toadstool_games.spilled.models import Pack as PackRow
from toadstool_games.spilled.puzzles.ladder import LADDER

log = logging.getLogger("toadstool.spilled")

CONTENT = Path(__file__).parent
STARTER_FILE = CONTENT / "starter" / "grades.json"


class StarterPuzzle(msgspec.Struct):
    shelf: str
    seed: str
    puzzle: Puzzle
    winning_lines: int
    level: int | None = None


class Starter(msgspec.Struct):
    """Solver results that a new server would otherwise wait for. `toadstool make_starter` writes them."""

    classic_deal: str  # its fingerprint
    classic_lines: int
    stock: list[StarterPuzzle]
    classic_level: int | None = None


def pack_names() -> list[str]:
    """The default pack comes first."""
    return sorted(
        (path.stem for path in CONTENT.glob("*.json")), key=lambda name: (name != DEFAULT_PACK, name)
    )


@cache
def pack(name: str) -> Pack:
    return parse_pack((CONTENT / f"{name}.json").read_bytes())


def starter() -> Starter:
    return msgspec.json.decode(STARTER_FILE.read_bytes(), type=Starter)


def load() -> None:
    parts: dict[str, Callable[[], None]] = {
        f"pack:{name}": partial(_load_pack, name) for name in pack_names()
    }
    parts |= {"puzzle:classic": _load_classic_deal, f"stock:{LADDER}": _load_stock}
    parts |= {f"lessons:{name}": partial(_load_lessons, name) for name in pack_names()}
    loaded = set(Shipment.objects.values_list("name", flat=True))
    for name, load_part in parts.items():
        if name in loaded:
            continue
        try:
            with transaction.atomic():
                load_part()
                Shipment.objects.create(name=name)
        except Invalid as refusal:
            # A later release may ship a name that an author has taken. Theirs wins.
            log.warning("Shipped content %s was not loaded. %s", name, refusal.detail)


def _load_pack(name: str) -> None:
    pack_rows.install(pack(name), publish=True)


def _load_lessons(name: str) -> None:
    """Loads the lessons with the cards as shipped, even if an author has edited those. A deleted pack gets no
    lessons."""
    file = pack(name)
    if row := PackRow.objects.filter(key=name).first():
        as_shipped = Catalog((PackCards(name, file.name, file.description, True, file.cards),))
        Lesson.objects.bulk_create(lesson_rows.row_of(entry, row, as_shipped) for entry in file.lessons or ())


def _load_classic_deal() -> None:
    grades = starter()
    AuthoredPuzzle.objects.create(
        title="The classic deal",
        slug="classic",
        file=to_json(CLASSIC_PUZZLE),
        published=True,
        winning_lines=grades.classic_lines,
        level=grades.classic_level,
        graded_as=grades.classic_deal,
    )


def _load_stock() -> None:
    StockedPuzzle.objects.bulk_create(
        StockedPuzzle(
            shelf=row.shelf,
            seed=row.seed,
            file=to_json(row.puzzle),
            winning_lines=row.winning_lines,
            level=row.level,
        )
        for row in starter().stock
    )
