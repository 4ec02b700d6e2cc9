"""The ways to play Spilled Mushrooms. Besides the platform's hooks, each answers Spilled's own routes."""

from toadstool.game import Table
from toadstool_games.spilled.variants.hands import Hands
from toadstool_games.spilled.variants.puzzle import Puzzle

_VARIANTS: tuple[Puzzle | Hands, ...] = (Puzzle(), Hands())


def variant_of(table: Table) -> Puzzle | Hands:
    return next(variant for variant in _VARIANTS if table.rules in variant.versions)
