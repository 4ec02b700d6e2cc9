"""Show, with the solver, that no card in a pack is useless and none wins by itself.

    python -m benchmarks.pack_balance [PACK_FILE] [--puzzles N]

Each card is dealt into the same generated medium puzzles, in place of one of theirs. Exits 1 if a card fails.
"""

import argparse
import statistics
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from toadstool_games.spilled.engine.board import Board
from toadstool_games.spilled.engine.cards import (
    AREAS,
    QUEUE_LENGTH,
    ROOM,
    AreaCard,
    Cards,
    CritterCard,
    Deal,
    Puzzle,
)
from toadstool_games.spilled.files.pack_file import parse_pack
from toadstool_games.spilled.puzzles.generator import generate
from toadstool_games.spilled.puzzles.grading import MOST_LINES
from toadstool_games.spilled.puzzles.solver import Solver

WILDWOOD = Path(__file__).parent.parent / "games/spilled/content/wildwood.json"

# What a card is compared with: a critter that does nothing, and the card itself without its traits.
IDLER = CritterCard("(idler)", "sloth", baskets=0, time=1)

LEAST_USEFUL = 0.5  # the share of puzzles in which a card must make a difference
MOST_DOMINANT = 0.1  # the share of all possible lines that a card's copies may typically win


class Verdict(Struct):
    name: str
    typical: float  # winning lines with the card dealt in, median
    helps: float | None  # the share of puzzles with more winning lines than with the idler
    trait_matters: float | None  # the share of puzzles whose count changes when its traits are removed
    alone: float  # the share of all possible lines that win with nothing but this card, median

    @property
    def problem(self) -> str:
        if any(share is not None and share < LEAST_USEFUL for share in (self.helps, self.trait_matters)):
            return "USELESS"
        return "WINS BY ITSELF" if self.alone > MOST_DOMINANT else ""


class Trial:
    def __init__(self, cards: Cards, puzzles: int) -> None:
        self.puzzles = [generate(cards, "medium", "balance", index).deal.puzzle for index in range(puzzles)]
        self.cards = Cards(
            (*cards.critters, *map(_plain_critter, cards.critters), IDLER),
            (*cards.areas, *map(_plain_area, cards.areas)),
        )
        self.with_idler = self.counts(self._with_critter(IDLER.kind))

    def critter(self, card: CritterCard) -> Verdict:
        dealt_in = self.counts(self._with_critter(card.kind))
        plain = self.counts(self._with_critter(_plain_critter(card).kind)) if card.traits else None
        alone = self.counts(replace(puzzle, critters=(card.kind,) * QUEUE_LENGTH) for puzzle in self.puzzles)
        helps = statistics.mean(ours > idle for ours, idle in zip(dealt_in, self.with_idler, strict=True))
        return _verdict(card.name, dealt_in, helps, plain, alone)

    def area(self, card: AreaCard) -> Verdict:
        dealt_in = self.counts(self._with_area(card.kind))
        plain = self.counts(self._with_area(_plain_area(card).kind))
        alone = self.counts(
            replace(puzzle, locations=tuple(replace(place, type=card.kind) for place in puzzle.locations))
            for puzzle in self.puzzles
        )
        return _verdict(card.name, dealt_in, None, plain, alone)

    def counts(self, puzzles: Iterator[Puzzle]) -> list[int]:
        return [Solver().count(Board.dealt(Deal.of(puzzle, self.cards))) for puzzle in puzzles]

    def _with_critter(self, kind: str) -> Iterator[Puzzle]:
        for number, puzzle in enumerate(self.puzzles):
            critters = list(puzzle.critters)
            critters[number % QUEUE_LENGTH] = kind
            yield replace(puzzle, critters=tuple(critters))

    def _with_area(self, kind: str) -> Iterator[Puzzle]:
        for number, puzzle in enumerate(self.puzzles):
            locations = list(puzzle.locations)
            locations[number % AREAS] = replace(locations[number % AREAS], type=kind)
            yield replace(puzzle, locations=tuple(locations))


def _plain_critter(card: CritterCard) -> CritterCard:
    return replace(card, name=f"({card.name})", traits=())


def _plain_area(card: AreaCard) -> AreaCard:
    return replace(card, name=f"({card.name})", room=ROOM, traits=())


def _verdict(
    name: str, dealt_in: list[int], helps: float | None, plain: list[int] | None, alone: list[int]
) -> Verdict:
    matters = statistics.mean(a != b for a, b in zip(dealt_in, plain, strict=True)) if plain else None
    return Verdict(name, statistics.median(dealt_in), helps, matters, statistics.median(alone) / MOST_LINES)


def _percent(share: float | None, digits: int = 0) -> str:
    return "" if share is None else f"{share:.{digits}%}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pack", nargs="?", type=Path, default=WILDWOOD)
    parser.add_argument("--puzzles", type=int, default=16)
    options = parser.parse_args()
    cards = parse_pack(options.pack.read_bytes()).cards
    trial = Trial(cards, options.puzzles)

    print("| Card | Winning lines | Helps | Trait matters | Alone | Problem |\n" + "| --- " * 6 + "|")
    failures = 0
    for verdict in chain(map(trial.critter, cards.critters), map(trial.area, cards.areas)):
        shares = (_percent(verdict.helps), _percent(verdict.trait_matters), _percent(verdict.alone, 1))
        print(
            "|",
            " | ".join((verdict.name, f"{verdict.typical:,.0f}", *shares, verdict.problem)),
            "|",
            flush=True,
        )
        failures += bool(verdict.problem)
    return int(failures > 0)


if __name__ == "__main__":
    raise SystemExit(main())
