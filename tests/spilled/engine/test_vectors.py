import pytest

from tests.spilled.engine.support import CLASSIC, Room, vectors
from toadstool_games.spilled.files.puzzle_file import read_puzzle


@pytest.mark.parametrize("game", vectors("games"), ids=lambda game: "+".join(game["cases"]))
def test_every_day_matches_the_vector(game):
    room = Room(deal=read_puzzle(game["puzzle"], CLASSIC))
    for expected in game["days"]:
        room.play_line([expected["move"]])
        view = room.view
        assert expected == {
            "move": view["line"][-1],
            "status": view["status"],
            "queue": [critter["kind"] for critter in view["queue"]],
            "mushrooms": [area["mushrooms"] for area in view["areas"]],
            "critters": [
                [[critter["kind"], critter["baskets"], critter["time"]] for critter in area["critters"]]
                for area in view["areas"]
            ],
        }
