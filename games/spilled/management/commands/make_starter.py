from typing import Any

import msgspec

from toadstool_games.spilled.content import shipped
from toadstool_games.spilled.dealing import fingerprints
from toadstool_games.spilled.dealing.stock import STARTER_SIZE, Shelf
from toadstool_games.spilled.engine.cards import Deal
from toadstool_games.spilled.files.puzzle_file import CLASSIC_PUZZLE
from toadstool_games.spilled.management.console import PuzzleCommand
from toadstool_games.spilled.models import DEFAULT_PACK
from toadstool_games.spilled.puzzles import rated
from toadstool_games.spilled.puzzles.grading import BANDS


class Command(PuzzleCommand):
    help = "For developers: grade the shipped stock again, after a change to the dealing or a shipped pack."

    def handle(self, *args: Any, **options: Any) -> None:
        shelves = [Shelf(shipped.pack(name).cards, level) for name in shipped.pack_names() for level in BANDS]
        orders = [(shelf, f"starter-{number}") for shelf in shelves for number in range(STARTER_SIZE)]
        rows = []
        for shelf, seed in self.with_progress(orders, "Generated"):
            made = rated.deal(shelf.cards, shelf.difficulty, seed)
            rows.append(
                shipped.StarterPuzzle(shelf.name, made.seed, made.deal.puzzle, made.winning_lines, made.level)
            )

        classic = Deal.of(CLASSIC_PUZZLE, shipped.pack(DEFAULT_PACK).cards)
        grade = rated.assess(classic)
        starter = msgspec.json.encode(
            shipped.Starter(fingerprints.of_deal(classic), grade.winning_lines, rows, grade.level)
        )
        # One puzzle a line keeps the file short and its diffs readable.
        shipped.STARTER_FILE.write_bytes(starter.replace(b'{"shelf"', b'\n{"shelf"') + b"\n")
        self.result(f"Wrote {len(rows)} puzzles to {shipped.STARTER_FILE}")
