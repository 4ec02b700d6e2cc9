import pytest

from tests.spilled.engine.support import CLASSIC, CLASSIC_DEAL, deal_of
from toadstool_games.spilled.puzzles import ladder, rated
from toadstool_games.spilled.puzzles.generator import generate
from toadstool_games.spilled.puzzles.grading import Grade


def test_the_classic_deal_is_hard_and_a_hopeless_one_has_no_level():
    assert rated.assess(CLASSIC_DEAL) == Grade(85, 6)
    assert rated.assess(deal_of("frog")) == Grade(0, None)


@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_rated_deal_is_at_its_level_and_is_what_its_own_seed_deals(level):
    made = rated.deal(CLASSIC, level, "monday")
    assert (
        rated.assess(made.deal) == Grade(made.winning_lines, level) == Grade(made.winning_lines, made.level)
    )
    assert generate(CLASSIC, ladder.grade_of(level), made.seed).deal == made.deal


def test_when_the_search_runs_out_a_deal_is_graded_by_its_lines_and_claims_no_level(monkeypatch):
    monkeypatch.setattr(rated, "MAX_SITES", 0)
    made = rated.deal(CLASSIC, 4, "monday")
    assert (made.level, made.setup(None).difficulty) == (None, "medium")
    assert generate(CLASSIC, "medium", made.seed).deal == made.deal
