"""What a lesson asks of its player, and the proof that it can be done."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from toadstool.rules import Invalid, Refusal
from toadstool_games.spilled.engine.actions import HAND, AnyMove, Move
from toadstool_games.spilled.engine.board import Board
from toadstool_games.spilled.engine.cards import Cards, Deal, Puzzle
from toadstool_games.spilled.engine.day import play_day
from toadstool_games.spilled.engine.setup import Setup, Start, StoredBoard
from toadstool_games.spilled.hands import bot
from toadstool_games.spilled.hands.counting import HandsSolver
from toadstool_games.spilled.hands.position import Position, Sight
from toadstool_games.spilled.hands.setup import FEWEST_PLACES, HandsSetup
from toadstool_games.spilled.puzzles.solver import Solver

Morning = TypeVar("Morning", Board, Position)

PLAYER, BOT = 0, 1  # their places in Hands


class Problem(Struct, frozen=True):
    """A deal, and the days that are played before the player takes over."""

    puzzle: Puzzle
    cards: Cards  # in Hands, all that the bot thinks the player might hold
    moves: tuple[AnyMove, ...] = ()
    hands: bool = False

    def setup(self) -> Setup:
        deal = Deal.of(self.puzzle, self.cards)
        start = Start(self.moves, StoredBoard.of(self.board())) if self.moves else None
        return Setup(deal, "turns", start, plays_on=True)

    def hands_setup(self) -> HandsSetup:
        return replace(HandsSetup.of(self.puzzle, self.cards, FEWEST_PLACES), practice=self.moves)

    def board(self) -> Board:
        """The player's first morning. It refuses moves that do not lead to one."""
        if self.hands:
            return self.position().morning
        return _played(Board.dealt(Deal.of(self.puzzle, self.cards)), self.moves)

    def position(self) -> Position:
        return _played(Position.dealt(self.hands_setup()), self.moves)


class Proof(Struct, frozen=True):
    winnable: bool
    greed_wins: bool
    show: int | None = None  # in Hands, a card of the player's that must be shown for the bot to do its part


def prove(problem: Problem) -> Proof:
    if not problem.hands:
        board = problem.board()
        return Proof(Solver().count(board) > 0, greed_wins(board))

    opening, solver = problem.position(), HandsSolver()

    def wins(position: Position, choices: Callable[[Position], Sequence[Move]]) -> bool:
        if position.board.status != "playing" or not solver.count(position):
            return position.board.status == "won"
        moves = [_bot_move(position, problem.cards)] if position.place == BOT else choices(position)
        return any(wins(_after(position, move), choices) for move in moves)

    ways = {None: opening} | {slot: opening.showing(card) for slot, card in enumerate(opening.hands[PLAYER])}
    for show, position in ways.items():
        if wins(position, _legal_moves):
            return Proof(True, any(wins(way, greedy_moves) for way in ways.values()), show)
    return Proof(False, False)


def greedy_moves(morning: Morning) -> list[Move]:
    """Those that gather the most today."""
    left = {
        move: sum(area.mushrooms for area in _board(_after(morning, move)).areas)
        for move in _legal_moves(morning)
    }
    return [move for move, count in left.items() if count == min(left.values())]


def greed_wins(board: Board) -> bool:
    """Whether always taking the day's biggest haul can win, however ties are broken."""
    if board.status != "playing":
        return board.status == "won"
    return any(greed_wins(_after(board, move)) for move in greedy_moves(board))


def _bot_move(position: Position, cards: Cards) -> Move:
    """The bot's move. Its guesses are seeded by what it sees, so this must build exactly the sight that it
    would have in a room."""
    board = Board((), position.board.areas, position.board.day)
    return bot.choose_move(Sight(board, position.seen_by(BOT).hands), cards)


def _played(morning: Morning, moves: Sequence[Move]) -> Morning:
    for day, move in enumerate(moves, 1):
        if isinstance(morning, Board) and move != "wait" and move[0] >= HAND:
            raise Invalid("bad_lesson", f"Day {day} cannot be played: the hand holds only {HAND} cards.")
        try:
            morning = _after(morning, move)
        except Refusal as refusal:
            raise Invalid("bad_lesson", f"Day {day} cannot be played. {refusal.detail}") from None
        if _board(morning).status != "playing":
            raise Invalid("bad_lesson", f"The game ends on day {day}, which leaves nothing to play.")
    return morning


def _after(morning: Morning, move: Move) -> Morning:
    return play_day(morning, move)[0] if isinstance(morning, Board) else morning.after(move)[0]


def _board(morning: Board | Position) -> Board:
    return morning if isinstance(morning, Board) else morning.morning


def _legal_moves(morning: Board | Position) -> list[Move]:
    return _board(morning).legal_moves()
