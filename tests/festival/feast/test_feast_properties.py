"""What holds for every deal and every way of playing it."""

import json
from collections import Counter
from itertools import product
from pathlib import Path
from typing import get_args

import pytest
from msgspec.structs import replace

from benchmarks.feast import shipped_levels
from tests.festival.feast.support import REST, call_time, feast, play, serve, setup_of, witness
from toadstool.kernel.bots import Outlook
from toadstool.rules import to_json
from toadstool.testing import check_keeps_secrets, check_random_games, given
from toadstool_festival.feast import bot, knowledge
from toadstool_festival.feast.actions import AnyFeastAction
from toadstool_festival.feast.facts import AnyFeastFact
from toadstool_festival.feast.levels import Character
from toadstool_festival.feast.rounds import play_witness
from toadstool_festival.feast.rules import FEAST
from toadstool_festival.feast.setup import MAX_GUESTS, MAX_ROUNDS
from toadstool_festival.feast.trials import seeded_deal
from toadstool_festival.feast.wood import CLUES, TREES, WOODS

LEVELS = shipped_levels()


def moves(view, seat):
    round, places = view["round"], len(view["places"])
    return [
        *view["choices"],
        {"type": "pin_choice", "round": round},
        {"type": "call_time", "round": round, "answer": [REST] * places},
        {"type": "take_host"},
    ]


def no_food_is_made_up_and_nobody_reads_two_hands(room):
    state = room.state
    food = Counter()
    for fact in (to_json(fact) for report in state.history for fact in report.facts):
        food.update({name: fact.get(name, 0) for name in ("found", "tipped", "given")})
    assert food["found"] == sum(patch.taken for patch in state.board.patches)
    assert food["found"] == food["tipped"] + food["given"] + sum(each.count for each in state.board.baskets)
    for patch, size in zip(state.board.patches, state.setup.wood.sizes, strict=True):
        assert patch.taken <= state.setup.stocks.of(size)
    readers = [seat for place in state.places for seat in place.seen_by]
    assert len(readers) == len(set(readers))


@pytest.mark.parametrize(("places", "clock"), [(1, 15), (2, None), (4, 30), (6, None)])
def test_random_games_are_pure_and_sound(places, clock):
    setup = to_json(replace(seeded_deal(LEVELS["easy"], places, "random"), clock=clock))
    invariant = no_food_is_made_up_and_nobody_reads_two_hands
    check_random_games(FEAST, setup, moves=moves, players=[places], games=3, invariant=invariant)


def hide_it_all_differently(story, viewer, chance):
    """Another wood, other clues and other secret choices that fit all that the viewer has seen."""
    state = story.state
    setup = state.setup
    kept = {*state.pinned}
    for index, place in enumerate(state.places):
        kept |= {(index, card) for card in range(len(setup.clues[index])) if viewer in place.seen_by}
    known = knowledge.told(setup.clues[place][card] for place, card in kept)
    for spot, patch in enumerate(state.board.patches):
        known &= knowledge.seen(setup.stocks, spot, patch.taken, patch.empty, patch.tasted)
    woods = [wood for index, wood in enumerate(WOODS) if known >> index & 1]
    wood = chance.choice(woods)
    true = [clue for clue in CLUES if clue.holds(wood)]
    for _ in range(200):
        hands = [
            [clue if (place, card) in kept else chance.choice(true) for card, clue in enumerate(hand)]
            for place, hand in enumerate(setup.clues)
        ]
        if knowledge.told(clue for hand in hands for clue in hand).bit_count() == 1:
            story.setup |= to_json({"wood": wood, "clues": hands, "witness": witness_in(wood, setup.places)})
            break

    pinners = {deed.seat for deed in story.deeds if deed.action["type"] == "pin_choice"}
    for deed in story.deeds:
        unplayed = deed.action["type"] == "choose" and deed.action["round"] == state.board.round
        seers = {seat for place in state.places if deed.seat in place.seen_by for seat in place.seen_by}
        if unplayed and viewer not in seers and deed.seat not in pinners:
            deed.action = {"type": "choose", "round": state.board.round} | REST


def witness_in(wood, places):
    tree = next(spot for spot in TREES if spot != wood.poisonous and wood.sizes[spot] != "thin")
    return witness(places, tree, wood.sizes.index("rich", len(TREES)), tree)


@pytest.mark.parametrize("places", [2, 3, 6])
def test_no_view_event_or_refusal_tells_of_the_wood_a_clue_or_a_choice(places):
    setup = setup_of(places, clock=15)
    check_keeps_secrets(
        FEAST, setup, twist=hide_it_all_differently, moves=moves, players=[places], games=2, tries=50
    )


@pytest.mark.parametrize(("level", "places"), list(product(LEVELS, range(1, 7))))
def test_every_deal_is_won_by_its_witness_and_no_one_player_knows_the_poison(level, places):
    for seed in range(3):
        setup = seeded_deal(LEVELS[level], places, f"test/{seed}")
        room = given(FEAST, to_json(setup), players=places)
        knowers = [any(spot["poisonous"] for spot in room.view_of(seat)["spots"]) for seat in range(places)]
        assert knowers == [places == 1] * places
        for round, choices in enumerate(to_json(setup)["witness"], 1):
            for seat, choice in enumerate(choices):
                room.apply({"type": "choose", "round": round} | choice, seat=seat)
        assert room.view["ending"]["stars"] == 3


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_alone_there_is_no_time_to_fetch_a_basket_for_each_guest(level):
    for seed in range(10):
        setup = seeded_deal(LEVELS[level], 1, f"test/{seed}")
        board, _ = play_witness(setup)
        assert board.stars == 3
        assert 2 * len(setup.guests) > max(guest.arrives + guest.patience - 1 for guest in setup.guests)


def test_fewer_guests_come_when_the_wood_cannot_feed_them_all():
    level = LEVELS["hard"]
    hungry = replace(level.servings[0], guests=MAX_GUESTS)
    cast = tuple(Character(f"Friend {number}", "mushrooms") for number in range(MAX_GUESTS))
    setup = seeded_deal(replace(level, servings=(hungry,), cast=cast), 1, "test")
    assert 2 <= len(given(FEAST, to_json(setup)).view["guests"]) <= 7


def test_the_largest_secrets_fit_in_their_seals():
    longest = [serve(MAX_GUESTS - 1)] * 6
    setup = setup_of(6)
    setup["witness"] += [longest] * (MAX_ROUNDS - len(setup["witness"]))
    setup["clues"] = [hand + [{"kind": "is_not", "spot": 0, "size": "thin"}] * 5 for hand in setup["clues"]]
    room = feast(6, **{name: setup[name] for name in ("witness", "clues")}, clock=15)
    for seat in range(5):
        room.apply({"type": "choose", "round": 1} | REST, seat=seat)
    room.sleep(15)
    call_time(room, answer=[*longest[:5], {"kind": "forage", "spot": 0}]).then(round=2)


@pytest.mark.parametrize("places", [1, 3, 6])
def test_seated_bots_play_to_the_end_and_then_fall_silent(places):
    room = given(FEAST, to_json(seeded_deal(LEVELS["medium"], places, "bots")), players=places)
    for _ in range(300):
        wishes = ((seat, bot.strategy(Outlook.of(room.table, seat))) for seat in range(places))
        if not (wish := next(((seat, action) for seat, action in wishes if action), None)):
            break
        room.apply(wish[1], seat=wish[0])
    assert wish is None
    assert room.view["status"] in ("won", "lost")


def test_the_golden_logs_hold_every_action_and_fact():
    logs = (Path(__file__).parents[2] / "golden").glob("festival-2-*.jsonl")
    events = [json.loads(line) for log in logs for line in log.read_bytes().splitlines()]
    held = {each["type"] for event in events for each in (event["action"], *event["facts"])}
    assert held >= {kind.__struct_config__.tag for kind in get_args(AnyFeastAction | AnyFeastFact)}


def test_a_bot_leaves_the_last_pin_until_people_have_had_a_round_to_use_it():
    room = feast(pins=1)
    assert bot.strategy(Outlook.of(room.table, 1))["type"] == "choose"
    play(room)
    assert bot.strategy(Outlook.of(room.table, 1))["type"] == "pin_clue"
