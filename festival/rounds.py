"""The Festival at a gathering: a table's points. Any win beats any loss."""

from toadstool.game import FULL_MARKS
from toadstool_festival.engine.view import Glimpse
from toadstool_festival.feast.views import FeastGlimpse

FOR_GUESTS = 500  # if all are content
FOR_FEAST, FOR_STAR = 200, 100
FOR_CHALLENGE, FOR_SPARE_FORAGE, MOST_SPARE_FORAGES = 400, 20, 5
FOR_MEAL = 10  # where there is nothing to win


def feast_score(game: FeastGlimpse) -> int:
    return _score(game, for_win=FOR_FEAST + FOR_STAR * game.stars)


def sandbox_score(game: Glimpse) -> int:
    if game.forages_left is None:
        return min(FULL_MARKS, FOR_MEAL * game.meals)
    return _score(game, for_win=FOR_CHALLENGE + FOR_SPARE_FORAGE * min(game.forages_left, MOST_SPARE_FORAGES))


def _score(game: Glimpse | FeastGlimpse, for_win: int) -> int:
    return FOR_GUESTS * game.content // max(1, game.guests) + (for_win if game.outcome == "won" else 0)
