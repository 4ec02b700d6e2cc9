"""Deals that a team can win, and on which it pays to show a card.

Draw the cards, search for a line that gathers a lot, and spill a share of what it gathered. Then bots play
the deal, with and without showing, and it is kept only if their results suit the level.
"""

import hashlib
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from toadstool.rules import Dice, Refusal
from toadstool_games.spilled.engine.cards import (
    AREAS,
    MAX_MUSHROOMS,
    QUEUE_LENGTH,
    Cards,
    Deal,
    Location,
    Puzzle,
)
from toadstool_games.spilled.engine.setup import Difficulty
from toadstool_games.spilled.hands.planner import planner_for
from toadstool_games.spilled.hands.position import Position
from toadstool_games.spilled.hands.setup import HandsSetup, Level
from toadstool_games.spilled.hands.trials import team_wins
from toadstool_games.spilled.puzzles.generator import Generated, draw, spill

# Raise this whenever the levels change, so that the stock is dealt afresh.
DEALER_VERSION = 1

MAX_DEALS = 400  # about one in 30 suits the hard level
MAX_UNPLAYABLE = 32  # cards whose first deals are all unplayable are given up on
WIDTH = 150
UNCOUNTED = 0  # counting the winning lines is slow, and telling anyone would be a clue


class Trial(Struct, frozen=True):
    showing: bool
    wins: bool


class Recipe(Struct, frozen=True):
    share: int  # per cent of the line's haul
    trials: tuple[Trial, ...]  # one of them is always a win, which proves that the deal can be won


WIN, LOSS, SILENT_LOSS = Trial(True, True), Trial(True, False), Trial(False, False)

# By level and number of places. A shown card says less of a big hand, so small tables need more trials.
# `toadstool simulate hands` measures the result.
RECIPES: dict[Difficulty, dict[int, Recipe]] = {
    "easy": {2: Recipe(82, (WIN,)), 3: Recipe(85, (WIN,)), 4: Recipe(86, (WIN,))},
    "medium": {
        2: Recipe(100, (WIN, SILENT_LOSS, SILENT_LOSS)),
        3: Recipe(100, (WIN, SILENT_LOSS, SILENT_LOSS)),
        4: Recipe(97, (WIN, LOSS)),
    },
    "hard": {
        2: Recipe(100, (WIN, LOSS, SILENT_LOSS, SILENT_LOSS, SILENT_LOSS)),
        3: Recipe(100, (WIN, LOSS, LOSS, SILENT_LOSS)),
        4: Recipe(100, (WIN, LOSS, LOSS, SILENT_LOSS)),
    },
}


def deal(cards: Cards, places: int, level: Difficulty, seed: str) -> Generated:
    """Whoever knows the seed knows the hands, so a live game's must be long and never shown."""
    dice = Dice.from_secret(hashlib.sha256(f"{places}/{level}/{seed}".encode()).digest())
    recipe = RECIPES[level][places]
    any_playable = False
    for tried in range(MAX_DEALS):
        if tried == MAX_UNPLAYABLE and not any_playable:
            problem = "These cards cannot deal Hands: they gather too little, or leave a player no move."
            raise Refusal("no_puzzle", f"{problem} Try another pack.")
        puzzle = _candidate(cards, places, recipe.share, dice)
        if puzzle is None:
            continue
        setup = HandsSetup.of(puzzle, cards, places)
        everyone_plays = partial(
            planner_for(cards).everyone_plays, Position.dealt(setup).seen_by("all"), dice
        )
        any_playable = any_playable or everyone_plays()
        suits = all(team_wins(setup, dice, showing=trial.showing) == trial.wins for trial in recipe.trials)
        if suits and everyone_plays():
            return Generated(Deal.of(puzzle, cards), UNCOUNTED)
    raise Refusal("no_puzzle", f"These cards gave no {level} game of Hands. Try another level or pack.")


def seeded_setup(cards: Cards, places: int, level: Level, seed: bytes) -> HandsSetup:
    """For games with no server, whose deals need not be kept from anybody."""
    puzzle = deal(cards, places, level, seed.hex()).deal.puzzle
    return replace(HandsSetup.of(puzzle, cards, places), difficulty=level)


def _candidate(cards: Cards, places: int, share: int, dice: Dice) -> Puzzle | None:
    # Each card is drawn from the whole pack, so no hand can be worked out by elimination.
    kinds = sorted(card.kind for card in cards.critters)
    critters = tuple(kinds[dice.choose(len(kinds))] for _ in range(QUEUE_LENGTH))
    areas = draw(cards.areas, AREAS, dice, copies=1)

    def holding(counts: list[int]) -> Puzzle:
        return Puzzle(critters, tuple(map(Location, areas, counts)))

    def haul(counts: list[int], width: int) -> list[int]:
        sight = Position.dealt(HandsSetup.of(holding(counts), cards, places)).seen_by("all")
        left = planner_for(cards).best_ending(sight, dice, width)
        return [count - rest for count, rest in zip(counts, left, strict=True)]

    # Aim a little beyond what these cards can gather, and unevenly.
    most = sum(haul([MAX_MUSHROOMS] * AREAS, width=2))
    if most < AREAS:
        return None
    aims = [min(most * (30 + dice.choose(20)) // 100 + 1, MAX_MUSHROOMS) for _ in range(AREAS)]
    counts = spill(haul(aims, WIDTH), share)
    return holding(counts) if min(counts) > 0 else None
