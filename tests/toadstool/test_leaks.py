"""The property passes for a game that keeps its secrets, and fails for each way of giving one away."""

import pytest
from msgspec.structs import replace

from tests.third_game.pockets import Emptied, Give, PocketsRules
from toadstool.rules import Close, Fact, Refusal, Secrets
from toadstool.testing import check_keeps_secrets

SETUP = {"players": 3, "goal": 7}


def twist(story, viewer, chance):
    story.setup["goal"] = chance.randrange(1000)
    story.draws = [
        draw if seat == viewer else chance.randrange(10, 900) for seat, draw in enumerate(story.draws)
    ]
    for deed in story.deeds:
        if deed.action["type"] == "give" and deed.seat != viewer:
            deed.action["acorns"] = 5 + story.draws[deed.seat]  # all that they have


def check(rules, twist=twist):
    check_keeps_secrets(rules, SETUP, twist=twist, players=[3], games=3)


class OpenGoal(PocketsRules):
    secrets = Secrets()


class OpenGift(Give, frozen=True, tag="give"):
    sealed = ()


class OpenField(PocketsRules):
    actions = OpenGift | Close


class Boasted(Fact, frozen=True, tag="boasted"):
    pass


class OpenFact(PocketsRules):
    def step(self, state, action, context):
        state, facts = super().step(state, action, context)
        return state, [Boasted() if fact == Emptied() else fact for fact in facts]


class NosyView(PocketsRules):
    def view(self, state, seats, viewer):
        return replace(super().view(state, seats, viewer), goal=state.goal if viewer == 1 else None)


class TalkativeRefusal(PocketsRules):
    def step(self, state, action, context):
        if isinstance(action, Give) and action.acorns > 4:
            raise Refusal("too_many", f"The goal is only {state.goal}.")
        return super().step(state, action, context)


def test_a_game_that_keeps_its_secrets_passes():
    check(PocketsRules())


@pytest.mark.parametrize(
    ("rules", "complaint"),
    [
        (OpenGoal, "log gives a secret away at event 0"),
        (OpenField, "log gives a secret away .* `action`"),
        (OpenFact, "log gives a secret away .* `facts`"),
        (NosyView, "Seat 1 is shown a secret .* `goal`"),
    ],
)
def test_a_leak_is_found(rules, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check(rules())


def test_a_refusal_that_tells_is_found():
    with pytest.raises(AssertionError, match=r"learns a secret by trying .* `detail`"):
        check(TalkativeRefusal(), lambda story, viewer, chance: story.setup.update(goal=8))


def test_a_twist_that_changes_nothing_proves_nothing():
    with pytest.raises(AssertionError, match="nothing was checked"):
        check(PocketsRules(), lambda story, viewer, chance: None)
