"""Foraging, serving, pins and the ending, by given, when and then."""

import pytest

from tests.festival.feast.support import (
    BILBERRY,
    BIRCH,
    BRAMBLE,
    CLUES,
    DAWDLE,
    HAZEL,
    OAK,
    PINE,
    REST,
    RUSSET,
    choose,
    feast,
    forage,
    play,
    serve,
    setup_of,
    told,
)
from toadstool.rules import Invalid
from toadstool.testing import given
from toadstool_festival.feast.rules import FEAST


def finish(room, *errands):
    """Seat 0 runs these errands, and then everybody rests to the end."""
    for errand in errands:
        play(room, errand)
    while room.view["status"] == "playing":
        play(room)
    return room.view["ending"]


def test_a_choice_is_secret_and_can_be_changed_until_the_last_is_in():
    room = feast()
    choose(room, forage(PINE)).then({"type": "chose", "place": 0}, chosen=[0], round=1)
    choose(room, forage(OAK)).then(chosen=[0])
    assert [room.view_of(seat)["places"][0]["choice"] for seat in (0, 1, None)] == [forage(OAK), None, None]
    choose(room, REST, seat=1).then(
        {"type": "chose", "place": 1},
        {"type": "round_played", "round": 1, "stand_ins": []},
        {"type": "foraged", "place": 0, "spot": OAK, "found": 3, "limit": "handful"},
        {"type": "rested", "place": 1},
        round=2,
        chosen=[],
    )
    room.when({"type": "choose", "round": 1} | REST).then_refused("stale")


@pytest.mark.parametrize(("crowd", "each"), [(2, 2), (3, 1), (6, 1)])
def test_a_crowd_picks_less(crowd, each):
    facts = play(feast(6), *[forage(OAK)] * crowd)
    assert told(facts, "foraged", "found", "limit", "crowd") == [(each, "crowd", crowd)] * crowd


def test_a_basket_holds_five_from_one_spot():
    room = feast()
    play(room, forage(OAK))
    assert told(play(room, forage(OAK)), "foraged", "found", "limit", "basket") == [(2, "basket", 5)]
    choose(room, forage(OAK)).then_refused("cannot_forage")
    assert told(play(room, forage(BIRCH)), "foraged", "tipped", "basket") == [(5, 3)]


@pytest.mark.parametrize(("rests", "found"), [(0, [(0, 1), (1, 0)]), (1, [(1, 1), (0, 0)])])
def test_the_last_mushroom_goes_round_the_table(rests, found):
    room = feast()
    for _ in range(rests):
        play(room)
    assert told(play(room, forage(PINE), forage(PINE)), "foraged", "place", "found") == found
    choose(room, forage(PINE)).then_refused("cannot_forage")


def test_a_spot_is_not_known_to_be_empty_until_somebody_comes_up_short():
    room = feast()
    play(room, forage(BILBERRY), forage(OAK))
    play(room, forage(BILBERRY))
    spot = room.view["spots"][BILBERRY]
    assert (spot["empty"], spot["sizes"], spot["left"]) == (False, ["rich", "fair"], [4, 0])

    facts = play(room, REST, forage(BILBERRY))
    assert told(facts, "foraged", "found", "limit", "tipped", "basket") == [(0, "ran_out", 0, 3)]
    assert room.view["spots"][BILBERRY]["sizes"] == ["fair"]


@pytest.mark.parametrize(
    ("choice", "code"),
    [
        (serve(RUSSET), "cannot_serve"),  # wants berries
        (serve(DAWDLE), "cannot_serve"),  # is not here yet
        (serve(19), "cannot_serve"),
        (serve(HAZEL) | {"spot": OAK}, "cannot_serve"),
        ({"kind": "forage"}, "cannot_forage"),
        (REST | {"spot": OAK}, "cannot_rest"),
    ],
)
def test_only_the_choices_on_offer_are_accepted(choice, code):
    room = feast()
    play(room, forage(OAK))
    choose(room, choice).then_refused(code)


def test_two_baskets_fill_one_order_and_the_rest_is_kept():
    room = feast()
    play(room, forage(OAK), forage(OAK))
    facts = play(room, serve(HAZEL), serve(HAZEL))
    assert told(facts, "served", "place", "given", "wants", "basket") == [(1, 2, 1, 0), (0, 1, 0, 1)]
    assert told(facts, "guest_left", "guest", "mood") == [(HAZEL, "content")]


def test_the_second_to_bring_the_same_thing_has_wasted_the_trip():
    room = feast()
    play(room, forage(BRAMBLE), forage(BILBERRY))
    facts = play(room, serve(RUSSET), serve(RUSSET))
    assert told(facts, "served", "result", "basket") == [("eaten", 0), ("too_late", 3)]


def test_a_face_shows_how_much_of_the_order_has_come():
    room = feast()
    play(room, forage(PINE))
    play(room, serve(HAZEL), forage(OAK))
    assert room.view["guests"][HAZEL]["satisfaction"] == 1
    play(room, REST, serve(HAZEL))
    assert room.view["guests"][HAZEL]["satisfaction"] == 3


def test_a_content_pet_keeps_its_friend_a_round_longer_even_at_the_last_moment():
    room = feast()
    for errand in (REST, REST, forage(BRAMBLE)):
        play(room, errand)
    facts = play(room, serve(RUSSET))
    assert told(facts, "heartened", "guest", "by") == [(HAZEL, RUSSET)]
    assert told(facts, "guest_left", "guest") == [(RUSSET,)]
    assert told(play(room), "guest_left", "guest", "mood") == [(HAZEL, "hungry")]


def test_poison_shows_only_on_a_guest_who_does_not_resist_it():
    room = feast()
    play(room, forage(BIRCH), forage(BIRCH))
    assert told(play(room), "guest_came", "guest") == [(DAWDLE,)]
    assert told(play(room, serve(DAWDLE)), "served", "result") == [("eaten",)]
    assert room.view["spots"][BIRCH]["poisonous"] is None
    assert told(play(room, REST, serve(HAZEL)), "guest_left", "guest", "mood") == [(HAZEL, "poisoned")]
    assert [spot["poisonous"] for spot in room.view["spots"][:3]] == [False, True, False]


def test_a_pinned_clue_tells_everybody_and_pins_run_out():
    room = feast()
    assert [room.view_of(seat)["spots"][OAK]["left"] for seat in (0, 1)] == [[9], [9, 5, 1]]
    room.when({"type": "pin_clue", "clue": 0}).then({"type": "pinned_clue", "clue": CLUES[0]}, pins=1)
    assert [card["text"] for card in room.view["pinned"]] == ["The oak is the rich one."]
    assert room.view_of(1)["spots"][OAK]["left"] == [9]

    room.when({"type": "pin_clue", "clue": 0}).then_refused("already_pinned")
    room.when({"type": "pin_clue", "clue": 2}, seat=1).then_refused("no_clue")
    room.when({"type": "pin_clue", "clue": 0}, seat=1).then(pins=0)
    room.when({"type": "pin_clue", "clue": 1}).then_refused("no_pins")


def test_a_pinned_choice_is_public_and_final_for_one_round():
    room, pin = feast(), {"type": "pin_choice", "round": 1}
    room.when(pin).then_refused("choose_first")
    choose(room, forage(OAK)).then()
    room.when(pin).then({"type": "pinned_choice", "choice": forage(OAK)}, pins=1, choices=[])
    assert room.view["places"][0]["choice"] == forage(OAK)
    room.when(pin).then_refused("already_pinned")
    choose(room, REST).then_refused("choice_pinned")
    choose(room, REST, seat=1).then(round=2)
    choose(room, REST).then(chosen=[0])


RUSSETS, DAWDLES = (forage(BRAMBLE), serve(RUSSET)), (forage(OAK), serve(DAWDLE))


@pytest.mark.parametrize(
    ("errands", "stars", "round", "text"),
    [
        ((forage(OAK), serve(HAZEL), *RUSSETS, *DAWDLES), 3, 2, "No round put more on the table"),
        ((*RUSSETS, REST, forage(OAK), serve(HAZEL), *DAWDLES), 3, 5, "You fed Hazel just in time."),
        ((forage(OAK), *RUSSETS, *DAWDLES), 2, 2, "3 tipped out. Hazel left 3 short."),
        ((forage(BIRCH), serve(HAZEL), *RUSSETS, *DAWDLES), 1, 2, "served from the poisonous birch"),
        ((), 0, 5, "Russet left 3 short, though no food had been wasted."),
    ],
)
def test_the_ending_gives_stars_and_the_round_that_mattered(errands, stars, round, text):
    room = feast()
    ending = finish(room, *errands)
    assert (room.view["status"], ending["stars"]) == ("won" if stars else "lost", stars)
    assert ending["turning_point"]["round"] == round
    assert text in ending["turning_point"]["text"]
    choose(room, REST).then_refused("game_over")


def test_closing_uncovers_the_wood_the_clues_and_a_way_to_win():
    room = feast()
    play(room)
    assert room.view["ending"] is None
    room.when({"type": "close"}, seat=1).then_refused("host_only")
    room.when({"type": "close"}).then({"type": "feast_ended", "status": "closed", "stars": 0}, choices=[])
    ending = room.view["ending"]
    assert [spot["left"] for spot in room.view["spots"]] == [[9], [5], [1]] * 2
    assert (len(ending["clues"]), len(ending["solution"]), ending["turning_point"]) == (5, 6, None)


HAZEL_CARD, *OTHER_CARDS = setup_of()["guests"]


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"title": " Easy"}, "space"),
        ({"stocks": {"rich": 5, "fair": 5, "thin": 1}}, "must fall"),
        ({"wood": {"sizes": ["rich"] * 6, "poisonous": OAK}}, "of each size"),
        ({"guests": [HAZEL_CARD | {"order": {}}, *OTHER_CARDS]}, "Hazel orders nothing"),
        ({"guests": [HAZEL_CARD | {"companion": 9}, *OTHER_CARDS]}, "companion of Hazel"),
        ({"clues": [CLUES]}, "Each place"),
        ({"clues": [CLUES, [{"kind": "safe", "spot": BIRCH}]]}, "must be true"),
        ({"clues": [CLUES, [{"kind": "more"}]]}, "must be true"),
        ({"clues": [CLUES[1:], []]}, "settle the whole wood"),
        ({"witness": []}, "every guest content"),
        ({"witness": [[serve(HAZEL), REST]]}, "every guest content"),
        ({"clock": 1}, "clock"),
    ],
)
def test_an_unfair_deal_is_refused(changes, complaint):
    with pytest.raises(Invalid, match=complaint):
        given(FEAST, setup_of(**changes))
