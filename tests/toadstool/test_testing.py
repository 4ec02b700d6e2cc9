"""The kit passes a sound game, and each of its checks catches the fault that it is for."""

import itertools

import pytest
from msgspec import Struct

from tests.third_game.rules import Dip, Found, LuckyDipRules, Pile
from toadstool.rules import Action, Refusal
from toadstool.testing import check_random_games, given

DIP = {"type": "dip"}


def test_given_when_then_with_loaded_dice():
    room = given(LuckyDipRules(), {"goal": 4}, players=2)
    room.when(DIP, draws=[2]).then({"type": "found", "acorns": 3}, status="playing", seats=[0, 1])
    room.when(DIP, seat=1, draws=[0]).then(acorns=4, status="won")
    assert room.when(DIP).then_refused("game_over") == "The pile is big enough already."
    assert [event.draws for event in room.events] == [[], [], [2], [0]]


@pytest.mark.parametrize(
    ("claim", "complaint"),
    [
        (lambda room: room.when(DIP, draws=[0]).then({"acorns": 2}), "Its facts were"),
        (lambda room: room.when(DIP).then({}, {}), "Its facts were"),
        (lambda room: room.when(DIP).then(status="won"), "does not hold"),
        (lambda room: room.when(DIP).then(misspelt=None), "does not hold"),
        (lambda room: room.when(DIP, seat=5).then(), "refused with 'no_seat'"),
        (lambda room: room.when(DIP, seat=5).then_refused("stale"), "not 'stale'"),
        (lambda room: room.when(DIP).then_refused("stale"), "It was accepted"),
        (lambda room: room.when(DIP, draws=[0, 1]), r"it used \[0\]"),
    ],
)
def test_a_false_claim_fails(claim, complaint):
    with pytest.raises(AssertionError, match=complaint):
        claim(given(LuckyDipRules()))


def test_random_games_are_whole_varied_and_repeatable():
    rooms = check_random_games(LuckyDipRules())
    assert all(room.state.acorns >= 20 and room.table.closed for room in rooms)
    assert {room.table.seats.issued for room in rooms} >= {1, 2, 3}
    heads = [room.table.head for room in rooms]
    assert len(set(heads)) == len(heads)
    assert heads == [room.table.head for room in check_random_games(LuckyDipRules())]


class Bag(Struct):
    acorns: int = 0


class WithBag(LuckyDipRules):
    actions = Dip

    def start(self, setup, context):
        return Bag()

    def step(self, bag, action, context):
        return Bag(bag.acorns + 1), []

    def view(self, bag, seats):
        return Pile(20, bag.acorns)


class Mutates(WithBag):
    def step(self, bag, action, context):
        bag.acorns += 1
        return bag, []


class SpoilsThenRefuses(WithBag):
    def step(self, bag, action, context):
        bag.acorns += 1
        raise Refusal("no", "No.")


class KeepsACounter(WithBag):
    counter = itertools.count()

    def step(self, bag, action, context):
        return bag, [Found(next(self.counter))]


class StartsDifferently(WithBag):
    counter = itertools.count()

    def start(self, setup, context):
        return Bag(next(self.counter))


class ViewMutates(WithBag):
    def view(self, bag, seats):
        bag.acorns = min(bag.acorns, 1)
        return Pile(20)


class LogsAFraction(WithBag):
    def step(self, bag, action, context):
        return bag, [Found(0.5)]


class Say(Action, frozen=True, tag="say"):
    word: str


class NeedsAPassword(WithBag):
    actions = Say

    def step(self, bag, action, context):
        if action.word != "sesame":
            raise Refusal("wrong", "That is not it.")
        return super().step(bag, action, context)


@pytest.mark.parametrize(
    ("rules", "complaint"),
    [
        (Mutates, "A step changed the state"),
        (SpoilsThenRefuses, "A refused action changed the state"),
        (KeepsACounter, "One step gave two results"),
        (ViewMutates, "A view must only read"),
        (StartsDifferently, "Event 0 replays to"),
        (LogsAFraction, "fails its audit at line 2"),
        (NeedsAPassword, "Every action was refused"),
    ],
)
def test_random_games_catch_each_fault(rules, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check_random_games(rules(), tries=10)


def test_when_also_catches_a_refusal_that_changes_the_state():
    with pytest.raises(AssertionError, match="refused, but changed the state"):
        given(SpoilsThenRefuses()).when(DIP)


def test_a_game_may_supply_its_moves_and_an_invariant_and_is_told_how_it_failed():
    def few(room):
        assert room.state.acorns < 2

    with pytest.raises(AssertionError) as caught:
        check_random_games(
            NeedsAPassword(), moves=lambda view, seat: [{"type": "say", "word": "sesame"}], invariant=few
        )
    assert caught.value.__notes__[0].count("sesame") == 2
