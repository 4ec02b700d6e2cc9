"""The server's way to the solver: through the process pool, remembering recent answers."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import msgspec
from django.core.cache.backends.locmem import LocMemCache

from toadstool.server import clock, pool
from toadstool_games.spilled.dealing import fingerprints
from toadstool_games.spilled.engine.actions import Hint
from toadstool_games.spilled.engine.cards import Cards, Deal
from toadstool_games.spilled.engine.hints import check_hint
from toadstool_games.spilled.engine.setup import Difficulty
from toadstool_games.spilled.engine.state import State
from toadstool_games.spilled.hands import bot, review
from toadstool_games.spilled.hands.actions import StandIn
from toadstool_games.spilled.hands.rules import check_stand_in
from toadstool_games.spilled.hands.state import HandsState
from toadstool_games.spilled.puzzles import analysis, generator, rated, solver
from toadstool_games.spilled.puzzles.grading import Grade
from toadstool_games.spilled.puzzles.reports import PostMortem

T = TypeVar("T")

GENERATING_SECONDS = 20
REVIEWING_SECONDS = 30  # a hand of four has several times the lines of a puzzle

# An edit needs the grade of every puzzle that it touches at once, so grades have a roomy cache of their own.
_grades = LocMemCache("spilled-grades", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 10_000}})
_answers = LocMemCache("spilled-answers", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 300}})
_mornings = LocMemCache("spilled-mornings", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 2000}})


def grade(deal: Deal, *, background: bool = False) -> Grade:
    return _remembered(_grades, fingerprints.of_deal(deal), rated.assess, deal, background=background)


def known_grade(deal: Deal) -> Grade | None:
    """The deal's grade if it is cached. This never waits for the solver."""
    return cast(Grade | None, _grades.get(fingerprints.of_deal(deal)))


def winning_lines(deal: Deal) -> int:
    return grade(deal).winning_lines


def generated(cards: Cards, difficulty: Difficulty, seed: str) -> generator.Generated:
    key = fingerprints.of_cards(cards, "generated", difficulty, seed)
    made = _remembered(_answers, key, generator.generate, cards, difficulty, seed, seconds=GENERATING_SECONDS)
    # The art may have been edited since.
    return generator.Generated(Deal.of(made.deal.puzzle, cards), made.winning_lines)


def answered(state: State, hint: Hint) -> Hint:
    check_hint(state, hint)
    key = fingerprints.of_deal(state.setup.deal, "hint", state.moves, hint.level)
    answer = _remembered(_answers, key, analysis.answer_hint, state, hint).answer
    return msgspec.structs.replace(hint, answer=answer)


def post_mortem(state: State) -> PostMortem:
    key = fingerprints.of_deal(state.setup.deal, "post-mortem", state.moves)
    return _remembered(_answers, key, analysis.post_mortem, state)


def lines_each_morning(state: State) -> list[int]:
    """How many winning lines there were on each morning so far, including today's if the game is not over."""
    boards = [day.morning for day in state.line] + [state.board] * (state.board.status == "playing")
    keys = [fingerprints.of_deal(state.setup.deal, state.moves[:played]) for played in range(len(boards))]
    return [
        _remembered(_mornings, key, solver.count_from, board) for key, board in zip(keys, boards, strict=True)
    ]


def stood_in(state: HandsState, action: StandIn, seat: int) -> StandIn:
    check_stand_in(state, action, seat, clock.now())
    sight = state.position.seen_by(state.position.place)
    return msgspec.structs.replace(action, answer=pool.run(bot.choose_move, sight, state.setup.cards))


def hands_post_mortem(state: HandsState) -> review.HandsPostMortem:
    key = fingerprints.of_cards(state.setup.cards, "hands", state.setup, state.line, state.status)
    return _remembered(_answers, key, review.post_mortem, state, seconds=REVIEWING_SECONDS)


def _remembered(cache: LocMemCache, key: str, work: Callable[..., T], *arguments: Any, **limits: Any) -> T:
    return cast(T, cache.get_or_set(key, lambda: pool.run(work, *arguments, key=key, **limits)))
