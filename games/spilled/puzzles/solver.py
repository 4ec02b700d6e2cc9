"""Exact counts of winning lines, by a search over memoised phases.

Every phase, and the order of the night, is the engine's own. Only the order of the phases is said again here,
since a search over `play_day` can remember nothing smaller than a whole board, and is many times slower.
A property test over random cards holds the two together.
"""

from collections.abc import Hashable

from toadstool_games.spilled.engine.actions import DAYS, Move
from toadstool_games.spilled.engine.board import Board
from toadstool_games.spilled.engine.cards import AREAS, Deal
from toadstool_games.spilled.engine.day import play_day
from toadstool_games.spilled.puzzles.reports import Solution
from toadstool_games.spilled.puzzles.sites import Atlas, Site, Supply, overnight

_INDEXES = tuple(range(AREAS))


def count(deal: Deal) -> int:
    return count_from(Board.dealt(deal))


def count_from(board: Board) -> int:
    return Solver().count(board)


def solve(deal: Deal) -> Solution:
    solver, board = Solver(), Board.dealt(deal)
    return Solution(solver.count(board), solver.best_line(board))


class Solver:
    """It remembers what it has worked out, so give it boards from only one collection of cards."""

    def __init__(self, atlas: Atlas | None = None) -> None:
        self._atlas = Atlas() if atlas is None else atlas
        self._wins: dict[Hashable, int] = {}

    def count(self, board: Board, supply: Supply | None = None) -> int:
        """The critters come from the board's queue, unless another supply is given."""
        if board.status != "playing":
            return int(board.status == "won")
        sites = [self._atlas.site(area) for area in board.areas]
        mushrooms = [area.mushrooms for area in board.areas]
        return self._morning(board.day, supply or self._atlas.queue(board.queue), sites, mushrooms)

    def count_moves(self, board: Board) -> dict[Move, int]:
        return {move: self.count(play_day(board, move)[0]) for move in board.legal_moves()}

    def best_line(self, board: Board) -> tuple[Move, ...] | None:
        """A winning line that keeps the most winning lines open each day, if there is one."""
        line = []
        while board.status == "playing":
            counts = self.count_moves(board)
            line.append(max(counts, key=counts.__getitem__))
            board, _ = play_day(board, line[-1])
        return tuple(line) if board.status == "won" else None

    def _morning(self, day: int, queue: Supply, sites: list[Site], mushrooms: list[int]) -> int:
        if day == DAYS:
            return _last_day(queue, sites, mushrooms)
        key = (day, queue, *sites, *mushrooms)
        wins = self._wins.get(key)
        if wins is None:
            wins = self._wins[key] = self._try_moves(day, queue, sites, mushrooms)
        return wins

    def _try_moves(self, day: int, queue: Supply, sites: list[Site], mushrooms: list[int]) -> int:
        # A play changes one area's day, so the other two are worked out once for all the moves.
        idle_left = [max(count - site.haul, 0) for site, count in zip(sites, mushrooms, strict=True)]
        idle_dusk = [site.dusk if left else site.cleared for site, left in zip(sites, idle_left, strict=True)]
        open_areas = [index for index in _INDEXES if sites[index].is_open]
        if not open_areas:
            return self._night(day, queue.after_wait, idle_dusk, idle_left)
        wins = 0
        for index in open_areas:
            for piece, tomorrow in queue.plays:
                site, dusk, left = sites[index].placed(piece), idle_dusk[:], idle_left[:]
                remaining = mushrooms[index] - site.haul
                dusk[index], left[index] = (site.dusk, remaining) if remaining > 0 else (site.cleared, 0)
                wins += self._night(day, tomorrow, dusk, left)
        return wins

    def _night(self, day: int, queue: Supply, sites: list[Site], mushrooms: list[int]) -> int:
        if not any(mushrooms):
            return 1
        return self._morning(day + 1, queue, overnight(sites), mushrooms)


def _last_day(queue: Supply, sites: list[Site], mushrooms: list[int]) -> int:
    """Only gathering matters now. A play changes one area's haul, so the others must manage without it."""
    short = None
    for index in _INDEXES:
        if sites[index].haul < mushrooms[index]:
            if short is not None:
                return 0
            short = index
    if short is not None:
        return sites[short].clearing_plays(queue, mushrooms[short])
    if not any(site.is_open for site in sites):
        return 1  # by waiting
    return sum(site.clearing_plays(queue, count) for site, count in zip(sites, mushrooms, strict=True))
