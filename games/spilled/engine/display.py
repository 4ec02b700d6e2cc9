"""From a state to the views of it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol

from toadstool_games.spilled.engine import turns
from toadstool_games.spilled.engine.actions import Move
from toadstool_games.spilled.engine.board import Board
from toadstool_games.spilled.engine.cards import ROOM, AreaCard, Cards, CritterCard, Location
from toadstool_games.spilled.engine.facts import Gathered, Who
from toadstool_games.spilled.engine.setup import Teaching
from toadstool_games.spilled.engine.state import State
from toadstool_games.spilled.engine.views import (
    AreaFace,
    AreaSummary,
    BoardView,
    CritterFace,
    Faces,
    GameView,
    Haul,
    LessonView,
    Result,
    Standing,
    Summary,
)
from toadstool_games.spilled.engine.wording import trait_text


def view(state: State) -> GameView:
    setup, talk, board, result = state.setup, state.talk, BoardView.of(state.board), _result(state)
    return GameView(
        turn=state.turn,
        day=board.day,
        status=board.status,
        queue=board.queue,
        areas=board.areas,
        forecast=board.forecast,
        cards=faces(setup.deal.cards),
        spilled=tuple(place.mushrooms for place in setup.deal.puzzle.locations),
        line=state.moves,
        daily_hauls=daily_hauls(state.line),
        hauls=hauls(state.line),
        moves=tuple(state.board.legal_moves()),
        mode=setup.mode,
        awaiting=turns.awaiting(state),
        pick=talk.pick.slot if talk.pick else None,
        picked_by=talk.pick.seat if talk.pick else None,
        votes=talk.votes,
        suggestions=talk.suggestions,
        hint=talk.hint,
        rewinders=turns.rewinders(state),
        closable_at=turns.closable_at(state),
        away=tuple(sorted(state.away)),
        displaced=talk.displaced.seat if talk.displaced else None,
        result=result,
        difficulty=setup.difficulty,
        winning_lines=setup.winning_lines,
        level=setup.level,
        title=setup.title,
        pack=setup.pack,
        seed=setup.seed,
        daily=setup.daily,
        archive=setup.archive,
        tutorial=setup.tutorial,
        playtest=setup.playtest,
        first_day=setup.first_day,
        lesson=lesson_view(setup.lesson, board.status, result),
        run=setup.run,
    )


def summary(state: State) -> Summary:
    setup, board = state.setup, state.board
    return Summary(
        day=board.day,
        status=board.status,
        areas=area_summaries(board, setup.deal.puzzle.locations),
        mode=setup.mode,
        result=_result(state),
        difficulty=setup.difficulty,
        title=setup.title,
        pack=setup.pack,
        daily=setup.daily,
        archive=setup.archive,
        tutorial=setup.tutorial,
        playtest=setup.playtest,
        lesson=setup.lesson.slug if setup.lesson else None,
        run=setup.run,
    )


def stars(status: Standing, result: Result) -> int:
    """Three for a win with no help, two if it took only rewinds, and one for any other."""
    if status != "won":
        return 0
    return 3 if result.clean else 2 if result.rewinds and not result.hints else 1


def lesson_view(lesson: Teaching | None, status: Standing, result: Result) -> LessonView | None:
    if lesson is None:
        return None
    after = lesson.after if status == "won" else None
    return LessonView(lesson.slug, lesson.title, lesson.before, after, stars(status, result))


def area_summaries(board: Board, spilled: Sequence[Location]) -> tuple[AreaSummary, ...]:
    return tuple(
        AreaSummary(
            name=area.card.name,
            art=area.card.art,
            mushrooms=area.mushrooms,
            spilled=place.mushrooms,
            critters=tuple(critter.card.art for critter in area.critters),
        )
        for area, place in zip(board.areas, spilled, strict=True)
    )


# A view goes out with every event, and most rooms share the same few cards.
@lru_cache(maxsize=512)
def faces(cards: Cards) -> Faces:
    return Faces(
        critters={card.kind: critter_face(card) for card in cards.critters},
        areas={card.kind: area_face(card) for card in cards.areas},
    )


@lru_cache(maxsize=512)
def critter_face(card: CritterCard) -> CritterFace:
    text = tuple(trait_text(trait, on_area=False) for trait in card.traits)
    return CritterFace(card.name, card.art, card.baskets, card.time, text)


@lru_cache(maxsize=512)
def area_face(card: AreaCard) -> AreaFace:
    text = [trait_text(trait, on_area=True) for trait in card.traits]
    if card.room < ROOM:
        text.insert(0, f"Has room for only {card.room}.")
    return AreaFace(card.name, card.art, card.room, tuple(text))


class PlayedDay(Protocol):
    @property
    def morning(self) -> Board: ...

    @property
    def move(self) -> Move: ...

    @property
    def gathered(self) -> tuple[Gathered, ...]: ...


def daily_hauls(line: Sequence[PlayedDay]) -> tuple[int, ...]:
    return tuple([sum([fact.amount for fact in day.gathered]) for day in line])


def hauls(line: Sequence[PlayedDay]) -> tuple[Haul, ...]:
    """Everyone who has been played or has gathered, in order of appearance."""
    totals: dict[Who, int] = {}
    for day in line:
        if day.move != "wait":
            totals[day.morning.queue[day.move[0]].who] = 0
        for fact in day.gathered:
            totals[fact.critter] = totals.get(fact.critter, 0) + fact.amount
    return tuple(Haul(who.id, who.kind, total) for who, total in totals.items())


def _result(state: State) -> Result:
    forked = state.setup.forked
    clean = not (state.rewinds or state.hints or forked or state.metered)
    return Result(state.rewinds, state.hints, forked, clean, state.metered)
