"""The content studio's pages."""

from games.spilled.admin import card_pages, pack_pages, puzzle_pages

__all__ = ["card_pages", "pack_pages", "puzzle_pages"]
