import pytest

from tests.festival.party import Party, grand, only, someone, spread


def with_pet(friend=0, pet=0):
    """Ann likes mushrooms, and her fox likes berries."""
    return Party(grand(someone("Ann", friend, likes="mushrooms", pet=2), someone("Rex", pet, species="fox")))


def test_the_bush_gives_berries_that_are_never_poisonous():
    party = Party(grand(table=spread()))
    assert party.do("forage", food="berry", draws=[0]) == [{"type": "found", "food": "berry"}]
    assert party.do("forage", food="berry", draws=[1]) == [{"type": "missed", "food": "berry"}]
    assert party.view["table"] == spread(berries=1)


def test_berries_do_not_grow_on_trees():
    Party(grand()).refused("bad_action", "forage", food="berry", tree=1)


@pytest.mark.parametrize("tree", range(3))
@pytest.mark.parametrize("hiding_place", range(3))
def test_a_search_finds_the_mushroom_only_where_it_hides_and_shows_the_place(tree, hiding_place):
    lucky = tree == hiding_place
    party = Party(grand(table=spread()))
    search, _ = party.do("forage", tree=tree, draws=[hiding_place, 1] if lucky else [hiding_place])
    assert search == {"type": "searched", "tree": tree, "hiding_place": hiding_place}
    assert party.view["table"] == spread(mushrooms=int(lucky))


def test_a_plain_forage_tries_the_first_tree():
    assert Party(grand()).do("forage", draws=[2])[0] == {"type": "searched", "tree": 0, "hiding_place": 2}


def test_one_found_mushroom_in_five_is_poisonous_and_counted_apart():
    party = Party(grand(table=spread()))
    for draw in range(5):
        party.do("forage", tree=1, draws=[1, draw])
    assert party.view["table"] == spread(mushrooms=4, poisonous=1)


@pytest.mark.parametrize(
    ("likes", "food", "before", "after"),
    [
        ("mushrooms", "mushroom", 1, 2),
        ("mushrooms", "berry", 2, 1),
        ("berries", "berry", 1, 2),
        ("berries", "mushroom", 1, 0),
        ("berries", "mushroom", 0, 0),
        ("both", "mushroom", 2, 3),
        ("both", "berry", 0, 1),
    ],
)
def test_food_is_eaten_and_pleases_or_costs_by_taste(likes, food, before, after):
    party = Party(grand(someone("Ann", before, likes=likes)))
    party.do("feed", guest=1, food=food)
    assert party.each("satisfaction") == [after]
    assert party.view["table"] == (spread(3, 2, 3) if food == "berry" else spread(2, 3, 3))


@pytest.mark.parametrize("food", ["mushroom", "berry", "poisonous"])
def test_a_content_guest_eats_nothing_liked_or_not(food):
    Party(grand(someone("Sid", 3, species="snail"))).refused("guest_content", "feed", guest=1, food=food)


def test_poisonous_mushrooms_do_not_stand_in_for_good_ones():
    party = Party(grand(someone("Sid", species="snail"), table=spread(poisonous=2)))
    party.refused("table_empty", "feed", guest=1)


@pytest.mark.parametrize("fields", [{"likes": "both"}, {"species": "boar"}])
def test_poison_is_refused_for_friends_and_other_animals(fields):
    party = Party(grand(someone("Ann", **fields)))
    assert "make Ann ill" in party.refused("poisonous", "feed", guest=1, food="poisonous")


@pytest.mark.parametrize(("species", "after"), [("snail", 2), ("rabbit", 0)])
def test_to_a_resistant_animal_poison_counts_as_a_mushroom(species, after):
    party = Party(grand(someone("Sid", 1, species=species)))
    party.do("feed", guest=1, food="poisonous")
    assert (party.each("satisfaction"), party.view["table"]) == ([after], spread(3, 3, 2))


def test_an_animal_takes_after_its_species():
    party = Party(grand())
    party.do("invite", name="Hop", species="rabbit")
    assert (party.each("species"), party.each("likes"), party.each("resistant")) == (
        ["rabbit"],
        ["berries"],
        [True],
    )
    assert "fox, boar" in party.refused("no_such_species", "invite", species="yeti")
    party.refused("bad_action", "invite", species="fox", likes="both")


def test_a_friends_taste_is_chosen_or_else_drawn_after_the_name():
    party = Party(grand())
    party.do("invite", name="Ann", likes="both")
    party.do("invite", draws=[2, 1])
    assert (party.each("name"), party.each("likes")) == (["Ann", "Cedar"], ["both", "berries"])


def test_without_tastes_everyone_likes_everything():
    party = Party(grand(someone("Rex", species="fox"), features=only("berries", "animals", "poison")))
    party.do("feed", guest=1)
    assert party.each("satisfaction") == [1]


@pytest.mark.parametrize(("eater", "food", "other"), [(1, "mushroom", 2), (2, "berry", 1)])
def test_a_gain_is_shared_once_in_either_direction(eater, food, other):
    party = with_pet()
    facts = party.do("feed", guest=eater, food=food)
    assert facts[1:] == [{"type": "cheered", "guest": other, "by": eater, "satisfaction": 1}]
    assert party.each("satisfaction") == [1, 1]


def test_a_shared_gain_stops_at_content():
    party = with_pet(pet=3)
    assert len(party.do("feed", guest=1)) == 1
    assert party.each("satisfaction") == [1, 3]


def test_a_loss_is_not_shared():
    party = with_pet(friend=2, pet=2)
    party.do("feed", guest=1, food="berry")
    assert party.each("satisfaction") == [1, 2]


@pytest.mark.parametrize(("leaver", "stayer"), [(1, 2), (2, 1)])
def test_a_goodbye_ends_the_bond(leaver, stayer):
    party = with_pet(friend=3, pet=3)
    assert party.do("goodbye", guest=leaver)[1] == {"type": "parted", "guest": stayer}
    assert party.each("bond") == [None]


@pytest.mark.parametrize(
    ("first", "second", "bonded"),
    [
        ({"species": "fox"}, {"likes": "both"}, {"friend": 2, "pet": 1}),
        ({"likes": "both"}, {"species": "fox"}, {"friend": 1, "pet": 2}),
    ],
)
def test_a_bond_is_made_at_or_after_the_invitation(first, second, bonded):
    at_once = Party(grand(someone("A", **first)))
    assert at_once.do("invite", name="B", bond=1, **second)[1] == {"type": "bonded", **bonded}
    later = Party(grand(someone("A", **first), someone("B", **second)))
    later.do("bond", **bonded)
    assert at_once.each("bond") == later.each("bond") == [2, 1]


def test_a_bond_joins_one_free_friend_and_one_free_animal():
    party = with_pet()
    party.do("invite", name="Bo", likes="both")
    party.do("invite", name="Sid", species="snail")
    party.refused("already_bonded", "bond", friend=3, pet=2)
    party.refused("already_bonded", "bond", friend=1, pet=4)
    party.refused("already_bonded", "invite", bond=2)
    party.refused("bad_bond", "bond", friend=3, pet=3)
    party.refused("bad_bond", "bond", friend=4, pet=4)
    party.refused("bad_bond", "invite", bond=3)
    party.refused("no_such_guest", "invite", bond=5)
