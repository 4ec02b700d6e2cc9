import hashlib
import pickle

import msgspec
import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from tests.spilled.engine.strategies import any_cards, chances
from tests.spilled.engine.support import CLASSIC, refused
from tests.spilled.hands.support import Hands, random_setup, setup_of
from toadstool.kernel.bots import Outlook
from toadstool.kernel.chance import Dice
from toadstool_games.spilled.engine.cards import Cards, CritterCard
from toadstool_games.spilled.hands import bot, dealer, review
from toadstool_games.spilled.hands.counting import HandsSolver
from toadstool_games.spilled.hands.planner import Planner
from toadstool_games.spilled.hands.position import Position
from toadstool_games.spilled.hands.setup import HandsSetup
from toadstool_games.spilled.hands.state import after_move, opening_state


def endings(position):
    moves = position.morning.legal_moves()
    return [end for move in moves for end in endings(position.after(move)[0])] if moves else [position.board]


def random_days(chance, position, days):
    for _ in range(days):
        if moves := position.morning.legal_moves():
            position, _ = position.after(chance.choice(moves))
    return position


@settings(max_examples=60)
@given(chances)
def test_the_solver_and_the_planner_agree_with_the_engine_on_random_cards(chance):
    setup = random_setup(chance, any_cards(chance), most_mushrooms=999)
    morning = random_days(chance, Position.dealt(setup), 4)
    # Leave about what one line goes on to gather, so that some lines win and others do not.
    areas = tuple(
        replace(area, mushrooms=area.mushrooms and max(1, area.mushrooms - last.mushrooms))
        for area, last in zip(morning.board.areas, random_days(chance, morning, 3).board.areas, strict=True)
    )
    position = replace(morning, board=replace(morning.board, areas=areas))
    ends = endings(position)

    assert HandsSolver().count(position) == sum(end.status == "won" for end in ends)
    left = Planner(setup.cards).best_ending(
        position.seen_by("all"), Dice.recorded(()), chance.choice((1, 50))
    )
    assert left in [[area.mushrooms for area in end.areas] for end in ends]


@pytest.mark.parametrize("places", [2, 3, 4])
def test_bots_show_and_play_a_whole_game_from_their_views_alone(places):
    room = Hands(setup_of(places, mushrooms=(12, 13, 8)))
    strategy = pickle.loads(pickle.dumps(bot.strategy))
    while room.view["status"] == "playing":
        wishes = {seat: wish for seat in range(places) if (wish := strategy(Outlook.of(room.table, seat)))}
        assert list(wishes) == [seat for seat in range(places) if bot.has_a_task(room.state, seat)]
        seat = max(wishes, key=lambda seat: wishes[seat]["type"] == "show")
        room.act(seat, **wishes[seat])
    assert room.view["status"] == "won"
    assert len(room.state.position.shown) == places


def day_six(last_card, *, shown):
    """A Grizzly can clear the Beach or the Jungle, and the last card must clear the other.

    A Goose can clear only the Beach, and a Penguin only the Jungle.
    """
    setup = setup_of(2, f"frog frog frog frog frog grizzly {last_card} frog")
    dealt = Position.dealt(setup)
    areas = tuple(
        replace(area, mushrooms=left) for area, left in zip(dealt.board.areas, (3, 0, 2), strict=True)
    )
    hands = (dealt.hands[0][3:], dealt.hands[1][2:3])
    position = Position(replace(dealt.board, areas=areas, day=6), hands, frozenset([6] if shown else []))
    return replace(opening_state(setup), position=position)


def test_a_bot_plans_for_the_card_that_it_was_shown():
    def choice(last_card, shown):
        return bot.choose_move(day_six(last_card, shown=shown).position.seen_by(1), CLASSIC)

    assert (choice("goose", shown=True), choice("penguin", shown=True)) == ((0, 2), (0, 0))
    assert choice("goose", shown=False) == choice("penguin", shown=False)


@pytest.mark.parametrize(
    ("shown", "verdict", "chances"), [(True, "mistake", range(100, 101)), (False, "bad_luck", range(20, 60))]
)
def test_the_same_losing_move_is_a_mistake_only_if_the_player_could_know(shown, verdict, chances):
    state, _ = after_move(day_six("goose", shown=shown), (0, 0), 1)
    day = review.judge(state.line[0], HandsSolver(), Planner(CLASSIC))
    assert day.verdict == verdict
    assert {option.move: option.winning_lines for option in day.options} == {(0, 0): 0, (0, 2): 1}
    assert next(option.chance for option in day.options if option.winning_lines) in chances


@pytest.mark.parametrize(
    ("places", "level", "digest"),
    [(2, "easy", "950e4102956d69cc"), (3, "medium", "f4cb76d0d1c8d929"), (4, "hard", "019fc593e1f277f6")],
)
def test_a_seed_deals_what_it_always_has(places, level, digest):
    """A deal depends on every choice of the bots that tried it. benchmarks/dealing.py prints the digests."""
    puzzles = [dealer.deal(CLASSIC, places, level, f"benchmark/{index}").deal.puzzle for index in range(2)]
    assert hashlib.sha256(b"".join(map(msgspec.json.encode, puzzles))).hexdigest()[:16] == digest


@pytest.mark.parametrize(("places", "level"), [(2, "easy"), (4, "medium")])
def test_a_deal_follows_from_its_seed_and_can_be_won(places, level):
    made = dealer.deal(CLASSIC, places, level, "test")
    assert made == dealer.deal(CLASSIC, places, level, "test")
    assert HandsSolver().count(Position.dealt(HandsSetup.of(made.deal.puzzle, CLASSIC, places))) > 0


def test_a_pack_that_cannot_gather_is_refused():
    with refused("no_puzzle"):
        dealer.deal(Cards((CritterCard("Slug", "frog", 0, 3),), CLASSIC.areas[:1]), 2, "easy", "test")


def test_the_post_mortem_waits_for_the_end():
    with refused("not_over"):
        review.post_mortem(Hands().state)
