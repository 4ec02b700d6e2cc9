"""Puzzles of a given difficulty, reproducible from a seed.

Play a random line through areas that never run out, improve it with random endings, and spill a share of
what it gathered. The smaller the share, the more lines win. The solver has the last word on every candidate.
"""

import hashlib
import math
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from toadstool.rules import Dice, Refusal
from toadstool_games.spilled.engine.board import Board
from toadstool_games.spilled.engine.cards import (
    AREAS,
    MAX_MUSHROOMS,
    QUEUE_LENGTH,
    Card,
    Cards,
    Deal,
    Location,
    Puzzle,
)
from toadstool_games.spilled.engine.day import play_day
from toadstool_games.spilled.engine.setup import Difficulty
from toadstool_games.spilled.puzzles.grading import BANDS
from toadstool_games.spilled.puzzles.solver import Solver

# Raise this whenever a seed would deal another puzzle, so that stored puzzles are not taken for its own.
GENERATOR_VERSION = 1

MAX_DEALS = 20
TRIES_PER_DEAL = 4
ENDINGS: dict[Difficulty, int] = {"easy": 25, "medium": 30, "hard": 45, "expert": 100}
# Percentages of the line's haul. The first guess is the one that most often lands in its band.
FIRST_SHARE: dict[Difficulty, int] = {"easy": 66, "medium": 84, "hard": 92, "expert": 100}
EASE, TIGHTEN = 9, 5  # unequal, so that overshooting a band does not lead back to the same share


class Generated(Struct, frozen=True):
    deal: Deal
    winning_lines: int


def generate(cards: Cards, difficulty: Difficulty, seed: str, index: int = 0) -> Generated:
    """Puzzle number `index` of a seed. The order of the cards makes no difference."""
    for deal, haul in _hauls(cards, difficulty, seed, index):
        if generated := _tune(deal, haul, difficulty):
            return generated
    raise Refusal(
        "no_puzzle", f"These cards gave no {difficulty} puzzle in {MAX_DEALS} deals. Try another difficulty."
    )


def first_candidate(cards: Cards, difficulty: Difficulty, seed: str) -> Deal | None:
    """What the seed deals if the solver finds it to be of that difficulty."""
    return _spilled(*next(_hauls(cards, difficulty, seed, 0)), FIRST_SHARE[difficulty])


def _hauls(cards: Cards, difficulty: Difficulty, seed: str, index: int) -> Iterator[tuple[Deal, list[int]]]:
    if not cards.critters or not cards.areas:
        raise Refusal("no_puzzle", "A pack needs at least one critter and one area to deal a puzzle.")
    key = f"{difficulty}/{index}/{seed}".encode(errors="surrogatepass")
    dice = Dice.from_secret(hashlib.sha256(key).digest())
    for _ in range(MAX_DEALS):
        deal = _shuffle(cards, dice)
        yield deal, _good_haul(deal, ENDINGS[difficulty], dice)


def _shuffle(cards: Cards, dice: Dice) -> Deal:
    """A deal whose areas are as full as they can be. Cards repeat as little as a small pack allows."""
    critters = draw(cards.critters, QUEUE_LENGTH, dice, copies=2)
    areas = draw(cards.areas, AREAS, dice, copies=1)
    return Deal.of(Puzzle(critters, tuple(Location(kind, MAX_MUSHROOMS) for kind in areas)), cards)


def draw(cards: Sequence[Card], count: int, dice: Dice, copies: int) -> tuple[str, ...]:
    deck = sorted(card.kind for card in cards) * max(copies, math.ceil(count / len(cards)))
    return tuple(deck.pop(dice.choose(len(deck))) for _ in range(count))


def _good_haul(deal: Deal, endings: int, dice: Dice) -> list[int]:
    """What the best of some random lines gathers. Lines are ranked by the product of their areas' hauls,
    which favours those that use all three."""
    best = _play_out([Board.dealt(deal)], dice)
    for _ in range(endings):
        opening = best[: 1 + dice.choose(len(best) - 1)]
        best = max(best, _play_out(opening, dice), key=lambda line: math.prod(_haul(line)))
    return _haul(best)


def _play_out(line: list[Board], dice: Dice) -> list[Board]:
    while moves := line[-1].legal_moves():
        line = [*line, play_day(line[-1], moves[dice.choose(len(moves))])[0]]
    return line


def _haul(line: list[Board]) -> list[int]:
    return [MAX_MUSHROOMS - area.mushrooms for area in line[-1].areas]


def _tune(deal: Deal, haul: list[int], difficulty: Difficulty) -> Generated | None:
    solver, band, share = Solver(), BANDS[difficulty], FIRST_SHARE[difficulty]
    for _ in range(TRIES_PER_DEAL):
        candidate = _spilled(deal, haul, share)
        if candidate is None:
            break
        winning_lines = solver.count(Board.dealt(candidate))
        if winning_lines in band:
            return Generated(candidate, winning_lines)
        share += -EASE if winning_lines < band.start else TIGHTEN
    return None


def _spilled(deal: Deal, haul: list[int], share: int) -> Deal | None:
    counts = spill(haul, share)
    if share > 100 or min(counts) < 1:
        return None
    places = zip(deal.puzzle.locations, counts, strict=True)
    puzzle = replace(deal.puzzle, locations=tuple(Location(place.type, count) for place, count in places))
    return Deal(puzzle, deal.cards)


def spill(haul: list[int], share: int) -> list[int]:
    """Three different mushroom counts for the areas, none above that share of its haul."""
    counts: list[int] = []
    for gathered in haul:
        count = gathered * share // 100
        while count in counts:
            count -= 1
        counts.append(count)
    return counts
