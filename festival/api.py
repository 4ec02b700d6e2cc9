"""The Festival's own routes, under /api/v1/festival/."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from festival.models import Preset
from festival.wire import PresetOffer, PresetOffers, Record
from games.rooms.api.base import ApiView
from games.rooms.reading import history


class PresetsView(ApiView):
    @extend_schema(responses=PresetOffers)
    def get(self, request: Request) -> Response:
        """The presets that the home page offers."""
        rows = Preset.objects.filter(listed=True).values_list("key", "title", "blurb")
        return Response(PresetOffers([PresetOffer(*row) for row in rows]))


class RecordView(ApiView):
    @extend_schema(responses=Record)
    def get(self, request: Request) -> Response:
        """Totals over the festivals where you have a seat."""
        summaries = history.summaries(self.player(), "festival")
        outcomes = [summary["outcome"] for summary in summaries]
        meals = sum(summary["meals"] for summary in summaries)
        return Response(Record(len(summaries), meals, outcomes.count("won"), outcomes.count("lost")))


urlpatterns = [
    path("presets", PresetsView.as_view()),
    path("record", RecordView.as_view()),
]
