"""The puzzle: everybody sees the whole deal."""

from collections.abc import Callable, Sequence

import msgspec

from toadstool.game import Opening, Pitfall, Players, Preview, Progress, Table, Variant
from toadstool.parts import Answers, Deals, Forks, Listings, Records, Rounds
from toadstool.rules import Action, Invalid, JsonObject, read, to_json
from toadstool.server.models import Player
from toadstool_games.spilled import previews
from toadstool_games.spilled.dealing import (
    challenges,
    crowd,
    fingerprints,
    openings,
    rematches,
    reviews,
    rounds,
    solving,
)
from toadstool_games.spilled.engine import display
from toadstool_games.spilled.engine.actions import Back, Hint, KeepTurn
from toadstool_games.spilled.engine.rules import RULES
from toadstool_games.spilled.engine.state import fork_setup
from toadstool_games.spilled.engine.views import Summary
from toadstool_games.spilled.puzzles import analysis
from toadstool_games.spilled.puzzles.reports import Outcome
from toadstool_games.spilled.referee import PuzzleReferee
from toadstool_games.spilled.wire import ForkOptions, PuzzleOptions, Review


class Puzzle(Variant, Answers, Deals, Forks, Listings, Records, Rounds):
    name = "puzzle"
    title = "Spilled Mushrooms"
    description = "A seven-move puzzle. The best one to begin with."
    versions = (RULES,)
    players = Players(1, 8, usual=1)
    options = PuzzleOptions
    random_bots = False  # a random move loses the puzzle, and a bot that saw all of it would be the solver
    answered = (Hint,)
    automatic = (Back, KeepTurn)
    referees = {RULES.version: PuzzleReferee}

    def open(self, options: JsonObject, *, staff: bool) -> Opening:
        return openings.open_room(_read(options), staff=staff)

    def seeded_deals(self, options: JsonObject) -> Callable[[bytes], Opening]:
        return openings.seeded_deals(_read(options))

    def rematch(self, table: Table, options: JsonObject, seats: Sequence[int | None]) -> Opening:
        return rematches.after_puzzle(table.state.setup, options, seats)

    def fork(self, table: Table, options: JsonObject) -> Opening:
        mode = read(options, ForkOptions, "options", "bad_options").mode
        return Opening(to_json(fork_setup(table.state, mode)))

    def answer(self, table: Table, seat: int, action: Action) -> Action:
        return solving.answered(table.state, action) if isinstance(action, Hint) else action

    def status(self, table: Table) -> str:
        return str(table.state.board.status)

    def summary(self, table: Table) -> JsonObject:
        return to_json(display.summary(table.state))

    def preview(self, summary: JsonObject) -> Preview:
        return previews.of_room(msgspec.convert(summary, Summary))

    def deal(self, table: Table) -> str | None:
        """Lessons are there to be repeated."""
        setup = table.state.setup
        return None if setup.tutorial or setup.lesson else fingerprints.of_puzzle(setup.deal.puzzle)

    def helped(self, table: Table) -> bool:
        return not display.summary(table.state).result.clean

    def note_ending(self, table: Table) -> None:
        crowd.note_ending(table)

    def open_round(self, options: JsonObject, table_size: int) -> Opening:
        return rounds.open_round(_read(options))

    def score(self, table: Table, seat: int) -> int:
        return rounds.score(display.summary(table.state))

    def progress(self, table: Table) -> Progress:
        return rounds.progress(table)

    def pitfall(self, tables: Sequence[Table]) -> Pitfall | None:
        return rounds.pitfall(tables)

    def outcomes(self, table: Table, seat: int | None) -> tuple[Outcome, ...]:
        return analysis.previews(table.state)

    def has_meter(self, table: Table) -> bool:
        return bool(table.state.metered)

    def post_mortem(self, table: Table, reader: Player | None) -> Review:
        return reviews.of_puzzle(table, reader)

    def for_a_friend(self, table: Table) -> Opening:
        return challenges.puzzle_opening(table.state.setup)


def _read(options: JsonObject) -> PuzzleOptions:
    if "seats" in options:
        raise Invalid("conflicting_options", "The option `seats` is only for Hands.")
    return read(options, PuzzleOptions, "options", "bad_options")
