"""A teammate that knows only what its seat is shown."""

import hashlib

import msgspec

from toadstool.rules import Dice, JsonObject, Outlook, to_json
from toadstool_games.spilled.engine.actions import Move, Wait
from toadstool_games.spilled.engine.board import Area, Board, Critter
from toadstool_games.spilled.engine.cards import Cards
from toadstool_games.spilled.engine.facts import Who
from toadstool_games.spilled.engine.views import CritterView
from toadstool_games.spilled.hands import places
from toadstool_games.spilled.hands.actions import PlayCard, Show
from toadstool_games.spilled.hands.planner import planner_for
from toadstool_games.spilled.hands.position import Sight
from toadstool_games.spilled.hands.state import HandsState
from toadstool_games.spilled.hands.views import HandsView


def has_a_task(state: HandsState, seat: int) -> bool:
    place = state.place_of(seat)
    if place is None or places.awaiting(state) is None:
        return False
    return place == state.position.place or state.position.shows_next(place)


def strategy(outlook: Outlook) -> JsonObject | None:
    """Play on its own day. On another's, show a card at the first chance, so that all can plan for it."""
    view, cards = msgspec.convert(outlook.view, HandsView), msgspec.convert(outlook.setup["cards"], Cards)
    if view.awaiting is None or view.place is None:
        return None
    sight, hand = sight_from(view, cards), view.hands[view.place]
    if view.moves:
        move = choose_move(sight, cards)
        return to_json(Wait(view.turn) if move == "wait" else PlayCard(view.turn, *move))
    if hand.can_show and hand.days:
        return to_json(Show(planner_for(cards).choose_card_to_show(sight, view.place)))
    return None


def silent(outlook: Outlook) -> JsonObject | None:
    """`strategy`, but it never shows a card. A simulation compares the two, to see what showing is worth."""
    return strategy(outlook) if outlook.moves else None


def choose_move(sight: Sight, cards: Cards) -> Move:
    """The move is a function of what the place can see, so two workers that are asked at once agree."""
    dice = Dice.from_secret(hashlib.sha256(msgspec.json.encode(sight)).digest())
    return planner_for(cards).choose_move(sight, dice)


def sight_from(view: HandsView, cards: Cards) -> Sight:
    critter_cards = {card.kind: card for card in cards.critters}
    area_cards = {card.kind: card for card in cards.areas}

    def critter(seen: CritterView) -> Critter:
        return Critter(Who(seen.id, seen.kind), critter_cards[seen.kind], seen.baskets, seen.time)

    areas = (
        Area(index, area_cards[area.kind], area.mushrooms, tuple(map(critter, area.critters)))
        for index, area in enumerate(view.areas)
    )
    hands = (tuple(critter(card) if card else None for card in hand.critters) for hand in view.hands)
    return Sight(Board((), tuple(areas), view.day), tuple(hands))
