"""The content studio's pages."""

from games.spilled.admin import card_pages, lesson_pages, pack_pages, puzzle_pages

__all__ = ["card_pages", "lesson_pages", "pack_pages", "puzzle_pages"]
