"""Digests of all that a result depends on, so that no cached or stored result can outlive an edit."""

import hashlib

import msgspec

from toadstool_games.spilled.engine.cards import Cards, Deal, Puzzle
from toadstool_games.spilled.engine.rules import RULES


def of_cards(cards: Cards, *more: object) -> str:
    """The order of the cards and their art change nothing in play, so they are left out."""
    by_kind = {
        card.kind: msgspec.structs.replace(card, name=card.kind, art="-")
        for card in (*cards.critters, *cards.areas)
    }
    return hashlib.sha256(msgspec.json.encode([RULES.version, by_kind, more], order="sorted")).hexdigest()


def of_deal(deal: Deal, *more: object) -> str:
    return of_cards(deal.cards, deal.puzzle, *more)


def of_puzzle(puzzle: Puzzle) -> str:
    """Equal for puzzles that differ only in the order of the first hand or of the areas, since a player would
    recognise those."""
    hand, queue = sorted(puzzle.critters[:2]), puzzle.critters[2:]
    areas = sorted((place.type, place.mushrooms) for place in puzzle.locations)
    return hashlib.sha256(msgspec.json.encode([hand, queue, areas])).hexdigest()
