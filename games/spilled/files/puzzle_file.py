"""Reading a puzzle file."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from toadstool.inputs import did_you_mean, place, quoted, read_leniently
from toadstool.rules import Invalid
from toadstool_games.spilled.engine.cards import (
    AREAS,
    QUEUE_LENGTH,
    Card,
    Cards,
    Deal,
    Location,
    Puzzle,
    kind_of,
)
from toadstool_games.spilled.files.text import decode_each

MAX_PUZZLE_BYTES = 64 * 1024
MAX_PUZZLES_IN_A_FILE = 100_000

CLASSIC_PUZZLE = Puzzle(
    critters=("grizzly", "gopher", "penguin", "goose", "frog", "crocodile", "rhino", "sheep"),
    locations=(Location("beach", 20), Location("canyon", 21), Location("jungle", 15)),
)


class _PuzzleFile(Struct):
    critters: Annotated[tuple[str, ...], Meta(min_length=QUEUE_LENGTH, max_length=QUEUE_LENGTH)]
    # The public implementation saves null for "the classic three".
    locations: Annotated[tuple[Location, ...], Meta(min_length=AREAS, max_length=AREAS)] | None = None


def parse_puzzle(data: bytes, cards: Cards) -> Deal:
    (_, first), *others = decode_each(data, MAX_PUZZLE_BYTES, MAX_PUZZLES_IN_A_FILE)
    deal = read_puzzle(first, cards)
    if others:
        problem = (
            f"This file holds {len(others) + 1:,} puzzles. Save the one that you want in a file of its own."
        )
        raise Invalid("bad_json", problem)
    return deal


def read_puzzle(value: object, cards: Cards) -> Deal:
    """The deal that a decoded puzzle file describes, out of the given cards."""
    file = read_leniently(value, _PuzzleFile, "puzzle")
    critters = tuple(
        _kind(name, cards.critters, "critter", place("critters", index))
        for index, name in enumerate(file.critters)
    )
    locations = tuple(
        Location(_kind(area.type, cards.areas, "area", place("locations", index)), area.mushrooms)
        for index, area in enumerate(file.locations or CLASSIC_PUZZLE.locations)
    )
    return Deal.of(Puzzle(critters, locations), cards)


def _kind(name: str, cards: Iterable[Card], noun: str, where: str) -> str:
    kind, known = kind_of(name), [card.kind for card in cards]
    if kind not in known:
        advice = did_you_mean(kind, known)
        raise Invalid("unknown_card", f"There is no {noun} called {quoted(name)} ({where}). {advice}")
    return kind
