"""The content studio's pages."""

from games.spilled.admin import cards, packs, puzzles

__all__ = ["cards", "packs", "puzzles"]
