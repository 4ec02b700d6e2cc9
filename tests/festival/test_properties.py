"""What holds after any actions, under any mix of features."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.festival.party import FEATURES, SPECIES, grand, only, someone, spread
from toadstool.testing import check_random_games
from toadstool_festival.engine.rules import RULES
from toadstool_festival.engine.setup import CONTENT


def moves(view, seat):
    """Those that name a guest or a species, which a guess would seldom get right."""
    ids = [guest["id"] for guest in view["guests"]]
    return [
        *(
            {"type": "feed", "guest": id, "food": food}
            for id in ids
            for food in ("mushroom", "berry", "poisonous")
        ),
        *({"type": "bond", "friend": friend, "pet": pet} for friend in ids[:2] for pet in ids[2:]),
        *(
            {"type": "invite", "species": kind["key"], **bond}
            for kind in SPECIES
            for bond in ({}, {"bond": 1})
        ),
        *({"type": "forage", "food": "berry", "tree": tree} for tree in range(3)),
        *({"type": "goodbye", "guest": id} for id in ids),
        {"type": "forage"},
    ]


@st.composite
def setups(draw):
    features = set(FEATURES) - draw(st.sets(st.sampled_from(FEATURES)))
    features |= {"berries"} if "tastes" in features else set()
    features |= {"animals"} if "pets" in features else set()
    guests = [someone("Ann", 2), someone("Bo", 3)]
    guests += [someone("Rex", 2, species="fox"), someone("Sid", species="snail")] * ("animals" in features)
    table = spread(4, 2 * ("berries" in features), 2 * ("poison" in features))
    return grand(*guests, features=only(*features), table=table, forages=draw(st.none() | st.integers(1, 5)))


@settings(max_examples=60)
@given(setups(), st.integers(0, 99))
def test_any_game_keeps_its_books_and_replays_to_the_same_state(setup, seed):
    def books_balance(room):
        view = room.view
        tally, guests = view["tally"], {guest["id"]: guest for guest in view["guests"]}
        assert min(view["table"].values()) >= 0
        assert sum(view["table"].values()) == sum(setup["table"].values()) + tally["finds"] - tally["meals"]
        for guest in guests.values():
            assert 0 <= guest["satisfaction"] <= CONTENT
            if guest["bond"] is not None:
                assert guests[guest["bond"]]["bond"] == guest["id"]
                assert (guests[guest["bond"]]["species"] is None) != (guest["species"] is None)

    check_random_games(
        RULES, setup, moves=moves, games=1, tries=40, seed=seed, invariant=books_balance, must_end=False
    )
