import json
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

import msgspec

from toadstool.server.commands import prepare_database
from toadstool_games.spilled.content.catalog import Catalog
from toadstool_games.spilled.engine.setup import Difficulty
from toadstool_games.spilled.management.console import PuzzleCommand
from toadstool_games.spilled.models import DEFAULT_PACK
from toadstool_games.spilled.puzzles.generator import generate
from toadstool_games.spilled.puzzles.grading import BANDS

MAX_COUNT = 1_000_000


class Command(PuzzleCommand):
    help = "Print winnable puzzle files, one a line: the same ones for the same arguments and cards."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--seed", required=True, help="any text")
        parser.add_argument("--difficulty", required=True, type=str.lower, choices=list(BANDS))
        parser.add_argument("--count", type=_count, default=1, help="how many puzzles (default: 1)")
        parser.add_argument("--pack", default=DEFAULT_PACK, help=f"a pack's name (default: {DEFAULT_PACK})")

    def handle(
        self, *args: Any, seed: str, difficulty: Difficulty, count: int, pack: str, **options: Any
    ) -> None:
        prepare_database()
        cards = Catalog.load(drafts=True).dealable_pack(pack).cards
        for index in self.with_progress(range(count), "Generated"):
            puzzle = generate(cards, difficulty, seed, index).deal.puzzle
            self.result(json.dumps(msgspec.to_builtins(puzzle)))


def _count(text: str) -> int:
    if not text.strip().isdecimal() or int(text) > MAX_COUNT:
        raise ArgumentTypeError(f"must be a whole number from 0 to {MAX_COUNT:,}")
    return int(text)
