"""The kit with GameRules: deals, clocks, and games that never get going or never end."""

import pytest
from msgspec.structs import replace

from tests.third_game.highest import HIGHEST, Highest, Play
from tests.third_game.race import RACE, Race
from tests.third_game.rules import LuckyDipRules
from toadstool.rules import Secrets
from toadstool.testing import check_keeps_secrets, check_random_games, given


def test_a_seed_deals_another_hand_and_dice_choose_one():
    hands = [given(HIGHEST, seed=seed).view_of(0)["hand"] for seed in (0, 1, 1)]
    assert hands[0] != hands[1] == hands[2]
    room = given(HIGHEST, dice=[[51, 50, 49, 7]])
    assert [room.view_of(seat)["hand"] for seat in (0, 1)] == [[51, 50, 49], [7, 0, 1]]


@pytest.mark.parametrize(
    ("claim", "complaint"),
    [
        (lambda: given(HIGHEST, dice=[[52]]), "cannot give 52"),
        (lambda: given(RACE).when({"type": "roll"}, dice=[7]), "6 sides"),
        (lambda: given(RACE).when({"type": "roll"}, dice=[1, 2]), "it used 1"),
    ],
)
def test_dice_that_do_not_fit_fail(claim, complaint):
    with pytest.raises(AssertionError, match=complaint):
        claim()


@pytest.mark.parametrize("rules", [HIGHEST, RACE])
def test_sound_games_pass_with_every_size_of_table(rules):
    rooms = check_random_games(rules)
    assert {len(room.results) for room in rooms} >= {rules.players.least, rules.players.most}
    assert "time_up" in {event.action["type"] for room in rooms for event in room.events}


class NeverDealt(Highest):
    secrets = Secrets(opening_bytes=64)


class NeverEnds(Race):
    def results(self, track, seats):
        return None


class ListsTooMuch(Highest):
    def legal_moves(self, view, seat):
        return [Play(card) for card in view.hand]


class Hangs(Race):
    def deadline(self, track):
        return None

    def legal_moves(self, view, seat):
        return []


class HasItsOwnStatus(Race):
    def view(self, track, seats, viewer):
        return LuckyDipRules().start({}, None)


@pytest.mark.parametrize(
    ("rules", "complaint"),
    [
        (NeverDealt, "never got going.*too_much_to_seal"),
        (NeverEnds, "No game was played to its end"),
        (ListsTooMuch, "not legal.*not_your_turn"),
        (Hangs, "stuck"),
        (HasItsOwnStatus, r"adds \['status'\]"),
    ],
)
def test_random_games_catch_each_fault(rules, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check_random_games(rules(), tries=30, games=3)


def test_older_rules_must_end_too_unless_they_are_a_sandbox():
    endless = {"goal": 1_000_000}
    with pytest.raises(AssertionError, match="No game was played to its end"):
        check_random_games(LuckyDipRules(), endless, tries=10)
    assert check_random_games(LuckyDipRules(), endless, tries=10, must_end=False)


def redeal_other_hands(story, viewer, chance):
    story.redeal(
        [card for seat, hand in story.state.hands.items() if seat != viewer for card in hand], chance
    )


def test_a_twist_can_name_cards():
    class Peeks(Highest):
        def view(self, state, seats, viewer):
            return replace(super().view(state, seats, viewer), hand=state.hands[seats.occupied[0]])

        def legal_moves(self, view, seat):
            return []

    check_keeps_secrets(HIGHEST, twist=redeal_other_hands, players=[3])
    with pytest.raises(AssertionError, match=r"is shown a secret .* `hand`"):
        check_keeps_secrets(
            Peeks(),
            twist=redeal_other_hands,
            moves=lambda view, seat: [{"type": "play", "card": c} for c in view["hand"]],
        )
