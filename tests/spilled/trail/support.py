"""Playing lessons and a run's positions through the API."""

from tests.spilled.support import play
from toadstool_games.rooms.logs import tables
from toadstool_games.spilled.puzzles.solver import Solver
from toadstool_games.spilled.trail.problems import greedy_moves


def board_of(room):
    return tables.current(room["id"]).state.board


def win(bot, room):
    return play(bot, room, Solver().best_line(board_of(room)))


def lose(bot, room):
    while (board := board_of(room)).status == "playing":
        counts = Solver().count_moves(board)
        state = play(bot, room, [min(counts, key=counts.get)])
    assert state["status"] == "lost"
    return state


def play_greedily(bot, room):
    while (board := board_of(room)).status == "playing":
        state = play(bot, room, greedy_moves(board)[:1])
    return state
