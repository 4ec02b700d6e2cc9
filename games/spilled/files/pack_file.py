"""The pack format, shared by the shipped packs and by the admin's import and export."""

from collections import Counter
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from toadstool.inputs import has_key, read_leniently
from toadstool.rules import Invalid
from toadstool_games.spilled.engine.cards import AreaCard, Cards, CritterCard, Name
from toadstool_games.spilled.files.lesson_entry import MAX_LESSONS, LessonEntry
from toadstool_games.spilled.files.text import decode_json

MAX_PACK_BYTES = 512 * 1024
MAX_CARDS = 200  # of each sort
MAX_DESCRIPTION_LENGTH = 500


class Pack(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Version 2 adds `lessons`, and nothing else."""

    format: Literal["toadstool-pack/1", "toadstool-pack/2"] = "toadstool-pack/1"
    name: Name
    description: Annotated[str, Meta(max_length=MAX_DESCRIPTION_LENGTH)] = ""
    critters: Annotated[tuple[CritterCard, ...], Meta(max_length=MAX_CARDS)] = ()
    areas: Annotated[tuple[AreaCard, ...], Meta(max_length=MAX_CARDS)] = ()
    lessons: Annotated[tuple[LessonEntry, ...], Meta(max_length=MAX_LESSONS)] | UnsetType = UNSET

    def __post_init__(self) -> None:
        Cards(self.critters, self.areas)  # refuses a repeated name
        if self.lessons is not UNSET and self.format == "toadstool-pack/1":
            raise ValueError('A pack with `lessons` needs "format": "toadstool-pack/2"')
        for slug, count in Counter(lesson.slug for lesson in self.lessons or ()).items():
            if count > 1:
                raise ValueError(f"Two lessons have the `slug` {slug!r}")

    @property
    def cards(self) -> Cards:
        return Cards(self.critters, self.areas)


def parse_pack(data: bytes) -> Pack:
    return read_pack(decode_json(data, MAX_PACK_BYTES))


def read_pack(value: object) -> Pack:
    if not has_key(value, "name") and (has_key(value, "puzzles") or has_key(value, "locations")):
        raise Invalid("bad_pack", "This file holds puzzles, and no cards. Import it under Puzzles.")
    return read_leniently(value, Pack, "pack")
