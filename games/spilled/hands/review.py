"""What can be said about a game of Hands: previews, and a post-mortem that tells a mistake from bad luck."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from toadstool.rules import Dice, Refusal, Viewer
from toadstool_games.spilled.engine.actions import Move
from toadstool_games.spilled.engine.views import BoardView, CritterView
from toadstool_games.spilled.hands.counting import HandsSolver
from toadstool_games.spilled.hands.display import own_moves
from toadstool_games.spilled.hands.planner import Planner, planner_for
from toadstool_games.spilled.hands.position import Position
from toadstool_games.spilled.hands.setup import HandsMove
from toadstool_games.spilled.hands.state import HandsState, PlayedDay
from toadstool_games.spilled.puzzles.reports import Loss, Outcome

WORLDS, WIDTH = 100, 8
MISTAKE = 15  # points of chance given away; fewer could be the estimate's own error
SOME_HOPE = 5  # a move with no chance at all is a mistake beside one with this much

# bad_luck: as good as any for all that the player could see, yet it lost the game.
Verdict = Literal["sound", "mistake", "bad_luck"]


class Prospect(Struct, frozen=True):
    move: HandsMove
    chance: int  # per cent, estimated from what the player could see, if the team played well afterwards
    winning_lines: int  # counted with every card face up


class DayJudged(Struct, frozen=True):
    board: BoardView  # that morning
    hands: tuple[tuple[CritterView, ...], ...]
    shown: tuple[int, ...]  # the ids of the cards that had been turned face up
    place: int
    seat: int | None  # null for a stand-in, or before a practice game began
    played: HandsMove
    winning_lines: int  # that morning
    options: tuple[Prospect, ...]  # every legal move, the best chance first
    verdict: Verdict


class HandsPostMortem(Struct, frozen=True):
    rules: Literal["spilled/2"]
    days: tuple[DayJudged, ...]
    losing_day: int | None  # the day whose move left no winning line
    verdict: Verdict | None  # of that day
    better: HandsMove | None  # what would have won on that day
    why: Loss | None  # that day's move lost, with every card face up
    opening: BoardView
    # A whole win from `opening`. It follows the players' line for as long as that could still win.
    solution: tuple[Outcome, ...]


def previews(state: HandsState, viewer: Viewer) -> tuple[Outcome, ...]:
    return tuple(next(_outcomes(state.position, [move])) for move in own_moves(state, viewer))


def require_over(state: HandsState) -> None:
    if state.status == "playing":
        raise Refusal("not_over", "The post-mortem comes once the game is over.")


def post_mortem(state: HandsState) -> HandsPostMortem:
    require_over(state)
    solver, planner = HandsSolver(), planner_for(state.setup.cards)
    given = len(state.setup.practice or ()) if state.setup.lesson else 0
    days = tuple(judge(day, solver, planner) for day in state.line[given:])
    fatal = next((day for day in days if day.winning_lines and not _played(day).winning_lines), None)
    opening = state.line[given].position if days else state.position
    solution = state.moves[given:] if state.status == "won" else ()
    if fatal:
        sound_days = fatal.board.day - 1
        rescue = next(option.move for option in fatal.options if option.winning_lines)
        ending = solver.best_line(state.line[sound_days].position.after(rescue)[0])
        solution = (*state.moves[given:sound_days], rescue, *ending)
    return HandsPostMortem(
        rules="spilled/2",
        days=days,
        losing_day=fatal.board.day if fatal else None,
        verdict=fatal.verdict if fatal else None,
        better=solution[fatal.board.day - 1 - given] if fatal else None,
        why=solver.why_lost(state.line[fatal.board.day - 1].position, fatal.played) if fatal else None,
        opening=BoardView.of(opening.board),
        solution=tuple(_outcomes(opening, solution)),
    )


def judge(day: PlayedDay, solver: HandsSolver, planner: Planner) -> DayJudged:
    position, counts = day.position, solver.count_moves(day.position)
    # Fixed dice, so that a game is always judged alike.
    chances = planner.chances(position.seen_by(position.place), Dice.from_secret(b""), WORLDS, WIDTH)
    options = [Prospect(move, round(100 * chances[move]), lines) for move, lines in counts.items()]
    judged = DayJudged(
        board=BoardView.of(position.board),
        hands=tuple(tuple(map(CritterView.of, hand)) for hand in position.hands),
        shown=tuple(sorted(position.shown)),
        place=position.place,
        seat=day.seat,
        played=day.move,
        winning_lines=sum(counts.values()),
        options=tuple(sorted(options, key=lambda option: (-option.chance, -option.winning_lines))),
        verdict="sound",
    )
    return replace(judged, verdict=_verdict(judged))


def _verdict(day: DayJudged) -> Verdict:
    """Judges the move by its chance of winning, unless the likelier moves would also have lost."""
    played = _played(day)
    margin = MISTAKE if played.chance else SOME_HOPE
    likelier = [option for option in day.options if option.chance - played.chance >= margin]
    if day.winning_lines and not played.winning_lines:
        return "mistake" if any(option.winning_lines for option in likelier) else "bad_luck"
    return "mistake" if likelier else "sound"


def _played(day: DayJudged) -> Prospect:
    return next(option for option in day.options if option.move == day.played)


def _outcomes(position: Position, moves: Iterable[Move]) -> Iterator[Outcome]:
    for move in moves:
        position, facts = position.after(move)
        yield Outcome(move, tuple(facts), BoardView.of(position.board))
