import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from django.core.management import CommandError

from games.kernel.refusal import Invalid
from games.rooms.system import startup
from games.spilled.content.catalog import Catalog
from games.spilled.engine.board import Board
from games.spilled.engine.cards import Cards, Deal
from games.spilled.engine.day import play_day
from games.spilled.files.puzzle_file import MAX_PUZZLE_BYTES, parse_puzzle
from games.spilled.management.console import PuzzleCommand
from games.spilled.puzzles.grading import grade
from games.spilled.puzzles.reports import Solution
from games.spilled.puzzles.solver import solve


class Command(PuzzleCommand):
    help = "Count the winning lines of Spilled Mushrooms puzzle files, and show one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="a puzzle file, or - for standard input")
        parser.add_argument("--json", action="store_true", help="print one line of JSON a file")

    def handle(self, *args: Any, files: list[str], **options: Any) -> None:
        startup.prepare()
        deals = _read_all(files, Catalog.load(drafts=True).cards)
        for name, deal in self.with_progress(deals, "Solved"):
            solution = solve(deal)
            if options["json"]:
                self.result(json.dumps(msgspec.to_builtins(solution)))
            else:
                self.result("\n".join(_in_words(name, deal, solution)))


def _read_all(names: list[str], cards: Cards) -> list[tuple[str, Deal]]:
    """Nothing is solved unless every file is sound, so the nth result belongs to the nth puzzle."""
    deals, problems = [], []
    for name in names:
        shown = name.encode(errors="replace").decode()
        try:
            for shown, content in _puzzles_in(shown, _read(name)):  # noqa: B020 (an error names the part)
                deals.append((shown, parse_puzzle(content, cards)))
        except OSError as error:
            problems.append(f"{shown}: {error.strerror}.")
        except Invalid as refusal:
            problems.append(f"{shown}: {refusal.detail}")
    if problems:
        raise CommandError("\n".join(problems))
    return deals


def _puzzles_in(name: str, content: bytes) -> list[tuple[str, bytes]]:
    """A file is one puzzle, unless it has one on each line, as `generate` writes them."""
    lines = [line.strip() for line in content.strip().split(b"\n")]
    whole = all(line.startswith(b"{") and line.endswith(b"}") for line in lines)
    if len(lines) == 1 or not whole or len(content) > MAX_PUZZLE_BYTES:
        return [(name, content)]
    return [(f"{name}, line {number}", line) for number, line in enumerate(lines, start=1)]


def _read(name: str) -> bytes:
    # One byte over the limit is enough to refuse a file, however large it is.
    if name == "-":
        return sys.stdin.buffer.read(MAX_PUZZLE_BYTES + 1)
    with Path(name).open("rb") as file:
        return file.read(MAX_PUZZLE_BYTES + 1)


def _in_words(name: str, deal: Deal, solution: Solution) -> Iterator[str]:
    lines = solution.winning_lines
    if solution.line is None:
        yield f"{name}: cannot be won"
        return
    yield f"{name}: {grade(lines)}, {lines:,} winning {'line' if lines == 1 else 'lines'}"
    board = Board.dealt(deal)
    for move in solution.line:
        if move == "wait":
            yield f"  Day {board.day}: wait"
        else:
            slot, area = move
            critter, place = board.queue[slot].card.name, board.areas[area].card.name
            yield f"  Day {board.day}: {critter} (card {slot + 1}) to {place} (area {area + 1})"
        board, _ = play_day(board, move)
