import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from tests.spilled.engine.strategies import any_cards, chances, random_deal, random_line
from tests.spilled.engine.support import CLASSIC, after, deal_of, vectors
from toadstool_games.spilled.engine.board import Board
from toadstool_games.spilled.engine.day import play_day
from toadstool_games.spilled.files.puzzle_file import read_puzzle
from toadstool_games.spilled.puzzles.grading import grade
from toadstool_games.spilled.puzzles.solver import Solver, solve


def plain_count(board):
    moves = board.legal_moves()
    return sum(plain_count(play_day(board, move)[0]) for move in moves) if moves else board.status == "won"


@pytest.mark.parametrize("vector", vectors("counts"), ids=lambda vector: vector["winning_lines"])
def test_counts_match_the_vectors_and_the_line_wins(vector):
    deal = read_puzzle(vector["puzzle"], CLASSIC)
    solution = solve(deal)
    assert solution.winning_lines == vector["winning_lines"]
    if solution.winning_lines:
        assert after(deal, *solution.line)[0].status == "won"
    else:
        assert solution.line is None


@settings(max_examples=150)
@given(chances)
def test_counts_match_plain_search_on_random_cards(chance):
    days = list(random_line(chance, random_deal(chance, any_cards(chance), most_mushrooms=999)))
    morning, end = chance.choice(days[3:] or days[-1:])[0], days[-1][-1]
    # Leave about what this line went on to gather, so that some lines win and others do not.
    areas = tuple(
        replace(
            area, mushrooms=area.mushrooms and max(1, area.mushrooms - last.mushrooms - chance.randint(0, 3))
        )
        for area, last in zip(morning.areas, end.areas, strict=True)
    )
    board = replace(morning, areas=areas)
    expected = {move: plain_count(play_day(board, move)[0]) for move in board.legal_moves()}
    solver = Solver()
    assert solver.count(board) == sum(expected.values())
    assert solver.count_moves(board) == expected


def test_a_whole_week_with_waits_and_early_wins_matches_plain_search():
    board = Board.dealt(deal_of("sloth bat ant skunk boar turtle", "peak cave peak", (8, 9, 12)))
    assert Solver().count(board) == plain_count(board) > 0


@pytest.mark.parametrize(
    ("lines", "difficulty"),
    [(0, None), (1, "expert"), (29, "expert"), (30, "hard"), (299, "hard"), (300, "medium"), (1999, "medium"),
     (2000, "easy"), (6**7, "easy")],
)  # fmt: skip
def test_grades(lines, difficulty):
    assert grade(lines) == difficulty
