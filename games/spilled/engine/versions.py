"""The versions of the rules, and which words of the cards' vocabulary each of them knows."""

from typing import Literal

from toadstool.rules import Invalid
from toadstool_games.spilled.engine.cards import AreaCard, Cards, CritterCard
from toadstool_games.spilled.engine.traits import Effect

Version = Literal["spilled/1", "spilled/2"]

# Spelt out, so that an effect added to the vocabulary does not become part of a released version.
_FIRST_EFFECTS: frozenset[Effect] = frozenset((
    "baskets", "time", "both", "trade", "rest", "move_left", "move_right", "copy", "fill",
    "only", "extra", "double", "swap", "shield",
))  # fmt: skip

EFFECTS: dict[Version, frozenset[Effect]] = {"spilled/1": _FIRST_EFFECTS, "spilled/2": _FIRST_EFFECTS}


def require_known(cards: Cards, version: Version) -> None:
    everything: tuple[CritterCard | AreaCard, ...] = (*cards.critters, *cards.areas)
    for card in everything:
        for trait in card.traits:
            if trait.effect not in EFFECTS[version]:
                problem = f"{card.name} has the effect {trait.effect!r}, which is not in the rules {version}."
                raise Invalid("unknown_effect", problem)
