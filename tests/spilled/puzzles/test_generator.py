import pytest

from tests.spilled.engine.support import CLASSIC, FIELD, WILDWOOD, refused
from toadstool.kernel.shapes import to_json
from toadstool_games.spilled.engine.cards import Cards, CritterCard
from toadstool_games.spilled.puzzles.generator import GENERATOR_VERSION, generate
from toadstool_games.spilled.puzzles.grading import BANDS, grade
from toadstool_games.spilled.puzzles.solver import count


@pytest.mark.parametrize("difficulty", BANDS)
@pytest.mark.parametrize("cards", [CLASSIC, WILDWOOD], ids=["classic", "wildwood"])
@pytest.mark.slow
def test_a_puzzle_has_its_difficulty_and_three_different_counts(cards, difficulty):
    generated = generate(cards, difficulty, "test")
    assert count(generated.deal) == generated.winning_lines
    assert grade(generated.winning_lines) == difficulty
    assert len({place.mushrooms for place in generated.deal.puzzle.locations}) == 3


def test_a_seed_deals_the_same_puzzle_until_the_version_changes():
    assert (GENERATOR_VERSION, to_json(generate(CLASSIC, "easy", "toadstool").deal.puzzle)) == (
        1,
        {
            "critters": [
                "grizzly",
                "gopher",
                "grizzly",
                "penguin",
                "gopher",
                "crocodile",
                "sheep",
                "penguin",
            ],
            "locations": [
                {"type": "canyon", "mushrooms": 15},
                {"type": "jungle", "mushrooms": 7},
                {"type": "beach", "mushrooms": 13},
            ],
        },
    )


def test_seed_and_index_matter_but_the_order_of_the_cards_does_not():
    backwards = Cards(CLASSIC.critters[::-1], CLASSIC.areas[::-1])
    assert generate(backwards, "easy", "a").deal.puzzle == generate(CLASSIC, "easy", "a").deal.puzzle
    arguments = [("a", 0), ("a", 1), ("", 0), ("\ud83c", 0)]
    assert len({generate(CLASSIC, "easy", *each).deal.puzzle for each in arguments}) == len(arguments)


def test_one_critter_and_one_area_are_enough():
    generated = generate(Cards(CLASSIC.critters[:1], (FIELD,)), "easy", "small")
    assert generated.deal.puzzle.critters == ("frog",) * 8


@pytest.mark.parametrize("critters", [(), (CritterCard("Idler", "sloth", 0, 3),)])
def test_cards_that_make_no_puzzle_say_so(critters):
    with refused("no_puzzle"):
        generate(Cards(critters, (FIELD,)), "easy", "hopeless")
