"""The queue of reports, each with the actions that fit it."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.timesince import timesince

from toadstool_games.rooms import registry
from toadstool_games.rooms.admin import chat_pages, player_pages, room_pages
from toadstool_games.rooms.admin.base import player_link, staff_of, standing_of
from toadstool_games.rooms.admin.staff_actions import StaffActionsAdmin, StaffButton, buttons
from toadstool_games.rooms.models import Report
from toadstool_games.rooms.moderation import reports

DISMISS = StaffButton(
    "Dismiss",
    reports.DISMISSED,
    "rooms.dismiss_report",
    "It leaves the queue, with any others of the same thing. Nothing else changes.",
    reports.dismiss,
    applies=lambda report: not report.outcome,
)


class QueueFilter(admin.SimpleListFilter):
    """With no choice made, it shows those that wait."""

    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("closed", "Dealt with")]

    def choices(self, changelist: Any) -> Iterator[Any]:
        default, *others = super().choices(changelist)
        yield from ({**default, "display": "Waiting"}, *others)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        return queryset.exclude(outcome="") if self.value() == "closed" else queryset.filter(outcome="")


@admin.register(Report)
class ReportAdmin(StaffActionsAdmin):
    fields = readonly_fields = ("about", "what", "who", "where", "why", "reported_by", "created", "outcome")
    list_display = ["what", "source", "why"]
    search_fields = ["said", "player__name"]
    search_help_text = "What was said, or who said it"
    list_filter = [QueueFilter, "about", "reason"]
    list_select_related = ["player", "room", "message"]
    show_facets = admin.ShowFacets.NEVER
    ordering = ["id"]
    actions = ["dismiss"]
    staff_buttons = (DISMISS,)
    buttons_in_list = True

    def get_list_display(self, request: HttpRequest) -> Any:
        *columns, actions = super().get_list_display(request)
        return [*columns, *(["outcome"] if request.GET.get("state") == "closed" else []), actions]

    def has_dismiss_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(DISMISS.permission)

    def buttons(self, request: HttpRequest, subject: Report) -> str:
        return buttons(request, [*_fitting(subject), (DISMISS, subject)], subject)

    @admin.display(description="What was said")
    def what(self, report: Report) -> str:
        return format_html("<b>{}</b><br><bdi>{}</bdi>", report.get_about_display(), report.said)

    @admin.display(description="By")
    def who(self, report: Report) -> str:
        if report.player is None:
            return "A deleted account" if report.about in reports.OF_A_PLAYER else "-"
        link, standing = player_link(report.player, report.player.shown_name), standing_of(report.player)
        return format_html("{}<br><b>{}</b>", link, standing) if standing else link

    def where(self, report: Report) -> str:
        if report.room is None:
            page = reverse("admin:gatherings_gathering_change", args=[report.gathering])
            return format_html('<a href="{}">A gathering</a>', page)
        if registry.is_switched_off(report.room.game):
            return "A room of a game that is switched off"
        page = reverse("admin:rooms_room_change", args=[report.room_id])
        watch = report.room.get_absolute_url()
        return format_html('<a href="{}">{} room</a> (<a href="{}">watch</a>)', page, report.room.game, watch)

    @admin.display(description="By whom, where and when")
    def source(self, report: Report) -> str:
        who = format_html("{}<br>", self.who(report)) if report.about in reports.OF_A_PLAYER else ""
        return format_html("{}{}<br>{} ago", who, self.where(report), timesince(report.created, depth=1))

    def why(self, report: Report) -> str:
        return format_html("{}<br><bdi><i>{}</i></bdi>", report.get_reason_display(), report.note)

    def reported_by(self, report: Report) -> str:
        return player_link(report.reporter, report.reporter.shown_name) if report.reporter else "A visitor"

    @admin.action(description="Dismiss the selected reports", permissions=["dismiss"])
    def dismiss(self, request: HttpRequest, selected: QuerySet[Report]) -> None:
        with transaction.atomic():
            waiting = list(selected.filter(outcome=""))
            for report in waiting:
                reports.dismiss(staff_of(request), report)
        self.message_user(request, f"Reports dismissed: {len(waiting)}.")


def _fitting(report: Report) -> Iterator[tuple[StaffButton, Model]]:
    if report.message:
        yield chat_pages.DELETE, report.message
    if report.player:
        if report.about == Report.About.NAME:
            yield player_pages.RENAME, report.player
        yield from ((player_pages.MUTE, report.player), (player_pages.BAN, report.player))
    if report.room and report.about == Report.About.ROOM:
        yield from ((room_pages.HIDE, report.room), (room_pages.PURGE, report.room))
