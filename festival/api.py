"""The Festival's own routes, under /api/v1/festival/."""

from collections import Counter

from django.urls import path
from drf_spectacular.utils import extend_schema
from msgspec.structs import astuple
from rest_framework.request import Request
from rest_framework.response import Response

from festival.models import FeastLevel, Preset
from festival.wire import LevelOffer, LevelOffers, PresetOffer, PresetOffers, Record
from games.rooms.api.base import ApiView
from games.rooms.reading import history


class PresetsView(ApiView):
    @extend_schema(responses=PresetOffers)
    def get(self, request: Request) -> Response:
        """The presets that the home page offers."""
        rows = Preset.objects.filter(listed=True).values_list("key", "title", "blurb")
        return Response(PresetOffers([PresetOffer(*row) for row in rows]))


class LevelsView(ApiView):
    @extend_schema(responses=LevelOffers)
    def get(self, request: Request) -> Response:
        """The levels of Feast that the home page offers."""
        best = history.summed(self.viewer(), "festival", _add_stars, Counter[str]())
        rows = FeastLevel.objects.filter(listed=True).values_list("key", "title", "blurb")
        return Response(LevelOffers([LevelOffer(key, title, blurb, best[key]) for key, title, blurb in rows]))


class RecordView(ApiView):
    @extend_schema(responses=Record)
    def get(self, request: Request) -> Response:
        """Totals over the festivals where you have a seat."""
        ended = history.summed(self.player(), "festival", _add_up, Record(0, 0, 0, 0, 0, 0))
        return Response(_add_up(ended, history.in_play(self.player(), "festival")))


def _add_stars(so_far: Counter[str], attempts: list[history.Attempt]) -> Counter[str]:
    best = so_far.copy()
    for attempt in attempts:
        if attempt.summary.get("stars") and not attempt.summary["guided"]:
            best |= Counter({attempt.summary["difficulty"]: attempt.summary["stars"]})
    return best


def _add_up(so_far: Record, attempts: list[history.Attempt]) -> Record:
    summaries = [attempt.summary for attempt in attempts]
    outcomes = [summary["outcome"] for summary in summaries]
    meals = sum(summary["meals"] for summary in summaries)
    stars = [summary["stars"] for summary in summaries if "stars" in summary and summary["outcome"]]
    more = len(summaries), meals, outcomes.count("won"), outcomes.count("lost"), len(stars), sum(stars)
    return Record(*(old + new for old, new in zip(astuple(so_far), more, strict=True)))


urlpatterns = [
    path("presets", PresetsView.as_view()),
    path("levels", LevelsView.as_view()),
    path("record", RecordView.as_view()),
]
