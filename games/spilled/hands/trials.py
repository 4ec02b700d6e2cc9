"""Whole games played by bots, with no room: how the dealer judges a deal."""

from toadstool.rules import Dice
from toadstool_games.spilled.hands.planner import planner_for
from toadstool_games.spilled.hands.position import Position
from toadstool_games.spilled.hands.setup import HandsSetup


def team_wins(setup: HandsSetup, dice: Dice, *, showing: bool = True) -> bool:
    """Each place sees only what it would at a table."""
    planner, position = planner_for(setup.cards), Position.dealt(setup)
    while position.board.status == "playing":
        for place in range(setup.places):
            if showing and position.shows_next(place):
                index = planner.choose_card_to_show(position.seen_by(place), place)
                position = position.showing(position.card(place, index))
        position, _ = position.after(planner.choose_move(position.seen_by(position.place), dice))
    return position.board.status == "won"
