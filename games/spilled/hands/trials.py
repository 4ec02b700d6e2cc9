"""Whole games played by bots, with no room: how the dealer and the benchmark judge a deal."""

from collections.abc import Container

from toadstool.rules import Dice
from toadstool_games.spilled.hands.planner import planner_for
from toadstool_games.spilled.hands.position import Position
from toadstool_games.spilled.hands.setup import HandsSetup


def team_wins(setup: HandsSetup, dice: Dice, *, showing: bool = True, careless: Container[int] = ()) -> bool:
    """Each place sees only what it would at a table. The `careless` ones play at random, but still show."""
    planner, position = planner_for(setup.cards), Position.dealt(setup)
    while position.board.status == "playing":
        for place in range(setup.places):
            if showing and position.shows_next(place):
                index = planner.choose_card_to_show(position.seen_by(place), place)
                position = position.showing(position.card(place, index))
        sight = position.seen_by(position.place)
        if position.place in careless:
            moves = sight.legal_moves()
            move = moves[dice.choose(len(moves))]
        else:
            move = planner.choose_move(sight, dice)
        position, _ = position.after(move)
    return position.board.status == "won"
