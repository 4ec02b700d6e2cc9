"""The review names a round only if playing it differently earns more stars."""

import random

import pytest

from benchmarks.feast import shipped_levels
from tests.festival.feast.support import (
    BILBERRY,
    BIRCH,
    BRAMBLE,
    DAWDLE,
    HAZEL,
    OAK,
    PINE,
    REST,
    RUSSET,
    feast,
    forage,
    play,
    serve,
    setup_of,
)
from toadstool_festival.feast import bot, trials
from toadstool_festival.feast.board import opening_board
from toadstool_festival.feast.hindsight import choices_in, find_slip
from toadstool_festival.feast.rounds import play_round
from toadstool_festival.feast.setup import Choice

LEVELS = shipped_levels()


def finished(errands, **changes):
    room, errands = feast(1, **changes), iter(errands)
    while room.view["status"] == "playing":
        play(room, next(errands, REST))
    return room.state


def mornings(game):
    """The board before each round, and then the last board."""
    boards = [opening_board(game.setup)]
    for report in game.history:
        boards.append(play_round(game.setup, boards[-1], choices_in(report, game.setup.places))[0])
    return boards


def can_beat(setup, board, stars):
    """Tries every solo line, with none of the review's pruning."""
    boards = {board}
    while boards:
        if any(each.stars > stars for each in boards):
            return True
        going = [each for each in boards if not each.outcome and (stars < 2 or not each.unfed)]
        boards = {play_round(setup, each, [choice])[0] for each in going for choice in each.choices(0)}
    return False


def careless_game(level, places, seed):
    dice = random.Random(seed)
    script = trials.Script(
        lambda view: dice.choice(view.choices).choice if dice.random() < 0.2 else bot.choose(view)
    )
    return trials.play(trials.seeded_deal(LEVELS[level], places, str(seed)), [script] * places)


def test_a_short_handful_that_did_no_harm_is_not_blamed_for_a_short_serving():
    hazel, russet, dawdle = setup_of()["guests"]
    guests = [
        hazel | {"order": {"mushrooms": 1}},
        russet | {"order": {"berries": 5}, "patience": 4},
        dawdle,
    ]
    start, end = [forage(PINE), serve(HAZEL), forage(BRAMBLE)], [serve(RUSSET), forage(OAK), serve(DAWDLE)]
    witness = [[errand] for errand in (*start, forage(BRAMBLE), *end)]
    game = finished([*start, *end], guests=guests, witness=witness)

    slip = find_slip(game.setup, game.history)
    assert (game.board.stars, slip.round, slip.stars) == (2, 4, 3)
    assert choices_in(slip.line[0], 1) == (Choice("forage", BRAMBLE),)


def test_poison_is_blamed_on_the_round_that_served_it():
    rest = forage(BILBERRY), serve(RUSSET), forage(OAK), serve(DAWDLE)
    game = finished([forage(BIRCH), serve(HAZEL), *rest])
    assert (game.board.stars, find_slip(game.setup, game.history).round) == (1, 2)


def test_a_perfect_or_unfinished_feast_has_no_slip():
    game = finished([choices[0] for choices in setup_of(1)["witness"]])
    assert game.board.stars == 3
    assert find_slip(game.setup, game.history) is None
    assert find_slip(game.setup, game.history[:3]) is None


@pytest.mark.parametrize("places", [1, 2, 4])
@pytest.mark.parametrize("level", LEVELS)
def test_in_random_games_changing_the_named_round_changes_the_result(level, places):
    named = 0
    for seed in range(12 // places):
        game = careless_game(level, places, seed)
        slip, boards = find_slip(game.setup, game.history), mornings(game)
        assert boards[-1] == game.board
        if slip is None:
            assert places > 1 or game.board.stars == 3
            continue
        named += 1
        board = boards[slip.round - 1]
        assert choices_in(slip.line[0], places) != choices_in(game.history[slip.round - 1], places)
        for report in slip.line:
            choices = choices_in(report, places)
            assert all(choice in board.choices(place) for place, choice in enumerate(choices))
            board = play_round(game.setup, board, choices)[0]
        assert board.stars == slip.stars > game.board.stars
    assert named


def test_after_the_named_round_of_a_solo_feast_no_play_could_have_done_better():
    games = [careless_game("easy", 1, seed) for seed in range(12)]
    flawed = [game for game in games if game.board.stars < 3]
    assert len(flawed) > 5
    for game in flawed:
        after = mornings(game)[find_slip(game.setup, game.history).round]
        assert not can_beat(game.setup, after, game.board.stars)
