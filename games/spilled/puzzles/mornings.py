"""A day at a time over the memoised phases, for searches that need more than the solver's count."""

from collections.abc import Iterator
from typing import NamedTuple

from toadstool_games.spilled.engine.board import Board
from toadstool_games.spilled.puzzles.sites import Atlas, Site, Supply, overnight


class Morning(NamedTuple):
    """A board without its day number. Two mornings are equal if the rules cannot tell them apart."""

    supply: Supply
    sites: tuple[Site, ...]
    mushrooms: tuple[int, ...]

    @classmethod
    def of(cls, board: Board, atlas: Atlas, supply: Supply | None = None) -> "Morning":
        sites, mushrooms = map(atlas.site, board.areas), (area.mushrooms for area in board.areas)
        return cls(supply or atlas.queue(board.queue), tuple(sites), tuple(mushrooms))

    def noons(self) -> Iterator["Morning"]:
        """Each legal move, in the engine's order: the critter is placed, and nobody has gathered yet."""
        supply, sites, mushrooms = self
        open_areas = [index for index, site in enumerate(sites) if site.is_open]
        if not open_areas:
            yield Morning(supply.after_wait, sites, mushrooms)
        for piece, rest in supply.plays:
            for index in open_areas:
                yield Morning(
                    rest, (*sites[:index], sites[index].placed(piece), *sites[index + 1 :]), mushrooms
                )

    def left_after(self, days: int) -> tuple[int, ...]:
        """Each area's mushrooms after so many days, if nobody came and no mover went."""
        areas = zip(self.sites, self.mushrooms, strict=True)
        if days == 1:
            return tuple([max(count - site.haul, 0) for site, count in areas])
        return tuple([max(count - site.outlook(days - 1), 0) for site, count in areas])

    def tomorrow(self) -> "Morning":
        """The next morning, given this board after the day's critter has been placed."""
        left = self.left_after(1)
        dusk = [site.dusk if count else site.cleared for site, count in zip(self.sites, left, strict=True)]
        return Morning(self.supply, tuple(overnight(dusk)), left)
