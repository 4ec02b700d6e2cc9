"""The ladder `toadstool-ladder/1`: a deal's level is that of the weakest scripted player who wins it.

Logs name this ladder and `verify` climbs it again, so any change to a level is a new version. It uses only
whole numbers, stable sorts and SHAKE-128, which are the same in every Python.
"""

import hashlib
from typing import NamedTuple

from toadstool_games.spilled.engine.actions import DAYS, HAND
from toadstool_games.spilled.engine.board import Board
from toadstool_games.spilled.engine.cards import AREAS, Deal
from toadstool_games.spilled.engine.rating import Ladder
from toadstool_games.spilled.engine.setup import Difficulty
from toadstool_games.spilled.puzzles.mornings import Morning
from toadstool_games.spilled.puzzles.sites import Atlas

LADDER: Ladder = "toadstool-ladder/1"


class Rung(NamedTuple):
    grade: Difficulty
    looks_ahead: bool  # judges a move by the rest of the week, and not by today's haul
    plans: int  # how many lines of play it keeps in mind from one day to the next


RUNGS = {
    1: Rung("easy", looks_ahead=False, plans=1),
    2: Rung("easy", looks_ahead=True, plans=1),
    3: Rung("medium", looks_ahead=True, plans=2),
    4: Rung("medium", looks_ahead=True, plans=4),
    5: Rung("hard", looks_ahead=True, plans=12),
    6: Rung("hard", looks_ahead=True, plans=48),
}
TOP = 7  # it takes the solver
LEVELS = (*RUNGS, TOP)

# One flawless game can win by the luck of a tie. So a player misjudges each move by a byte, which is up to
# two mushrooms, and must win most of its tries.
MUSHROOM = 128
TRIES, WINS_NEEDED = 9, 6


def grade_of(level: int) -> Difficulty:
    return "expert" if level == TOP else RUNGS[level].grade


def rate(deal: Deal, atlas: Atlas, up_to: int = TOP) -> int:
    """The level of the weakest scripted player, up to level `up_to`, who wins the deal. If none does it is
    TOP, and only the solver can say whether the deal can be won at all."""
    start = Morning.of(Board.dealt(deal), atlas)
    return next((level for level in RUNGS if level <= up_to and _wins(start, level)), TOP)


def _wins(start: Morning, level: int) -> bool:
    won = lost = 0
    while won < WINS_NEEDED and lost <= TRIES - WINS_NEEDED:
        if _try(start, RUNGS[level], f"{LADDER}/{level}/{won + lost}"):
            won += 1
        else:
            lost += 1
    return won == WINS_NEEDED


def _try(start: Morning, rung: Rung, name: str) -> bool:
    errors = iter(hashlib.shake_128(name.encode()).digest(rung.plans * HAND * AREAS * DAYS))
    plans = [start]
    for days_left in range(DAYS, 0, -1):
        judged = {}
        for noon in dict.fromkeys(noon for plan in plans for noon in plan.noons()):
            left = sum(noon.left_after(days_left if rung.looks_ahead else 1))
            if not left and not any(noon.left_after(1)):
                return True
            judged[noon] = MUSHROOM * left + next(errors)
        plans = [noon.tomorrow() for noon in sorted(judged, key=judged.__getitem__)[: rung.plans]]
    return False
