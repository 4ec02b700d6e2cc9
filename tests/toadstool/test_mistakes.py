"""A likely mistake in new rules gets an error that says what to change."""

import pytest

from tests.third_game.highest import Highest, Play, Played
from toadstool.game import Game
from toadstool.rules import Action, Fact, GameRules, Secrets
from toadstool.testing import given
from toadstool_games.rooms import packages


class Bid(Action, frozen=True, tag="bid"):
    sealed = ("amount",)
    amount: int


class Misspelt(Bid, frozen=True):
    sealed = ("amuont",)


class NoComma(Bid, frozen=True):
    sealed = "amount"


class Annotated(Bid, frozen=True):
    sealed: tuple[str, ...] = ("amount",)


class Remove(Action, frozen=True, tag="remove"):
    pass


class Reply(Action, frozen=True, tag="reply"):
    answer: str


class MayReply(Action, frozen=True, tag="reply"):
    answer: str = ""


class Peeked(Fact, frozen=True, tag="peeked"):
    sealed = True


def edited(**members):
    return type("Edited", (Highest,), members)()


@pytest.mark.parametrize(
    ("rules", "advice"),
    [
        (Highest, r"write Highest\(\)"),
        (edited(version=1), "needs a version"),
        (edited(players=(2, 4)), r"Players\(2, 4\)"),
        (edited(secrets=Secrets), "with the brackets"),
        (edited(time_up=GameRules.time_up), "needs a `time_up`"),
        (edited(actions=(Play, Bid)), "as a union"),
        (edited(actions=Play | Remove), "Give Remove another tag"),
        (edited(actions=Play | Reply), "Rename it in Reply"),
        (edited(actions=Bid, secrets=None), "Bid has sealed fields"),
        *[(edited(actions=kind), "must be a tuple of names") for kind in (Misspelt, NoComma, Annotated)],
    ],
)
def test_a_declaration(rules, advice):
    with pytest.raises(TypeError, match=advice):
        given(rules)


@pytest.mark.parametrize(
    ("members", "advice"),
    [
        ({"step": lambda _, state, *__: state}, "a state and a list of facts"),
        ({"step": lambda _, state, *__: (state, Played(0, 1))}, "a state and a list of facts"),
        ({"step": lambda _, state, *__: (state, [{"type": "played"}])}, "not a Fact"),
        ({"step": lambda _, state, *__: (state, [Peeked()]), "secrets": None}, "Peeked is sealed"),
        ({"results": lambda _, state, seats: state.points}, r"ranked\(...\)"),
    ],
)
def test_a_return_value(members, advice):
    with pytest.raises(TypeError, match=advice):
        given(edited(**members)).when(Play(0))


def test_a_server_does_not_start_with_an_answer_that_it_would_drop():
    class Quiz(Game):
        name, title, versions = "highest", "Quiz", (edited(actions=MayReply),)

    with pytest.raises(TypeError, match="Rename it in MayReply"):
        packages._checked(Quiz)


def test_a_fact_that_is_a_struct_is_compared_whole():
    class Scored(Fact, frozen=True, tag="scored"):
        points: int = 0

    room = given(edited(step=lambda _, state, *__: (state, [Scored(3)])))
    room.when(Play(0)).then(Scored(3), points={0: 0, 1: 0})
    with pytest.raises(AssertionError, match="Its facts were"):
        room.when(Play(0)).then(Scored(0))
