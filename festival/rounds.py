"""The Festival at a gathering: a table's points, and how far it has got."""

from toadstool.game import FULL_MARKS, Progress
from toadstool.rules import Invalid, JsonObject
from toadstool_festival.engine.view import Glimpse
from toadstool_festival.feast.setup import MAX_PLACES
from toadstool_festival.feast.views import FeastGlimpse

FOR_GUESTS = 500  # if all are content
FOR_FEAST, FOR_STAR = 200, 100
FOR_CHALLENGE, FOR_SPARE_FORAGE, MOST_SPARE_FORAGES = 400, 20, 5
FOR_MEAL = 10  # where there is nothing to win


def feast_options(options: JsonObject, table_size: int) -> JsonObject:
    if table_size > MAX_PLACES:
        raise Invalid("bad_table_size", f"Feast is for tables of 1 to {MAX_PLACES}.")
    if options.get("seats") not in (None, table_size):
        raise Invalid("bad_table_size", "`seats` must be the table size. You can leave it out.")
    return options | {"seats": table_size}


def score(game: Glimpse | FeastGlimpse) -> int:
    """Any win beats any loss."""
    if isinstance(game, FeastGlimpse):
        win = FOR_FEAST + FOR_STAR * game.stars
    elif game.forages_left is not None:
        win = FOR_CHALLENGE + FOR_SPARE_FORAGE * min(game.forages_left, MOST_SPARE_FORAGES)
    else:
        return min(FULL_MARKS, FOR_MEAL * game.meals)
    return FOR_GUESTS * game.content // max(1, game.guests) + (win if game.outcome == "won" else 0)


def progress(game: Glimpse | FeastGlimpse) -> Progress:
    if isinstance(game, FeastGlimpse):
        done = game.rounds if game.outcome else min(game.round - 1, game.rounds)
        return Progress(done, game.rounds, f"Round {min(game.round, game.rounds)} of {game.rounds}")
    return Progress(game.content, game.guests, f"{game.content} of {game.guests} content")
