"""Hands: the puzzle, with cards that only their holder can see."""

from collections.abc import Callable, Sequence

import msgspec

from toadstool.game import Opening, Players, Preview, Progress, Table, Variant
from toadstool.parts import Answers, Bots, Deals, Forks, Listings, Records, Rounds, TypedText
from toadstool.rules import Action, Invalid, JsonObject, Strategy, read, to_json
from toadstool.server.models import Player
from toadstool_games.spilled import previews
from toadstool_games.spilled.dealing import challenges, hands, rematches, reviews, rounds, solving
from toadstool_games.spilled.engine.actions import Back
from toadstool_games.spilled.engine.views import Summary
from toadstool_games.spilled.hands import bot, display, places, review
from toadstool_games.spilled.hands.actions import StandIn
from toadstool_games.spilled.hands.rules import HANDS
from toadstool_games.spilled.hands.setup import FEWEST_PLACES, MOST_PLACES
from toadstool_games.spilled.puzzles.reports import Outcome
from toadstool_games.spilled.referee import HandsReferee
from toadstool_games.spilled.wire import HandsOptions, HandsReview, PuzzleOptions

_WAYS_TO_CHOOSE_A_DEAL = set(PuzzleOptions.__struct_fields__) - set(HandsOptions.__struct_fields__)


class Hands(Variant, Answers, Bots, Deals, Forks, Listings, Records, Rounds, TypedText):
    name = "hands"
    title = "Hands"
    description = "The puzzle, with cards that your team cannot see."
    versions = (HANDS,)
    players = Players(FEWEST_PLACES, MOST_PLACES, usual=3)
    options = HandsOptions
    answered = (StandIn,)
    automatic = (Back,)
    referees = {HANDS.version: HandsReferee}

    def open(self, options: JsonObject, *, staff: bool) -> Opening:
        return hands.open_room(_read(options), staff=staff)

    def seeded_deals(self, options: JsonObject) -> Callable[[bytes], Opening]:
        return hands.seeded_deals(_read(options))

    def rematch(self, table: Table, options: JsonObject, seats: Sequence[int | None]) -> Opening:
        return rematches.after_hands(table.state, options, seats)

    def fork(self, table: Table, options: JsonObject) -> Opening:
        return hands.open_practice(table.state, options)

    def answer(self, table: Table, seat: int, action: Action) -> Action:
        return solving.stood_in(table.state, action, seat) if isinstance(action, StandIn) else action

    def strategy(self, table: Table) -> Strategy:
        return bot.strategy

    def may_act(self, table: Table, seat: int) -> bool:
        return bot.has_a_task(table.state, seat)

    def companions(self, table: Table) -> int:
        return self.free_places(table) if table.state.setup.lesson else 0

    def status(self, table: Table) -> str:
        return str(table.state.status)

    def summary(self, table: Table) -> JsonObject:
        return to_json(display.summary(table.state))

    def preview(self, summary: JsonObject) -> Preview:
        return previews.of_room(msgspec.convert(summary, Summary))

    def free_places(self, table: Table) -> int:
        return 0 if table.revealed else sum(place.seat is None for place in table.state.places)

    def helped(self, table: Table) -> bool:
        return not display.summary(table.state).result.clean

    def score(self, table: Table, seat: int) -> int:
        return rounds.score(display.summary(table.state))

    def progress(self, table: Table) -> Progress:
        return rounds.progress(table)

    def allows_text(self, table: Table) -> bool:
        """Only while the table fills, and once the game is over."""
        return places.awaiting(table.state) is None

    def outcomes(self, table: Table, seat: int | None) -> tuple[Outcome, ...]:
        return review.previews(table.state, seat)

    def has_meter(self, table: Table) -> bool:
        return False

    def post_mortem(self, table: Table, reader: Player | None) -> HandsReview:
        return reviews.of_hands(table)

    def for_a_friend(self, table: Table) -> Opening:
        return challenges.hands_opening(table.state)


def _read(options: JsonObject) -> HandsOptions:
    for name in options:
        if name in _WAYS_TO_CHOOSE_A_DEAL and options[name] is not False:
            why = "whoever chose the deal would know every card"
            raise Invalid("conflicting_options", f"Hands cannot be combined with `{name}`: {why}.")
    own = {name: value for name, value in options.items() if name not in _WAYS_TO_CHOOSE_A_DEAL}
    return read(own, HandsOptions, "options", "bad_options")
