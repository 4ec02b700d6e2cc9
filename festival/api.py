"""The Festival's own routes, under /api/v1/festival/."""

from collections import Counter
from functools import lru_cache

from django.urls import path
from drf_spectacular.utils import extend_schema
from msgspec.structs import astuple
from rest_framework.request import Request
from rest_framework.response import Response

from toadstool.rules import Refusal
from toadstool.server import NotFound, pool, results
from toadstool.server.results import Attempt
from toadstool.server.routes import Route
from toadstool_festival.feast import hindsight
from toadstool_festival.feast.state import Feast
from toadstool_festival.models import FeastLevel, Preset
from toadstool_festival.variants.feast import Feast as FeastVariant
from toadstool_festival.wire import FeastReview, LevelOffer, LevelOffers, PresetOffer, PresetOffers, Record

REVIEWING_SECONDS = 30


class PresetsView(Route):
    @extend_schema(responses=PresetOffers)
    def get(self, request: Request) -> Response:
        """The presets that the home page offers."""
        rows = Preset.objects.filter(listed=True).values_list("key", "title", "blurb")
        return Response(PresetOffers([PresetOffer(*row) for row in rows]))


class LevelsView(Route):
    @extend_schema(responses=LevelOffers)
    def get(self, request: Request) -> Response:
        """The levels of Feast that the home page offers."""
        best = results.fold(self.viewer(), "festival", _add_stars, Counter[str]())
        rows = FeastLevel.objects.filter(listed=True).values_list("key", "title", "blurb")
        return Response(LevelOffers([LevelOffer(key, title, blurb, best[key]) for key, title, blurb in rows]))


class RecordView(Route):
    @extend_schema(responses=Record)
    def get(self, request: Request) -> Response:
        """Totals over the festivals where you have a seat."""
        ended = results.fold(self.player(), "festival", _add_up, Record(0, 0, 0, 0, 0, 0))
        return Response(_add_up(ended, results.in_play(self.player(), "festival")))


class ReviewView(Route):
    @extend_schema(responses=FeastReview)
    def get(self, request: Request, room_id: str) -> Response:
        """The round that cost a finished feast a star, and a better way to play on from it."""
        table = self.table(room_id)
        if table.rules not in FeastVariant.versions:
            raise NotFound("other_game", "That room is not a game of Feast.")
        if table.state.status == "playing":
            raise Refusal("not_over", "The review comes once the feast is over.")
        self.throttle_analysis()
        return Response(FeastReview(_slip_in(table.state)))


@lru_cache(maxsize=64)
def _slip_in(feast: Feast) -> hindsight.Slip | None:
    """Everybody at the table asks for it, so the answer is kept."""
    return pool.run(hindsight.find_slip, feast.setup, feast.history, seconds=REVIEWING_SECONDS)


def _add_stars(so_far: Counter[str], attempts: list[Attempt]) -> Counter[str]:
    best = so_far.copy()
    for attempt in attempts:
        if attempt.summary.get("stars") and not attempt.summary["guided"]:
            best |= Counter({attempt.summary["difficulty"]: attempt.summary["stars"]})
    return best


def _add_up(so_far: Record, attempts: list[Attempt]) -> Record:
    summaries = [attempt.summary for attempt in attempts]
    outcomes = [summary["outcome"] for summary in summaries]
    # A feast's own `meals` counts trips to the table, and one order may take several.
    meals = sum(summary["content" if "stars" in summary else "meals"] for summary in summaries)
    stars = [summary["stars"] for summary in summaries if "stars" in summary and summary["outcome"]]
    more = len(summaries), meals, outcomes.count("won"), outcomes.count("lost"), len(stars), sum(stars)
    return Record(*(old + new for old, new in zip(astuple(so_far), more, strict=True)))


urlpatterns = [
    path("presets", PresetsView.as_view()),
    path("levels", LevelsView.as_view()),
    path("record", RecordView.as_view()),
    path("rooms/<str:room_id>/review", ReviewView.as_view()),
]
