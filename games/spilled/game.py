"""Spilled Mushrooms, as the platform sees it."""

from collections.abc import Mapping
from contextlib import suppress

from toadstool.game import Game, Preview
from toadstool.rules import JsonObject, Refusal
from toadstool.server import Unavailable
from toadstool_games.spilled import previews
from toadstool_games.spilled.content import shipped
from toadstool_games.spilled.content.catalog import Catalog
from toadstool_games.spilled.dealing import crowd, daily, hands, library, stock
from toadstool_games.spilled.engine.actions import AnyAction
from toadstool_games.spilled.engine.facts import AnyFact
from toadstool_games.spilled.engine.views import GameView, Summary
from toadstool_games.spilled.hands.actions import AnyHandsAction, AnyHandsFact
from toadstool_games.spilled.hands.views import HandsView
from toadstool_games.spilled.variants.hands import Hands
from toadstool_games.spilled.variants.puzzle import Puzzle
from toadstool_games.spilled.wire import ForkOptions, NextOptions


class Spilled(Game):
    name = "spilled"
    title = "Spilled Mushrooms"
    description = "Send critters to gather every spilled mushroom before the week is out."
    rank = 1
    credit = "Spilled Mushrooms was designed by scizzorz for the Playdate. This is an independent version."
    variants = (Puzzle, Hands)
    wire_types = {
        "State": GameView,
        "Action": AnyAction,
        "Fact": AnyFact,
        "HandsState": HandsView,
        "HandsAction": AnyHandsAction,
        "HandsFact": AnyHandsFact,
        "ForkOptions": ForkOptions,
        "NextOptions": NextOptions,
        "Summary": Summary,
    }
    urls = "toadstool_games.spilled.api.urls"
    pages = ("daily", "deal", "tutorial", "cards", "trail", "run")
    menu = {"daily": "Daily", "trail": "Trail"}
    commands = ("solve", "generate")

    def variant_for(self, options: JsonObject) -> str | None:
        return Hands.name if options.get("mode") == "hands" else None

    def preview_page(self, page: str, query: Mapping[str, str]) -> Preview:
        return previews.of_page(page, query)

    def after_restore(self) -> None:
        stock.discard_secrets()

    def finish_rebuild(self) -> None:
        crowd.recount()

    def load_content(self) -> None:
        shipped.load()

    def background_work(self) -> None:
        with suppress(Unavailable):
            crowd.catch_up()
        with suppress(Refusal):
            library.rate_one()
        catalog = Catalog.load(drafts=False)
        stock.refill([*daily.shelves_of(catalog), *stock.shelves_of(catalog), *hands.shelves_of(catalog)])
