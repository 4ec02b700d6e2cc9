"""Hands as a PettingZoo environment, with the classic pack. It needs the `agents` extra, and no Django."""

from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

from toadstool.agents import Encoding, GameEnv, one_hot
from toadstool.rules import Action, JsonObject, SeatResult, to_json
from toadstool_games.spilled.engine.actions import DAYS
from toadstool_games.spilled.engine.cards import AREAS, QUEUE_LENGTH, ROOM
from toadstool_games.spilled.engine.views import CritterView
from toadstool_games.spilled.files.pack_file import parse_pack
from toadstool_games.spilled.hands.actions import Show
from toadstool_games.spilled.hands.dealer import RECIPES, seeded_setup
from toadstool_games.spilled.hands.rules import HANDS
from toadstool_games.spilled.hands.setup import FEWEST_PLACES, MOST_PLACES, Level
from toadstool_games.spilled.hands.views import HandsView, HandView

CLASSIC = parse_pack((Path(__file__).parent / "content" / "classic.json").read_bytes()).cards
SLOTS = range(QUEUE_LENGTH // FEWEST_PLACES)
WEEK = range(1, DAYS + 1)
# The counts that are encoded as 1. A larger one is rare, and is encoded as 1 too.
MANY_MUSHROOMS, HIGH_STAT = 100, 20

_CRITTERS = sorted(card.kind for card in CLASSIC.critters)
_AREAS = sorted(card.kind for card in CLASSIC.areas)
_NO_HAND = HandView(seat=None, critters=(), played=(), shown=None, can_show=False, away=False, days=())


class HandsEncoding(Encoding[HandsView]):
    """An observation has the same length at any size of table, and starts with the agent's own hand."""

    rules = HANDS
    view_type = HandsView
    actions = (
        *({"type": "play", "critter": slot, "area": area} for slot, area in product(SLOTS, range(AREAS))),
        *({"type": "show", "critter": slot} for slot in SLOTS),
        {"type": "wait"},
    )

    def moves(self, view: HandsView, seat: int) -> list[Action]:
        """An agent is asked only on its own days, so that is when it may show a card."""
        moves: list[Action] = [*HANDS.legal_moves(view, seat)]
        if moves and (hand := view.hands[view.place or 0]).can_show:
            moves += [Show(slot) for slot in range(len(hand.critters))]
        return moves

    def encode(self, view: HandsView, seat: int) -> list[float]:
        own, numbers = view.place or 0, []
        for hand in (*view.hands[own:], *view.hands[:own], *[_NO_HAND] * (MOST_PLACES - len(view.hands))):
            numbers += [*_cards(hand.critters, len(SLOTS)), *one_hot(hand.shown, SLOTS), float(hand.can_show)]
            numbers += [float(day in hand.days) for day in WEEK]
        for area, forecast in zip(view.areas, view.forecast, strict=True):
            numbers += [*one_hot(area.kind, _AREAS), *_cards(area.critters, ROOM)]
            numbers += [_share(area.mushrooms, MANY_MUSHROOMS), _share(forecast, MANY_MUSHROOMS)]
        return numbers + one_hot(view.day, WEEK)

    def reward(self, view: HandsView, result: SeatResult) -> float:
        """The share of the mushrooms that the team gathered, so 1 is a win. Chance alone hardly ever wins,
        and an agent would learn nothing from a run of losses that all looked alike."""
        return 1 - _share(sum(area.mushrooms for area in view.areas), sum(view.spilled))


def env(players: int = FEWEST_PLACES, difficulty: Level = "easy", render_mode: str | None = None) -> GameEnv:
    if players not in RECIPES.get(difficulty, ()):
        levels = ", ".join(RECIPES)
        raise ValueError(f"Hands is for {FEWEST_PLACES} to {MOST_PLACES} players, at a level of: {levels}.")

    def deal(seed: bytes) -> JsonObject:
        return to_json(seeded_setup(CLASSIC, players, difficulty, seed))

    return GameEnv(HandsEncoding(), players=players, setup=deal, render_mode=render_mode)


def _cards(cards: Sequence[CritterView | None], slots: int) -> Iterator[float]:
    """For each slot, whether it holds a card, and what is known of that."""
    for slot in range(slots):
        card = cards[slot] if slot < len(cards) else None
        yield float(slot < len(cards))
        yield from one_hot(card and card.kind, _CRITTERS)
        yield from (_share(card.baskets, HIGH_STAT), _share(card.time, HIGH_STAT)) if card else (0, 0)


def _share(count: int, whole: int) -> float:
    return min(max(count / whole, 0), 1)
