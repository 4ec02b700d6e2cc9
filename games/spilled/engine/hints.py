"""Hints as events. The server works out the answer, so that replaying a log never runs the solver."""

from msgspec.structs import replace

from toadstool.rules import Refusal
from toadstool_games.spilled.engine.actions import Answer, Hint
from toadstool_games.spilled.engine.day import require_playing
from toadstool_games.spilled.engine.facts import Hinted
from toadstool_games.spilled.engine.state import State, Step, require_aid_allowed, require_turn
from toadstool_games.spilled.engine.views import HintView


def check_hint(state: State, hint: Hint) -> None:
    """Refuse a hint that is not worth answering."""
    require_turn(state, hint.turn)
    require_playing(state.board)
    require_aid_allowed(state)
    given = state.talk.hint
    if given and (hint.level <= given.level or not given.answer.winnable):
        raise Refusal("hint_given", "That hint has been given already.")


def give_hint(state: State, hint: Hint) -> Step:
    check_hint(state, hint)
    answer = hint.answer
    if answer is None or answer not in _possible_answers(state, hint.level):
        raise Refusal("bad_answer", "This hint's answer does not fit its level and the board.")
    critter = None if answer.critter is None else state.board.queue[answer.critter].who
    talk = replace(state.talk, hint=HintView(hint.level, answer))
    return replace(state, talk=talk, hints=state.hints + 1), [Hinted(hint.level, answer, critter)]


def offer_meter(state: State) -> Step:
    """The counts stay outside the log, which records only that they could be seen."""
    require_playing(state.board)
    if state.metered:
        raise Refusal("meter_offered", "The spectators have the meter already.")
    return replace(state, metered=True), []


def _possible_answers(state: State, level: int) -> list[Answer]:
    earlier_days = (None, *range(1, state.board.day))
    hopeless = [Answer(winnable=False, rewind_to=day) for day in earlier_days]
    return hopeless + [Answer.revealing(move, level) for move in state.board.legal_moves()]
