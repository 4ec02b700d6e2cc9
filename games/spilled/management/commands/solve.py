import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from django.core.management import CommandError

from toadstool.rules import Invalid
from toadstool.server.commands import prepare_database
from toadstool_games.spilled.content.catalog import Catalog
from toadstool_games.spilled.engine.board import Board
from toadstool_games.spilled.engine.cards import Cards, Deal
from toadstool_games.spilled.engine.day import play_day
from toadstool_games.spilled.files.puzzle_file import MAX_PUZZLES_IN_A_FILE, read_puzzle
from toadstool_games.spilled.files.text import decode_each
from toadstool_games.spilled.management.console import PuzzleCommand
from toadstool_games.spilled.puzzles.grading import grade
from toadstool_games.spilled.puzzles.reports import Solution
from toadstool_games.spilled.puzzles.solver import solve

MAX_FILE_BYTES = 64 * 2**20


class Command(PuzzleCommand):
    help = "Count the winning lines of Spilled Mushrooms puzzle files, and show one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files",
            nargs="+",
            metavar="FILE",
            help=f"up to {MAX_PUZZLES_IN_A_FILE:,} puzzles, in a row or in an array; - is standard input",
        )
        parser.add_argument("--json", action="store_true", help="print one line of JSON a puzzle")

    def handle(self, *args: Any, files: list[str], **options: Any) -> None:
        prepare_database()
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
        file = shown = name.encode(errors="replace").decode()
        try:
            puzzles = decode_each(_read(name), MAX_FILE_BYTES, MAX_PUZZLES_IN_A_FILE)
            for place, puzzle in puzzles:
                shown = f"{file}, {place}" if len(puzzles) > 1 else file
                deals.append((shown, read_puzzle(puzzle, cards)))
        except OSError as error:
            problems.append(f"{shown}: {error.strerror}.")
        except Invalid as refusal:
            problems.append(f"{shown}: {refusal.detail}")
    if problems:
        raise CommandError("\n".join(problems))
    return deals


def _read(name: str) -> bytes:
    # One byte over the limit is enough to refuse a file, however large it is.
    if name == "-":
        return sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    with Path(name).open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)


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
