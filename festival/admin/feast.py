"""Editing Feast: levels with their waves and tables, spots and guests."""

from functools import lru_cache
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path, reverse

from toadstool.rules import Refusal
from toadstool.server import Unavailable, pool
from toadstool.server.admin import ContentAdmin
from toadstool_festival.admin.base import KeepsBuiltIn, Rows, RowsInline
from toadstool_festival.feast import dealer, trials
from toadstool_festival.feast.levels import Level
from toadstool_festival.feast.setup import MAX_PLACES, MAX_ROUNDS
from toadstool_festival.models import (
    BUILT_IN_LEVELS,
    FeastGuest,
    FeastLevel,
    FeastSpot,
    FeastTable,
    FeastWave,
)

SIZES = range(1, MAX_PLACES + 1)
BATCHES, DEALS_IN_BATCH = 5, 10  # for each size of table

# Where a request keeps, for each level that it has rehearsed, the overfull tables or why they are unknown.
_REHEARSED = "festival.rehearsed"


class _Unrehearsed(Exception):
    def __init__(self, level: Level) -> None:
        self.level = level


class WaveList(Rows):
    def clean(self) -> None:
        super().clean()
        if any(self.errors):
            return
        if not self.kept():
            raise ValidationError("Waves: a level needs at least one.")
        # The tables are cleaned next, and share this instance.
        self.instance.draft_waves = [form.instance for form in self.kept()]


class TableSizeList(Rows):
    """Checks the level as a whole, as this is the first point at which all of it is known."""

    def __init__(self, *args: Any, rehearsed: dict[Level, list[int] | Unavailable], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._rehearsed = rehearsed

    def clean(self) -> None:
        super().clean()
        if any(self.errors):
            return
        forms = {form.instance.places: form for form in self.kept()}
        if missing := [str(places) for places in SIZES if places not in forms]:
            raise ValidationError(f"Seats: each size of table needs one row. Missing: {', '.join(missing)}.")
        if not self.owner_is_valid() or not hasattr(self.instance, "draft_waves"):
            return
        tables = [form.instance for form in forms.values()]
        level = self.instance.level_with(self.instance.draft_waves, tables)
        overfull = self._rehearsed.get(level)
        if overfull is None:
            raise _Unrehearsed(level)
        if isinstance(overfull, Unavailable):
            raise ValidationError(
                f"The level could not be checked, so it is not saved yet. {overfull.detail}"
            )
        for places in overfull:
            forms[places].add_error(
                "guests",
                f"Even knowing the wood, a table of {places} cannot feed {forms[places].instance.guests} "
                "guests. Invite fewer, or raise the effort, the stocks or the waves' patience.",
            )


class WaveInline(RowsInline):
    model = FeastWave
    formset = WaveList
    extra = 1
    max_num = MAX_ROUNDS


class TableSizeInline(RowsInline):
    model = FeastTable
    formset = TableSizeList
    min_num = max_num = MAX_PLACES
    can_delete = False


@admin.register(FeastLevel)
class FeastLevelAdmin(KeepsBuiltIn):
    built_in = BUILT_IN_LEVELS
    change_form_template = "admin/festival/feastlevel/change_form.html"
    list_display = ["title", "key", "blurb", "listed"]
    inlines = [WaveInline, TableSizeInline]
    save_as = True
    fieldsets = [
        (
            None,
            {
                "fields": ["title", "key", "blurb", "listed"],
                "description": "An edit applies to new feasts. To start from another level, open it and save "
                "it as new. Guests order just what a team that knows the wood can bring them, working for "
                "the per cent of its rounds given as effort. More effort and fewer pins make it harder.",
            },
        )
    ]

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """Django runs this view in a transaction, which on SQLite holds up every game. So the trial deals are
        made outside it."""
        rehearsed = request.META[_REHEARSED] = {}
        while True:
            try:
                return super().changeform_view(request, *args, **kwargs)
            except _Unrehearsed as draft:
                rehearsed[draft.level] = _rehearse(draft.level)

    def get_formset_kwargs(self, request: HttpRequest, obj: Any, inline: Any, prefix: str) -> dict[str, Any]:
        kwargs = super().get_formset_kwargs(request, obj, inline, prefix)
        return (
            kwargs | {"rehearsed": request.META[_REHEARSED]}
            if isinstance(inline, TableSizeInline)
            else kwargs
        )

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        return super().render_change_form(request, context | {"sizes": SIZES}, *args, **kwargs)

    def response_post_save_change(self, request: HttpRequest, obj: FeastLevel) -> HttpResponseRedirect:
        """Back to the level, where the bots' win rates are."""
        return HttpResponseRedirect(reverse("admin:festival_feastlevel_change", args=[obj.pk]))

    response_post_save_add = response_post_save_change

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.trial_view)
        return [
            path("<int:pk>/trial/<int:places>/", view, name="festival_feastlevel_trial"),
            *super().get_urls(),
        ]

    def trial_view(self, request: HttpRequest, pk: int, places: int) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        batch = {str(number): number for number in range(BATCHES)}.get(request.GET.get("batch", "0"))
        if places not in SIZES or batch is None:
            raise Http404
        try:
            won = _bots_wins(get_object_or_404(FeastLevel, pk=pk).saved_level(), places, batch)
        except Refusal as refusal:
            return JsonResponse({"code": refusal.code, "detail": refusal.detail}, status=503)
        return JsonResponse({"won": won, "played": DEALS_IN_BATCH, "more": batch + 1 < BATCHES})


def _rehearse(level: Level) -> list[int] | Unavailable:
    try:
        return pool.run(dealer.overfull_tables, level)
    except Unavailable as refusal:
        return refusal


@lru_cache(maxsize=256)
def _bots_wins(level: Level, places: int, batch: int) -> int:
    deals = range(batch * DEALS_IN_BATCH, (batch + 1) * DEALS_IN_BATCH)
    return pool.run(trials.planners_wins, level, places, deals)


class NeededAdmin(ContentAdmin):
    """Refuses a deletion that would leave too few rows to deal a feast."""

    search_fields = ["name"]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        deleted, counts, permissions, protected = super().get_deleted_objects(objs, request)
        if lack := self.model.lack_without(objs):
            protected = [*protected, f"Feast, which needs {lack}"]
        return deleted, counts, permissions, protected


@admin.register(FeastSpot)
class FeastSpotAdmin(NeededAdmin):
    list_display = ["name", "picture"]


@admin.register(FeastGuest)
class FeastGuestAdmin(NeededAdmin):
    list_display = ["name", "likes", "picture", "resistant", "pet"]
    list_filter = ["likes", "resistant"]
    list_select_related = ["pet"]

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        animals = FeastGuest.objects.exclude(picture="")
        return super().formfield_for_foreignkey(db_field, request, queryset=animals)
