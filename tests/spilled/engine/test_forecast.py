from unittest.mock import patch

from hypothesis import given, settings

from tests.spilled.engine.strategies import any_cards, chances, random_deal, random_line
from tests.spilled.engine.support import Room, after, deal_of
from tests.spilled.hands.support import Hands, setup_of
from toadstool_games.spilled.engine import day
from toadstool_games.spilled.engine.forecast import forecast


@settings(max_examples=40)
@given(chances)
def test_the_forecast_is_what_a_week_of_waiting_would_gather(chance):
    for *_, board in list(random_line(chance, random_deal(chance, any_cards(chance)))):
        end = board
        with patch.object(day, "require_legal"):
            while end.status == "playing":
                end, _ = day.play_day(end, "wait")
        areas = zip(board.areas, end.areas, strict=True)
        assert forecast(board) == tuple(now.mushrooms - then.mushrooms for now, then in areas)


def test_a_mover_is_followed_and_an_area_gives_no_more_than_it_holds():
    assert forecast(after(deal_of("gopher"), (0, 0))[0]) == (1, 1, 1)
    assert forecast(after(deal_of("frog", mushrooms=(3, 9, 9)), (0, 0))[0]) == (2, 0, 0)


def test_the_view_follows_a_move_and_a_rewind():
    room = Room(deal=deal_of("frog"))
    room.play(0, 0, 1)
    assert room.view["forecast"] == [0, 4, 0]
    room.act(0, type="rewind", turn=1, day=1)
    assert room.view["forecast"] == [0, 0, 0]


def test_in_hands_it_is_the_same_whatever_cards_are_hidden():
    tables = [Hands(setup_of(critters="frog " + f"{other} " * 7)) for other in ("grizzly", "goose")]
    for table in tables:
        table.play_line([(0, 0)])
    assert [table.seen_by(seat)["forecast"] for table in tables for seat in (0, 1, None)] == [[6, 0, 0]] * 6
