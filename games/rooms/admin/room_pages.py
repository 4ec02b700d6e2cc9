"""Staff can search and audit rooms and events, and hide or purge a room. Nobody can edit a log."""

import json
from typing import Any

from django.contrib import admin, messages
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from toadstool_games.rooms import registry
from toadstool_games.rooms.admin.base import ReadOnly, player_link, staff_of
from toadstool_games.rooms.admin.long_lists import IndexedValues
from toadstool_games.rooms.admin.staff_actions import ReasonForm, StaffActionsAdmin, StaffButton
from toadstool_games.rooms.errors import Unavailable, Unplayable
from toadstool_games.rooms.logs import audits
from toadstool_games.rooms.models import Event, Listing, Room
from toadstool_games.rooms.moderation import rooms as moderation
from toadstool_games.rooms.reading import catalogue, namesakes

MAX_AUDITS = 50

HIDE = StaffButton(
    "Hide",
    "Hidden",
    "rooms.change_room",
    "Only its players and moderators will see it. This can be undone.",
    lambda staff, room: moderation.set_hidden(staff, room, True),
    applies=lambda room: not room.hidden,
)
SHOW = StaffButton(
    "Unhide",
    "No longer hidden",
    "rooms.change_room",
    "It will be seen as its host chose.",
    lambda staff, room: moderation.set_hidden(staff, room, False),
    applies=lambda room: room.hidden,
)
PURGE = StaffButton(
    "Purge",
    "Purged",
    "rooms.purge_room",
    "Its whole log, its chat, its reports and its players' results in it are deleted, and whoever is in it "
    "is turned out. Forks, backups and copies that people have downloaded stay.",
    lambda staff, room, reason: moderation.purge(staff, room.id, reason),
    ReasonForm,
    final=True,
)


class GameFilter(IndexedValues):
    def choices(self, changelist: Any) -> Any:
        return (
            each for each in super().choices(changelist) if not registry.is_switched_off(str(each["display"]))
        )


class StatusFilter(admin.SimpleListFilter):
    title, parameter_name = "status", "listing__status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(status, status) for status in ("playing", "won", "lost", "closed")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Room]) -> QuerySet[Room]:
        # A join or an EXISTS would have the database find every match, and not stop at the newest page.
        status = Subquery(Listing.objects.filter(room=OuterRef("pk")).values("status"))
        return queryset.alias(status=status).filter(status=self.value()) if self.value() else queryset


@admin.register(Room)
class RoomAdmin(StaffActionsAdmin):
    # Fields are named one by one so that the secret and the invite never reach a page.
    fields = ("id", "replay", "game", "status", "players", "events", "visibility", "hidden", "created")
    readonly_fields = fields
    list_display = ["id", "replay", "game", "status", "seen_by", "players", "created"]
    list_filter = [("game", GameFilter), StatusFilter, "visibility", "hidden"]
    search_fields = ["id", "seats__player__name", "seats__player__username"]
    search_help_text = "A room's id or link, or a player's name"
    room_field = "id"
    ordering = ["-created"]
    actions = ["audit", "hide", "show"]
    staff_buttons = (HIDE, SHOW, PURGE)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        rooms = Room.objects.filter(catalogue.not_switched_off())
        return rooms.select_related("listing").prefetch_related("seats__player").order_by("-created")

    def has_hide_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("rooms.change_room")

    def status(self, room: Room) -> str:
        return room.listing.status if registry.is_installed(room.game) else "game not installed"

    @admin.display(description="Visibility")
    def seen_by(self, room: Room) -> str:
        return "hidden" if room.hidden else room.visibility

    def players(self, room: Room) -> str:
        seats = list(room.seats.all())
        named = zip(seats, namesakes.labels(seats), strict=True)
        return format_html_join(", ", "{}", ([player_link(seat.person, label)] for seat, label in named))

    def events(self, room: Room) -> str:
        changelist = reverse("admin:rooms_event_changelist")
        return format_html('<a href="{}?q={}">{}</a>', changelist, room.id, room.listing.seq + 1)

    def replay(self, room: Room) -> str:
        return format_html('<a href="{}/replay">Replay</a>', room.get_absolute_url())

    @admin.action(description="Audit the selected rooms' logs", permissions=["view"])
    def audit(self, request: HttpRequest, rooms: QuerySet[Room]) -> None:
        if rooms.count() > MAX_AUDITS:
            self.message_user(request, f"Audit at most {MAX_AUDITS} rooms at a time.", messages.ERROR)
            return
        for room in rooms:
            self.message_user(request, *_audit_report(room))

    @admin.action(description="Hide the selected rooms", permissions=["hide"])
    def hide(self, request: HttpRequest, rooms: QuerySet[Room]) -> None:
        self._set_hidden(request, rooms, True)

    @admin.action(description="Stop hiding the selected rooms", permissions=["hide"])
    def show(self, request: HttpRequest, rooms: QuerySet[Room]) -> None:
        self._set_hidden(request, rooms, False)

    def _set_hidden(self, request: HttpRequest, rooms: QuerySet[Room], hidden: bool) -> None:
        chosen = list(rooms)
        for room in chosen:
            moderation.set_hidden(staff_of(request), room, hidden)
        self.message_user(request, f"Rooms {'hidden' if hidden else 'no longer hidden'}: {len(chosen)}.")


@admin.register(Event)
class EventAdmin(ReadOnly):
    list_display = ["__str__", "replay", "type", "seat", "action_id", "hash"]
    fields = readonly_fields = ("room", "seq", "type", "seat", "action_id", "hash", "replay", "content")
    search_fields = ["hash__startswith", "type__exact", "action_id__exact"]
    search_help_text = "Room id, action type, action id, or the start of a hash"
    room_field = "room"
    ordering = ["-id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Event]:
        return super().get_queryset(request).filter(catalogue.not_switched_off("room__game"))

    def replay(self, event: Event) -> str:
        return format_html('<a href="/rooms/{}/replay?at={}">Replay</a>', event.room_id, event.seq)

    def content(self, event: Event) -> str:
        return format_html("<pre>{}</pre>", json.dumps(json.loads(event.line), indent=2, ensure_ascii=False))


def _audit_report(room: Room) -> tuple[str, int]:
    try:
        verdict = audits.audit_room(room.id)
    except (Unavailable, Unplayable) as refusal:
        return f"Room {room.id} was not audited: {refusal.detail}", messages.WARNING
    if verdict.cannot_check:
        return f"Room {room.id} was not audited: {verdict.reason}", messages.WARNING
    if verdict.sound:
        events = f"{verdict.events:,} event{pluralize(verdict.events)}"
        return f"Room {room.id} is sound: {events}.", messages.SUCCESS
    return f"Room {room.id} is not sound: line {verdict.line}: {verdict.reason}", messages.ERROR
