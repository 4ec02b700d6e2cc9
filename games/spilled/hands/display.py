"""From a state to what each viewer may see of it. No other code decides that."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from toadstool.rules import Viewer
from toadstool_games.spilled.engine import display
from toadstool_games.spilled.engine.actions import DAYS, Move
from toadstool_games.spilled.engine.views import BoardView, CritterView, Result, Summary
from toadstool_games.spilled.hands import places
from toadstool_games.spilled.hands.position import Eyes, Sight, place_on
from toadstool_games.spilled.hands.state import HandsState
from toadstool_games.spilled.hands.views import HandsView, HandView, PlayedCard


def view(state: HandsState, viewer: Viewer) -> HandsView:
    """A spectator's view, with the viewer's own cards and moves added."""
    public = _spectators_view(state)
    if viewer is None:
        return public
    place = state.place_of(viewer) if isinstance(viewer, int) else None
    sight = _sight(state, "all" if viewer == "all" else place)
    hands = [replace(hand, critters=_cards(sight, index)) for index, hand in enumerate(public.hands)]
    return replace(public, place=place, hands=tuple(hands), moves=tuple(own_moves(state, viewer)))


# Each event is shown to a spectator and then to every seat.
@lru_cache(maxsize=8)
def _spectators_view(state: HandsState) -> HandsView:
    setup, board, sight = state.setup, BoardView.of(state.board), _sight(state, None)
    return HandsView(
        rules="spilled/2",
        mode="hands",
        turn=state.turn,
        day=board.day,
        status=state.status,
        queue=(),
        hands=tuple(_hand(state, sight, index) for index in range(setup.places)),
        place=None,
        areas=board.areas,
        forecast=board.forecast,
        cards=display.faces(setup.cards),
        spilled=tuple(location.mushrooms for location in setup.locations),
        line=state.moves,
        daily_hauls=display.daily_hauls(state.line),
        hauls=display.hauls(state.line),
        moves=(),
        awaiting=places.awaiting(state),
        away=tuple(each.seat for each in state.places if each.away and each.seat is not None),
        result=_result(state),
        difficulty=setup.difficulty,
        pack=setup.pack,
        lesson=display.lesson_view(setup.lesson, state.status, _result(state)),
    )


def own_moves(state: HandsState, viewer: Viewer) -> list[Move]:
    expected = places.awaiting(state)
    return state.position.morning.legal_moves() if expected and viewer in expected.seats else []


def summary(state: HandsState) -> Summary:
    setup = state.setup
    return Summary(
        rules="spilled/2",
        mode="hands",
        day=state.board.day,
        status=state.status,
        areas=display.area_summaries(state.board, setup.locations),
        result=_result(state),
        difficulty=setup.difficulty,
        title=setup.lesson.title if setup.lesson else None,
        pack=setup.pack,
        daily=None,
        tutorial=False,
        playtest=False,
        places=setup.places,
        lesson=setup.lesson.slug if setup.lesson else None,
    )


def _sight(state: HandsState, eyes: Eyes) -> Sight:
    return state.position.seen_by(eyes if state.status == "playing" else "all")


def _cards(sight: Sight, place: int) -> tuple[CritterView | None, ...]:
    return tuple([CritterView.of(card) if card else None for card in sight.hands[place]])


def _hand(state: HandsState, sight: Sight, index: int) -> HandView:
    cards, place = sight.hands[index], state.places[index]
    face_up = (slot for slot, card in enumerate(cards) if card and card.who.id in state.position.shown)
    playing = state.status == "playing"
    days = range(state.board.day, DAYS + 1) if playing else ()
    return HandView(
        seat=place.seat,
        critters=_cards(sight, index),
        played=tuple(_played(state, index)),
        shown=next(face_up, None),
        can_show=playing and state.position.can_show(index),
        away=place.away,
        days=tuple(day for day in days if place_on(day, len(state.places)) == index),
    )


def _played(state: HandsState, place: int) -> Iterator[PlayedCard]:
    for day in state.line:
        if day.position.place == place and day.move != "wait":
            yield PlayedCard(day.morning.day, CritterView.of(day.position.card(place, day.move[0])))


def _result(state: HandsState) -> Result:
    practice = state.setup.practice is not None and state.setup.lesson is None
    return Result(rewinds=0, hints=0, forked=practice, clean=not practice)
