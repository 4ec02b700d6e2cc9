import pytest

from tests.spilled.engine.support import CLASSIC, WILDWOOD
from tests.spilled.hands.support import setup_of
from toadstool.kernel.shapes import to_json
from toadstool.testing import check_keeps_secrets, check_random_games
from toadstool_games.spilled.hands.rules import HANDS

WILD = " ".join(card.kind for card in WILDWOOD.critters[:8])
SETUPS = [
    setup_of(2),
    setup_of(3, creator=1),
    setup_of(4, WILD, pack=WILDWOOD),
    setup_of(2, WILD, pack=WILDWOOD),
]
each_table = pytest.mark.parametrize("setup", SETUPS, ids=lambda s: f"{s.places}-{s.cards == CLASSIC}")


def moves(view, seat):
    plays = [
        {"type": "wait"} if move == "wait" else {"type": "play", "critter": move[0], "area": move[1]}
        for move in view["moves"]
    ]
    return [{**play, "turn": view["turn"]} for play in plays]


def deal_the_unseen_again(story, viewer, chance):
    state = story.state
    for place, hand in zip(state.places, state.position.hands, strict=True):
        for card in hand:
            if viewer not in place.seen_by and card.who.id not in state.position.shown:
                story.setup["critters"][card.who.id] = chance.randrange(len(state.setup.cards.critters))


def each_seat_has_one_hand_for_good(room):
    places = room.state.places
    assert sorted(place.seat for place in places if place.seat is not None) == sorted(
        room.table.seats.occupied
    )
    seers = [seat for place in places for seat in place.seen_by]
    assert len(seers) == len(set(seers))


@each_table
def test_random_games_are_pure_and_sound_and_nobody_holds_two_hands(setup):
    def invariant(room):
        if not room.table.revealed:
            each_seat_has_one_hand_for_good(room)

    check_random_games(
        HANDS, to_json(setup), moves=moves, players=[setup.places], games=4, invariant=invariant
    )


@each_table
def test_no_view_event_or_refusal_tells_of_a_card_that_is_face_down(setup):
    check_keeps_secrets(
        HANDS, to_json(setup), twist=deal_the_unseen_again, moves=moves, players=[setup.places], games=2
    )
