"""Where every card is on one morning, and how much of that one place can see."""

from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from toadstool.rules import Refusal
from toadstool_games.spilled.engine.actions import DAYS, Move
from toadstool_games.spilled.engine.board import Area, Board, Critter
from toadstool_games.spilled.engine.day import play_day
from toadstool_games.spilled.engine.facts import AnyFact
from toadstool_games.spilled.engine.reactions import Journal
from toadstool_games.spilled.hands.setup import HandsSetup

T = TypeVar("T")

Eyes = int | Literal["all"] | None  # whose view it is: one place's, all of them at once, or a spectator's


def place_on(day: int, places: int) -> int:
    return (day - 1) % places


def without(hand: tuple[T, ...], index: int) -> tuple[T, ...]:
    return hand[:index] + hand[index + 1 :]


class Sight(Struct, frozen=True):
    """A position with None for each card that is face down. It is all that a view or a bot is made from."""

    board: Board
    hands: tuple[tuple[Critter | None, ...], ...]

    @property
    def place(self) -> int:
        return place_on(self.board.day, len(self.hands))

    def legal_moves(self) -> list[Move]:
        return replace(self.board, reach=len(self.hands[self.place])).legal_moves()


class Position(Struct, frozen=True):
    board: Board  # its queue is empty
    hands: tuple[tuple[Critter, ...], ...]  # by place
    shown: frozenset[int] = frozenset()  # the ids of the cards that were turned face up

    @classmethod
    def dealt(cls, setup: HandsSetup) -> "Position":
        pack = setup.cards.critters
        cards = tuple(Critter.fresh(number, pack[index]) for number, index in enumerate(setup.critters))
        kinds = {card.kind: card for card in setup.cards.areas}
        areas = (Area(index, kinds[at.type], at.mushrooms) for index, at in enumerate(setup.locations))
        hands = tuple(cards[place :: setup.places] for place in range(setup.places))
        return cls(Board((), tuple(areas)), hands)

    @property
    def place(self) -> int:
        """Whose day it is."""
        return place_on(self.board.day, len(self.hands))

    @property
    def morning(self) -> Board:
        """The board as the day's code takes it: with today's hand for a queue, all of it within reach."""
        hand = self.hands[self.place]
        return replace(self.board, queue=hand, reach=len(hand))

    def seen_by(self, eyes: Eyes) -> Sight:
        hands = tuple(
            tuple(card if eyes in ("all", place) or card.who.id in self.shown else None for card in hand)
            for place, hand in enumerate(self.hands)
        )
        return Sight(self.board, hands)

    def after(self, move: Move) -> tuple["Position", list[AnyFact]]:
        if move != "wait":
            self.card(self.place, move[0])
        evening, facts = play_day(self.morning, move, rotate=_keep_the_rest)
        hands = (*self.hands[: self.place], evening.queue, *self.hands[self.place + 1 :])
        return Position(replace(evening, queue=()), hands, self.shown), facts

    def card(self, place: int, index: int) -> Critter:
        hand = self.hands[place]
        if index >= len(hand):
            raise Refusal("no_card", f"You have no such card: your hand holds {len(hand)}.")
        return hand[index]

    def can_show(self, place: int) -> bool:
        has_shown = any(number % len(self.hands) == place for number in self.shown)
        return self.board.status == "playing" and bool(self.hands[place]) and not has_shown

    def shows_next(self, place: int) -> bool:
        """Whether a card that this place showed now could still help: it has a day to come, but not today."""
        days_off = (place - self.place) % len(self.hands)
        return self.can_show(place) and 0 < days_off <= DAYS - self.board.day

    def showing(self, card: Critter) -> "Position":
        return replace(self, shown=self.shown | {card.who.id})


def _keep_the_rest(hand: tuple[Critter, ...], played: int | None, journal: Journal) -> tuple[Critter, ...]:
    """There is no queue, so no critter is ever passed over."""
    return hand if played is None else without(hand, played)
