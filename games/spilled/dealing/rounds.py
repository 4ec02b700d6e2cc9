"""Spilled at a gathering: one deal for many tables, their points, and where they went wrong."""

from collections.abc import Sequence

from msgspec import UNSET

from toadstool.game import Opening, Pitfall, Progress, Table
from toadstool.rules import Invalid, read, to_json
from toadstool.server import pool, rooms
from toadstool_games.spilled.dealing import openings, solving
from toadstool_games.spilled.engine.actions import DAYS
from toadstool_games.spilled.engine.board import Board
from toadstool_games.spilled.engine.setup import Setup
from toadstool_games.spilled.engine.views import Summary
from toadstool_games.spilled.puzzles import pitfalls
from toadstool_games.spilled.wire import PuzzleOptions

FOR_MUSHROOMS = 500  # if all are gathered
FOR_WINNING, FOR_ANY_WIN = 400, 100
FOR_HELP = -75  # each hint or rewind, off what the win earns
FOR_SPARE_DAY, MOST_SPARE_DAYS = 50, 2


def open_round(options: PuzzleOptions) -> Opening:
    if options.lesson is not UNSET:
        raise Invalid("bad_options", "A lesson cannot be a round: its answer is there for anyone to look up.")
    dealt = read(openings.open_room(options, staff=False).setup, Setup, "setup")
    # Without the seed, date or title by which it could be found elsewhere.
    unlabelled = Setup(
        dealt.deal,
        dealt.mode,
        dealt.start,
        plays_on=True,
        difficulty=dealt.difficulty,
        winning_lines=dealt.winning_lines,
        rating=dealt.rating,
        pack=dealt.pack,
    )
    return Opening(to_json(unlabelled))


def score(game: Summary) -> int:
    """Any win beats any loss."""
    spilled, left = sum(area.spilled for area in game.areas), sum(area.mushrooms for area in game.areas)
    points = FOR_MUSHROOMS * max(0, spilled - left) // max(1, spilled)
    if game.status != "won":
        return points
    win = FOR_WINNING + FOR_SPARE_DAY * min(DAYS - game.day, MOST_SPARE_DAYS)
    return points + max(FOR_ANY_WIN, win + FOR_HELP * (game.result.hints + game.result.rewinds))


def progress(table: Table) -> Progress:
    return Progress(len(table.state.line), DAYS, f"Day {table.state.board.day} of {DAYS}")


def pitfall(played: Sequence[Table]) -> Pitfall | None:
    opening, lines = Board.dealt(played[0].state.setup.deal), [table.state.moves for table in played]
    blunder = pool.run(pitfalls.commonest, opening, lines, seconds=solving.REVIEWING_SECONDS)
    if blunder is None:
        return None
    erred, kept = [played[index].room for index in blunder.lines], blunder.winning_lines
    mornings = [then.seq for then in rooms.replay(erred[0]) if len(then.state.line) < blunder.day]
    return Pitfall(
        mistake=f"Day {blunder.day}: {blunder.played} left no way to win.",
        better=f"{blunder.better} would have kept {kept:,} winning line{'s' * (kept != 1)}.",
        rooms=erred,
        seq=mornings[-1],
    )
