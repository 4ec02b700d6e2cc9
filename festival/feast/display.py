"""The one place that decides what a viewer may know."""

from functools import lru_cache

from msgspec.structs import replace

from toadstool_festival.feast import knowledge, places
from toadstool_festival.feast.actions import Choose
from toadstool_festival.feast.board import BASKET, HANDFUL, MAY_GO_HUNGRY, Board, Patch
from toadstool_festival.feast.facts import Served
from toadstool_festival.feast.knowledge import Knowledge
from toadstool_festival.feast.review import turning_point
from toadstool_festival.feast.rounds import Report, play_witness
from toadstool_festival.feast.setup import FeastSetup, Spot
from toadstool_festival.feast.state import Feast
from toadstool_festival.feast.views import (
    ClueCard,
    Ending,
    FeastGlimpse,
    FeastView,
    Limits,
    PlaceView,
    SpotView,
)
from toadstool_festival.feast.wood import Stocks, crop_of

FACES_IN_SUMMARY = 6


def view(feast: Feast, place: int | None, *, uncovered: bool = False) -> FeastView:
    """For the holder of `place`, or a spectator. `uncovered` shows everybody's secrets."""
    shared = _spectators_view(feast, uncovered)
    if place is None:
        return shared
    setup, board, own = feast.setup, feast.board, feast.places[place]
    # Nobody reads a clue while the table can still chat.
    clues = () if feast.since is None else _hand(feast, place)
    told = knowledge.told(card.clue for card in (*clues, *shared.pinned))
    choices = [] if shared.due_at is None or own.pinned else board.choices(place)
    shown = list(shared.places)
    shown[place] = replace(shown[place], choice=own.choice)
    return replace(
        shared,
        spots=shared.spots if uncovered else _spots(setup.spots, setup.stocks, board.patches, told),
        places=tuple(shown),
        place=place,
        clues=clues,
        choices=tuple([Choose.of(board.round, choice) for choice in choices]),
    )


# Each event is shown to a spectator and then to every seat, and the `close` after an ending changes nothing.
@lru_cache(maxsize=8)
def _spectators_view(feast: Feast, uncovered: bool) -> FeastView:
    setup, board = feast.setup, feast.board
    pinned = tuple(_card(feast, *which) for which in feast.pinned)
    every = tuple(card for each in range(setup.places) for card in _hand(feast, each)) if uncovered else ()
    told = knowledge.told(card.clue for card in (*pinned, *every))
    return FeastView(
        rules="festival/2",
        status=feast.status,
        difficulty=setup.difficulty,
        title=setup.title,
        limits=Limits(HANDFUL, BASKET, MAY_GO_HUNGRY, setup.pins),
        stocks=setup.stocks,
        round=board.round,
        rounds=_rounds(board),
        spots=_spots(setup.spots, setup.stocks, board.patches, told),
        guests=board.guests,
        unfed=board.unfed,
        places=tuple(_place(feast, each, uncovered) for each in range(setup.places)),
        place=None,
        chosen=tuple(sorted(each.seat for each in feast.places if each.choice and each.seat is not None)),
        clues=(),
        choices=(),
        pins=feast.pins,
        pinned=pinned,
        begun=feast.since is not None,
        clock=setup.clock,
        due_at=places.due_at(feast),
        history=feast.history,
        guided=setup.guided,
        advice=None,
        ending=_ending(feast, every) if uncovered and feast.status != "playing" else None,
    )


def glimpse(feast: Feast) -> FeastGlimpse:
    setup, board = feast.setup, feast.board
    arrived = [guest for guest in board.guests if guest.status != "coming"]
    serves = [fact for report in feast.history for fact in report.facts if isinstance(fact, Served)]
    return FeastGlimpse(
        rules="festival/2",
        preset="feast",
        difficulty=setup.difficulty,
        title=setup.title,
        outcome=board.outcome,
        closed=feast.status == "closed",
        stars=board.stars,
        places=setup.places,
        round=board.round,
        rounds=_rounds(board),
        guests=len(board.guests),
        content=sum(guest.status == "content" for guest in arrived),
        unfed=board.unfed,
        faces=tuple(guest.satisfaction for guest in arrived[-FACES_IN_SUMMARY:]),
        meals=sum(serve.result == "eaten" for serve in serves),
        guided=setup.guided,
    )


def _rounds(board: Board) -> int:
    return max(guest.last_round for guest in board.guests)


def _hand(feast: Feast, place: int) -> tuple[ClueCard, ...]:
    return tuple(_card(feast, place, index) for index in range(len(feast.setup.clues[place])))


def _card(feast: Feast, place: int, index: int) -> ClueCard:
    clue, names = feast.setup.clues[place][index], [spot.name for spot in feast.setup.spots]
    return ClueCard(place, index, clue, clue.text(names), (place, index) in feast.pinned)


def _place(feast: Feast, index: int, uncovered: bool) -> PlaceView:
    place = feast.places[index]
    return PlaceView(
        seat=place.seat,
        basket=feast.board.baskets[index],
        chosen=place.choice is not None,
        choice=place.choice if uncovered or place.pinned else None,
        pinned=place.pinned,
        away=places.is_away(feast, place),
        unpinned_clues=len(feast.setup.clues[index]) - [owner for owner, _ in feast.pinned].count(index),
    )


@lru_cache(maxsize=256)
def _spots(
    spots: tuple[Spot, ...], stocks: Stocks, patches: tuple[Patch, ...], known: Knowledge
) -> tuple[SpotView, ...]:
    """What the viewer knows of each spot. It is not given the hidden wood, so it can show only what can be
    deduced."""
    for index, patch in enumerate(patches):
        known &= knowledge.seen(stocks, index, patch.taken, patch.empty, patch.tasted)
    suspects, shown = knowledge.suspects(known), []
    for index, (spot, patch) in enumerate(zip(spots, patches, strict=True)):
        sizes = tuple(knowledge.size_odds(known, index))
        shown.append(
            SpotView(
                id=index,
                name=spot.name,
                picture=spot.picture,
                crop=crop_of(index),
                taken=patch.taken,
                empty=patch.empty,
                tasted=patch.tasted,
                sizes=sizes,
                left=tuple(stocks.of(size) - patch.taken for size in sizes),
                poisonous=None if index in suspects and len(suspects) > 1 else index in suspects,
            )
        )
    return tuple(shown)


def _ending(feast: Feast, clues: tuple[ClueCard, ...]) -> Ending:
    return Ending(feast.board.stars, clues, turning_point(feast), _solution(feast.setup))


# A gathering's tables share a deal, and end at about the same time.
@lru_cache(maxsize=16)
def _solution(setup: FeastSetup) -> tuple[Report, ...]:
    return tuple(play_witness(setup)[1])
