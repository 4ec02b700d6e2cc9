"""The content studio's pages."""

from toadstool_games.spilled.admin import card_pages, lesson_pages, pack_pages, puzzle_pages

__all__ = ["card_pages", "lesson_pages", "pack_pages", "puzzle_pages"]
