"""Highest, the smallest game with a waiting room, hidden hands, turns, a clock and a ranking.

Each player has three cards. In turn they play one, and the highest card of each trick scores a point.
"""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from toadstool.rules import Action, Fact, GameRules, Players, Refusal, Secrets, Turns, View, ranked, read

DECK = range(52)


class Setup(Struct, frozen=True, forbid_unknown_fields=True):
    seconds: Annotated[int, Meta(ge=1, le=3600)] = 30


class State(Struct, frozen=True):
    seconds: int
    hands: dict[int, list[int]]
    points: dict[int, int]
    turns: Turns
    since: int
    trick: dict[int, int] = {}


class Sight(View, frozen=True):
    hand: list[int]
    trick: dict[int, int]
    points: dict[int, int]
    turn: int | None


class Play(Action, frozen=True, tag="play"):
    card: int


class Played(Fact, frozen=True, tag="played"):
    seat: int
    card: int


class Highest(GameRules[State]):
    version = "highest/1"
    actions = Play
    players = Players(2, 16)
    secrets = Secrets()

    def start(self, setup, context):
        seats, deck = context.seats.occupied, context.dice.shuffle(DECK)
        hands = {seat: deck[3 * place : 3 * place + 3] for place, seat in enumerate(seats)}
        seconds = read(setup, Setup, "setup").seconds
        return State(seconds, hands, dict.fromkeys(seats, 0), Turns(seats), context.at)

    def step(self, state, action, context):
        state.turns.require(context.seat)
        if action.card not in state.hands[context.seat]:
            raise Refusal("no_card", "You do not hold that card.")
        return play(state, action.card, context.at)

    def deadline(self, state):
        return state.since + 1000 * state.seconds

    def time_up(self, state, context):
        return play(state, state.hands[state.turns.seat][0], context.at)

    def reseat(self, state, context):
        trick = {seat: card for seat, card in state.trick.items() if seat in context.seats.occupied}
        return scored(replace(state, turns=state.turns.among(context.seats), trick=trick)), []

    def view(self, state, seats, viewer):
        return Sight(state.hands.get(viewer, []), state.trick, state.points, state.turns.seat)

    def legal_moves(self, view, seat):
        return [Play(card) for card in view.hand if view.turn == seat]

    def results(self, state, seats):
        if any(state.hands[seat] for seat in seats.occupied):
            return None
        return ranked({seat: state.points[seat] for seat in seats.occupied})


def play(state, card, at):
    seat = state.turns.seat
    hands = state.hands | {seat: [each for each in state.hands[seat] if each != card]}
    state = replace(state, hands=hands, trick=state.trick | {seat: card}, turns=state.turns.next(), since=at)
    return scored(state), [Played(seat, card)]


def scored(state):
    if len(state.trick) < len(state.turns.order):
        return state
    winner = max(state.trick, key=state.trick.get)
    points = state.points | {winner: state.points[winner] + 1}
    return replace(state, trick={}, points=points, turns=state.turns.to(winner))


HIGHEST = Highest()
