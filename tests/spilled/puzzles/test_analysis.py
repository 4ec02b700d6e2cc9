import pytest

from tests.spilled.engine.support import CLASSIC_WIN, Room, deal_of, refused
from toadstool.kernel.shapes import to_json
from toadstool_games.spilled.engine.actions import Answer, Hint
from toadstool_games.spilled.puzzles.analysis import answer_hint, post_mortem, previews
from toadstool_games.spilled.puzzles.losses import why_lost


def ask(room, level):
    hint = answer_hint(room.state, Hint(room.state.turn, level))
    room.act(0, **to_json(hint))
    return hint.answer


@pytest.fixture
def astray():
    """Three good days, then a move from which nothing wins."""
    room = Room()
    room.play_line([*CLASSIC_WIN[:3], (1, 2)])
    return room


def test_a_preview_is_what_then_happens():
    room = Room()
    outcomes = previews(room.state)
    assert [list(outcome.move) for outcome in outcomes] == room.view["moves"]
    preview = to_json(outcomes[4])
    assert room.play(0, *preview["move"]) == preview["facts"]
    assert preview["board"].items() <= room.view.items()


def test_hints_reveal_one_move_by_steps_and_following_them_wins():
    room = Room()
    while room.view["status"] == "playing":
        can_win, critter, move = (ask(room, level) for level in (1, 2, 3))
        assert (can_win, critter) == (Answer(True), Answer(True, move.critter))
        room.play(0, move.critter, move.area)
    assert room.view["status"] == "won"


def test_a_hint_on_a_lost_cause_says_how_far_to_rewind(astray):
    assert ask(astray, 2) == Answer(winnable=False, rewind_to=4)
    with refused("hint_given"):
        ask(astray, 3)


def test_a_hint_when_the_only_move_is_to_wait():
    room = Room(deal=deal_of("frog", "peak peak peak", (8, 7, 6)))
    room.play_line([(0, 0), (0, 1), (0, 2)])
    assert ask(room, 3) == Answer(winnable=True)


def test_a_hint_is_not_worked_out_for_a_turn_yet_to_come():
    with refused("stale"):
        answer_hint(Room().state, Hint(turn=1, level=3))


def test_the_post_mortem_finds_the_losing_move_and_a_win_from_there(astray):
    with refused("not_over"):
        post_mortem(astray.state)
    astray.lose()
    report = post_mortem(astray.state)
    lines = [day.winning_lines for day in report.days]
    assert (report.difficulty, lines[0], lines[4:], report.losing_day) == ("hard", 85, [0, 0, 0], 4)
    assert lines == [sum(option.winning_lines for option in day.options) for day in report.days]
    assert [outcome.move for outcome in report.solution[:4]] == [*CLASSIC_WIN[:3], report.better]
    assert report.solution[-1].board.status == "won"
    assert report.why == why_lost(astray.state.line[3].morning, (1, 2)) is not None


def test_the_post_mortem_of_a_win_blames_nobody():
    room = Room()
    room.play_line(CLASSIC_WIN)
    report = post_mortem(room.state)
    assert (report.losing_day, [outcome.move for outcome in report.solution]) == (None, CLASSIC_WIN)


def test_the_post_mortem_of_an_unwinnable_deal_has_no_solution():
    room = Room(deal=deal_of("frog"))
    room.lose()
    report = post_mortem(room.state)
    assert (report.difficulty, report.losing_day, report.solution) == (None, None, ())
