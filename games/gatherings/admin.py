"""Staff can find a gathering and its tables, and close it. Nobody can edit its log."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from toadstool_games.gatherings import store
from toadstool_games.gatherings.models import Gathering
from toadstool_games.gatherings.reading import snapshot
from toadstool_games.gatherings.writing import ledger, members, rounds
from toadstool_games.rooms.admin.base import staff_of
from toadstool_games.rooms.admin.staff_actions import StaffActionsAdmin, StaffButton
from toadstool_games.rooms.moderation import record


def _retitle(staff: str, row: Gathering) -> None:
    with ledger.held(row.id) as held:
        held.row.title = members.UNTITLED
        record.add(staff, "retitle", row)


RETITLE = StaffButton(
    "Retitle",
    "Retitled",
    "gatherings.change_gathering",
    f"It will be called “{members.UNTITLED}”.",
    _retitle,
    applies=lambda row: row.title != members.UNTITLED,
    final=True,
)

_SUMMARY = ("title", "status", "host", "players", "rounds", "class_mode", "created")


@admin.register(Gathering)
class GatheringAdmin(StaffActionsAdmin):
    # Fields are named one by one so that the code and the playlist never reach a page.
    list_display = _SUMMARY
    fields = readonly_fields = ("id", *_SUMMARY, "standings", "tables")
    search_fields = ["id__exact", "title", "members__player__name", "members__alias"]
    search_help_text = "A gathering's id or title, or a member's name"
    ordering = ["-created"]
    list_per_page = 50
    actions = ["close"]
    staff_buttons = (RETITLE,)

    def has_close_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("gatherings.change_gathering")

    def status(self, row: Gathering) -> str:
        return snapshot.status_of(store.roll_of(row))

    def host(self, row: Gathering) -> str:
        return format_html("<bdi>{}</bdi>", row.members.get(number=store.roll_of(row).host).name)

    def players(self, row: Gathering) -> int:
        return len(store.roll_of(row).players)

    def rounds(self, row: Gathering) -> int:
        return len(store.roll_of(row).rounds)

    @admin.display(boolean=True)
    def class_mode(self, row: Gathering) -> bool:
        return store.roll_of(row).class_mode

    def standings(self, row: Gathering) -> str:
        rows = ((each.rank, each.name, each.points) for each in snapshot.load(row.id).standings.values())
        return format_html_join("", "{}. <bdi>{}</bdi>: {}<br>", rows)

    @admin.display(description="Tables of the latest round")
    def tables(self, row: Gathering) -> str:
        latest = snapshot.load(row.id).tables.values()
        return format_html_join(
            ", ", '<a href="/rooms/{}/replay">{}</a>', ((t.room, t.number) for t in latest)
        )

    @admin.action(description="Close the selected gatherings", permissions=["close"])
    def close(self, request: HttpRequest, chosen: QuerySet[Gathering]) -> None:
        closed = 0
        for row in chosen:
            with ledger.held(row.id) as held:
                if not held.roll.closed:
                    rounds.close(held)
                    record.add(staff_of(request), "close", row)
                    closed += 1
        self.message_user(request, f"Gatherings closed: {closed}.")
