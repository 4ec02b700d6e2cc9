"""A beam search for a good ending, with every card known.

Dealing a game of Hands spends most of its time here. That is why the three areas are written out, as `a`, `b`
and `c`, where a loop would read better. benchmarks/dealing.py measures it.
"""

from bisect import bisect
from functools import lru_cache
from itertools import product
from math import inf

from toadstool_games.spilled.engine.actions import DAYS, Move
from toadstool_games.spilled.hands.position import without
from toadstool_games.spilled.puzzles.sites import Piece, Site, overnight


class Hand:
    """Equal hands are one object, which knows what is left after each play."""

    def __init__(self, pieces: tuple[Piece, ...], hands: "HandCache") -> None:
        self.plays = [(piece, hands[without(pieces, slot)]) for slot, piece in enumerate(pieces)]
        self.distinct_plays = [play for slot, play in enumerate(self.plays) if pieces.index(play[0]) == slot]


class HandCache(dict[tuple[Piece, ...], Hand]):
    def __missing__(self, pieces: tuple[Piece, ...]) -> Hand:
        hand = self[pieces] = Hand(pieces, self)
        return hand


# A morning: the hands in the order in which they will play, the three sites, and their mushrooms.
Line = tuple[tuple[Hand, ...], Site, Site, Site, int, int, int]
# A move from a line: an area's index, its site once the critter is in it, and the rest of the hand.
_Option = tuple[Line, int, Site, Hand]


def best_ending(start: Line, first_day: int, width: int) -> tuple[int, int, int]:
    """The mushrooms that the best line leaves in each area. Each day, `width` lines are kept."""
    lines = [start]
    for days_left in range(DAYS - first_day, 0, -1):
        options = _best_options(lines, days_left, width)
        if options is None:
            return 0, 0, 0
        lines = list(map(_next_morning, options))
    if first_day > DAYS:
        return start[4:]
    last = _best_options(lines, 0, 1)
    return (0, 0, 0) if last is None else _left_at_dusk(last[0])


def always_has_a_play(line: Line, days: int) -> bool:
    """Whether, whatever is played, an area is open on each of so many days."""
    open_areas = [index for index, site in enumerate(line[1:4]) if site.is_open]
    moves = product(range(len(line[0][0].plays)), open_areas)
    return bool(open_areas) and (
        days == 1 or all(always_has_a_play(after(line, move), days - 1) for move in moves)
    )


def after(line: Line, move: Move) -> Line:
    if move == "wait":
        return _next_morning(_waiting(line))
    slot, index = move
    piece, rest = line[0][0].plays[slot]
    return _next_morning((line, index, line[1:4][index].placed(piece), rest))


def _best_options(lines: list[Line], days: int, width: int) -> list[_Option] | None:
    """The moves that would leave least, and most evenly, if nobody played again. None if a line has won.

    A move's cost is the sum of the squares of what it would leave. A tie goes to the earlier move.
    """
    costs: list[int] = []
    options: list[_Option] = []
    limit: float = inf  # what a move must cost less than, to be kept
    for line in lines:
        hands, a, b, c, in_a, in_b, in_c = line
        if not (in_a or in_b or in_c):
            return None
        left_a = in_a and in_a - (a.outlooks[days] or a.outlook(days))
        left_b = in_b and in_b - (b.outlooks[days] or b.outlook(days))
        left_c = in_c and in_c - (c.outlooks[days] or c.outlook(days))
        cost_a = left_a * left_a if left_a > 0 else 0
        cost_b = left_b * left_b if left_b > 0 else 0
        cost_c = left_c * left_c if left_c > 0 else 0
        if not (a.is_open or b.is_open or c.is_open):
            rank = bisect(costs, cost := cost_a + cost_b + cost_c)
            costs.insert(rank, cost)
            options.insert(rank, _waiting(line))
            continue
        for index, site, count, elsewhere in (
            (0, a, in_a, cost_b + cost_c),
            (1, b, in_b, cost_a + cost_c),
            (2, c, in_c, cost_a + cost_b),
        ):
            # A play changes one area, so it cannot help if the other two cost too much already.
            if elsewhere < limit and site.is_open:
                for piece, rest in hands[0].distinct_plays:
                    placed = site.entered.get(piece) or site.placed(piece)
                    left = count - (placed.outlooks[days] or placed.outlook(days))
                    cost = elsewhere + left * left if left > 0 else elsewhere
                    if cost < limit:
                        rank = bisect(costs, cost)
                        costs.insert(rank, cost)
                        options.insert(rank, (line, index, placed, rest))
                        if len(costs) >= width:
                            limit = costs[width - 1]
    return options[:width]


def _waiting(line: Line) -> _Option:
    return line, 0, line[1], line[0][0]


def _left_at_dusk(option: _Option) -> tuple[int, int, int]:
    (_, a, b, c, in_a, in_b, in_c), index, placed, _ = option
    hauls = [a.haul, b.haul, c.haul]
    hauls[index] = placed.haul
    return max(in_a - hauls[0], 0), max(in_b - hauls[1], 0), max(in_c - hauls[2], 0)


def _next_morning(option: _Option) -> Line:
    """`play_day`, over the solver's memoised phases. A property test holds the two together."""
    (hands, a, b, c, in_a, in_b, in_c), index, placed, rest = option
    if index == 0:
        a = placed
    elif index == 1:
        b = placed
    else:
        c = placed
    if (in_a := in_a - a.haul) > 0:
        a = a.dusk
    else:
        a, in_a = a.cleared, 0
    if (in_b := in_b - b.haul) > 0:
        b = b.dusk
    else:
        b, in_b = b.cleared, 0
    if (in_c := in_c - c.haul) > 0:
        c = c.dusk
    else:
        c, in_c = c.cleared, 0
    if a.heading or b.heading or c.heading:
        a, b, c = _overnight(a, b, c)
    else:
        a, b, c = a.aged, b.aged, c.aged
    return hands[1:] + (rest,), a, b, c, in_a, in_b, in_c  # noqa: RUF005 (it is quicker)


@lru_cache(maxsize=8192)
def _overnight(a: Site, b: Site, c: Site) -> list[Site]:
    return overnight([a, b, c])
