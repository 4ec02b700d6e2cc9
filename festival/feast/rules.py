"""`festival/2`, as the kernel sees it."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from toadstool.rules import Close, Context, JsonObject, Refusal, Seats, Secrets, Viewer
from toadstool_festival.feast import display, places
from toadstool_festival.feast.actions import AnyFeastAction, CallTime, Choose, PinChoice, PinClue, Resume
from toadstool_festival.feast.advice import advise
from toadstool_festival.feast.facts import Chose, FeastEnded, PinnedChoice, PinnedClue, Resumed, RoundPlayed
from toadstool_festival.feast.rounds import play_round
from toadstool_festival.feast.setup import SECRET_KEYS, Choice
from toadstool_festival.feast.state import Feast, Place, Step, lay_feast
from toadstool_festival.feast.validation import read_setup
from toadstool_festival.feast.views import FeastView


class FeastRules(Struct, frozen=True):
    @property
    def version(self) -> str:
        return "festival/2"

    @property
    def actions(self) -> Any:
        return AnyFeastAction

    @property
    def secrets(self) -> Secrets:
        return Secrets(setup=SECRET_KEYS, opening_bytes=4096, event_bytes=256)

    def start(self, setup: JsonObject, context: Context) -> Feast:
        return self.reseat(lay_feast(read_setup(setup)), context)[0]

    def step(self, state: Feast, action: AnyFeastAction, context: Context) -> Step:
        if isinstance(action, Close):
            return replace(state, status="closed"), [FeastEnded("closed", 0)]
        place = _acting_place(state, context.seat)
        match action:
            case Choose():
                return _choose(state, place, action, context.at)
            case PinClue():
                return _pin_clue(state, place, action.clue, context.at)
            case PinChoice():
                return _pin_choice(state, place, action.round)
            case CallTime():
                return _call_time(state, action, context.seat, context.at)
            case Resume():
                return _resume(state, place, context.at)

    def reseat(self, state: Feast, context: Context) -> Step:
        return places.reseat(state, context.seats.occupied, context.at)

    def view(self, state: Feast, seats: Seats, viewer: Viewer) -> FeastView:
        place = state.place_of(viewer) if isinstance(viewer, int) else None
        view = display.view(state, place, uncovered=viewer == "all" or self.is_over(state))
        return replace(view, advice=advise(view)) if view.guided and view.choices else view

    def legal_moves(self, view: FeastView, seat: int) -> Sequence[Choose]:
        return () if seat in view.chosen else view.choices

    def is_over(self, state: Feast) -> bool:
        return state.status != "playing"


def require_time_is_up(feast: Feast, action: CallTime, seat: int, at: int) -> None:
    """Also asked before a bot is woken to answer."""
    place = _acting_place(feast, seat)
    _require_round(feast, action.round)
    own = feast.places[place]
    # A clock may run out on the caller too, but a deserted feast must not play itself to the end.
    if own.choice is None and (not feast.setup.clock or places.is_away(feast, own)):
        raise Refusal("choose_first", "Make your own choice first.")
    if (left := (places.due_at(feast) or 0) - at) > 0:
        raise Refusal("too_early", f"There are {-(-left // 1000)} s left to choose.")


def _choose(feast: Feast, place: int, action: Choose, at: int) -> Step:
    _require_round(feast, action.round)
    if feast.places[place].pinned:
        raise Refusal("choice_pinned", "You have pinned your choice, so it stands.")
    _require_legal(feast, place, action.choice)
    feast = feast.with_place(place, choice=action.choice, missed=0)
    choices = [each.choice for each in feast.places if each.choice]
    if len(choices) < len(feast.places):
        return feast, [Chose(place)]
    feast, facts = _play(feast, choices, at)
    return feast, [Chose(place), *facts]


def _pin_clue(feast: Feast, place: int, index: int, at: int) -> Step:
    clues = feast.setup.clues[place]
    if index >= len(clues):
        raise Refusal("no_clue", "You have no such clue.")
    if (place, index) in feast.pinned:
        raise Refusal("already_pinned", "That clue is pinned already.")
    feast = replace(_spend_pin(feast), pinned=(*feast.pinned, (place, index)))
    if places.is_away(feast, feast.places[place]):
        feast = places.welcomed(feast, place, at)
    return feast, [PinnedClue(place, clues[index])]


def _pin_choice(feast: Feast, place: int, round: int) -> Step:
    _require_round(feast, round)
    own = feast.places[place]
    if own.choice is None:
        raise Refusal("choose_first", "Make your choice first, and then pin it.")
    if own.pinned:
        raise Refusal("already_pinned", "Your choice is pinned already.")
    return _spend_pin(feast).with_place(place, pinned=True), [PinnedChoice(place, own.choice)]


def _call_time(feast: Feast, action: CallTime, seat: int, at: int) -> Step:
    require_time_is_up(feast, action, seat, at)
    if len(action.answer) != len(feast.places):
        raise Refusal("bad_answer", "Calling time needs a bot's choice for each place.")
    choices = [place.choice or answer for place, answer in zip(feast.places, action.answer, strict=True)]
    for place, choice in enumerate(choices):
        _require_legal(feast, place, choice)
    return _play(feast, choices, at)


def _resume(feast: Feast, place: int, at: int) -> Step:
    if not places.is_away(feast, feast.places[place]):
        raise Refusal("not_away", "The others are waiting for you as it is.")
    return places.welcomed(feast, place, at), [Resumed(place)]


def _play(feast: Feast, choices: Sequence[Choice], at: int) -> Step:
    stand_ins = tuple(index for index, place in enumerate(feast.places) if place.choice is None)
    board, report = play_round(feast.setup, feast.board, choices)
    outcome = board.outcome
    after = replace(
        feast,
        board=board,
        places=tuple(
            Place(old.seat, old.seen_by, missed=old.missed + (not old.choice)) for old in feast.places
        ),
        status=outcome or "playing",
        since=at,
        history=(*feast.history, replace(report, stand_ins=stand_ins)),
    )
    ending = [FeastEnded(outcome, board.stars)] if outcome else []
    return after, [RoundPlayed(report.round, stand_ins), *report.facts, *ending]


def _spend_pin(feast: Feast) -> Feast:
    if not feast.pins:
        raise Refusal("no_pins", "The team has used all of its pins.")
    return replace(feast, pins_spent=feast.pins_spent + 1)


def _acting_place(feast: Feast, seat: int) -> int:
    if feast.status != "playing":
        raise Refusal("game_over", "This game is over. Play again for another.")
    if feast.since is None:
        raise Refusal("waiting", "The feast begins once every place is taken. Invite a friend, or add a bot.")
    place = feast.place_of(seat)
    assert place is not None, "`reseat` gives every seat a place, or refuses it"
    return place


def _require_round(feast: Feast, round: int) -> None:
    if round != feast.board.round:
        raise Refusal("stale", f"That was for another round. This is round {feast.board.round}.")


def _require_legal(feast: Feast, place: int, choice: Choice) -> None:
    if choice in feast.board.choices(place):
        return
    if choice.kind == "forage":
        raise Refusal(
            "cannot_forage", "Choose one spot that is not empty, and that your basket has room for."
        )
    if choice.kind == "serve":
        raise Refusal("cannot_serve", "Choose one guest who is here, and who wants what is in your basket.")
    raise Refusal("cannot_rest", "A rest names no spot and no guest.")


FEAST = FeastRules()
