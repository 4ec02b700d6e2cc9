"""Spilled Mushrooms, as the platform sees it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

import msgspec

from toadstool.game import Game, Opening, Pitfall, Preview, Progress, Table
from toadstool.rules import Action, JsonObject, Proposal, Refusal, Strategy, read, to_json
from toadstool_games.rooms.errors import Unavailable
from toadstool_games.spilled import previews
from toadstool_games.spilled.content import shipped
from toadstool_games.spilled.content.catalog import Catalog
from toadstool_games.spilled.dealing import (
    crowd,
    daily,
    fingerprints,
    hands,
    library,
    openings,
    rematches,
    rounds,
    solving,
    stock,
)
from toadstool_games.spilled.engine import display
from toadstool_games.spilled.engine.actions import DAYS, AnyAction, Back, Hint, KeepTurn
from toadstool_games.spilled.engine.facts import AnyFact
from toadstool_games.spilled.engine.proposals import proposals
from toadstool_games.spilled.engine.rules import RULES
from toadstool_games.spilled.engine.state import fork_setup
from toadstool_games.spilled.engine.views import GameView, Summary
from toadstool_games.spilled.hands import bot, places
from toadstool_games.spilled.hands import display as hands_display
from toadstool_games.spilled.hands.actions import AnyHandsAction, AnyHandsFact, StandIn
from toadstool_games.spilled.hands.rules import HANDS
from toadstool_games.spilled.hands.views import HandsView
from toadstool_games.spilled.referee import HandsReferee, PuzzleReferee
from toadstool_games.spilled.wire import ForkOptions, NextOptions, Options


class Spilled(Game):
    name = "spilled"
    title = "Spilled Mushrooms"
    titles = {HANDS.version: "Hands"}
    description = "Send critters to gather every spilled mushroom before the week is out."
    rank = 1
    # Hands is another way to play and not a successor, so a room that names no version is a puzzle.
    versions = (HANDS, RULES)
    wire_types = {
        "State": GameView,
        "Action": AnyAction,
        "Fact": AnyFact,
        "HandsState": HandsView,
        "HandsAction": AnyHandsAction,
        "HandsFact": AnyHandsFact,
        "Options": Options,
        "ForkOptions": ForkOptions,
        "NextOptions": NextOptions,
        "Summary": Summary,
    }
    urls = "toadstool_games.spilled.api.urls"
    pages = ("daily", "deal", "tutorial", "cards", "trail", "run")
    commands = ("solve", "generate")
    answered = (Hint, StandIn)
    automatic = (Back, KeepTurn)
    referees = {RULES.version: PuzzleReferee, HANDS.version: HandsReferee}

    def open(self, options: JsonObject, *, staff: bool) -> Opening:
        return openings.open_room(read(options, Options, "options", "bad_options"), staff=staff)

    def open_for(self, options: JsonObject, players: int) -> Opening:
        if options.get("mode") == "hands":
            options = {"seats": hands.places_for(players), **options}
        return self.open(options, staff=False)

    def again(self, table: Table) -> Opening:
        return self.rematch(table, {}, table.seats.occupied)

    def rematch(self, table: Table, options: JsonObject, seats: Sequence[int | None]) -> Opening:
        return rematches.open_after(table.state, read(options, NextOptions, "options", "bad_options"), seats)

    def fork(self, table: Table, options: JsonObject) -> Opening:
        if table.rules == HANDS:
            return hands.open_practice(table.state, options)
        mode = read(options, ForkOptions, "options", "bad_options").mode
        return Opening(to_json(fork_setup(table.state, mode)))

    def answer(self, table: Table, seat: int, action: Action) -> Action:
        if isinstance(action, StandIn):
            return solving.stood_in(table.state, action, seat)
        return solving.answered(table.state, action) if isinstance(action, Hint) else action

    def summary(self, table: Table) -> JsonObject:
        return to_json(_summary(table))

    def preview(self, summary: JsonObject) -> Preview:
        return previews.of_room(msgspec.convert(summary, Summary))

    def preview_page(self, page: str, query: Mapping[str, str]) -> Preview:
        return previews.of_page(page, query)

    def status(self, table: Table) -> str:
        return str(table.state.status if table.rules == HANDS else table.state.board.status)

    def free_places(self, table: Table) -> int:
        if table.rules == HANDS:
            return 0 if table.revealed else sum(place.seat is None for place in table.state.places)
        return super().free_places(table)

    def strategy(self, table: Table) -> Strategy | None:
        """A bot that saw the whole of a puzzle would only be the solver."""
        return bot.strategy if table.rules == HANDS else None

    def companions(self, table: Table) -> int:
        return self.free_places(table) if table.rules == HANDS and table.state.setup.lesson else 0

    def may_act(self, table: Table, seat: int) -> bool:
        return bot.has_a_task(table.state, seat)

    def proposals(self, table: Table, seat: int) -> Sequence[Proposal] | None:
        return proposals(table.state, seat) if table.rules == RULES else None

    def allows_text(self, table: Table) -> bool:
        """In Hands, only while the table fills and once the game is over."""
        return table.rules != HANDS or places.awaiting(table.state) is None

    def deal(self, table: Table) -> str | None:
        """Nobody chooses a deal of Hands, so it never comes round again. Lessons are there to be repeated."""
        if table.rules == HANDS or table.state.setup.tutorial or table.state.setup.lesson:
            return None
        return fingerprints.of_puzzle(table.state.setup.deal.puzzle)

    def helped(self, table: Table) -> bool:
        return not _summary(table).result.clean

    def note_ending(self, table: Table) -> None:
        if table.rules != HANDS:
            crowd.note_ending(table)

    def finish_rebuild(self) -> None:
        crowd.recount()

    def open_round(self, options: JsonObject, table_size: int) -> Opening:
        return rounds.open_round(read(options, Options, "options", "bad_options"), table_size)

    def score(self, table: Table, seat: int) -> int:
        return rounds.score(_summary(table))

    def progress(self, table: Table) -> Progress:
        return Progress(len(table.state.line), DAYS, f"Day {table.state.board.day} of {DAYS}")

    def pitfall(self, tables: Sequence[Table]) -> Pitfall | None:
        """In Hands a move is only wrong for what its player could see, and each table's review tells that."""
        return None if tables[0].rules == HANDS else rounds.pitfall(tables)

    def load_content(self) -> None:
        shipped.load()

    def background_work(self) -> None:
        with suppress(Unavailable):
            crowd.catch_up()
        with suppress(Refusal):
            library.rate_one()
        catalog = Catalog.load(drafts=False)
        stock.refill([*daily.shelves_of(catalog), *stock.shelves_of(catalog), *hands.shelves_of(catalog)])


def _summary(table: Table) -> Summary:
    return hands_display.summary(table.state) if table.rules == HANDS else display.summary(table.state)
