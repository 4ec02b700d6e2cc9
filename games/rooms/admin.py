"""Staff can search and audit rooms and events, hide a room and delete chat. Nobody can edit a log."""

import json
import re
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from games.rooms import registry
from games.rooms.errors import Unavailable
from games.rooms.logs import audits
from games.rooms.models import Event, Message, Room
from games.rooms.news import revisions
from games.rooms.reading import namesakes
from games.rooms.writing import projections, teams

MAX_AUDITS = 50


class ReadOnly(admin.ModelAdmin[Any]):
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Room)
class RoomAdmin(ReadOnly):
    # Fields are named one by one so that the secret and the invite never reach a page.
    fields = ("id", "replay", "game", "status", "players", "events", "visibility", "hidden", "created")
    readonly_fields = fields
    list_display = ["id", "replay", "game", "status", "seen_by", "players", "created"]
    list_filter = ["game", "listing__status", "visibility", "hidden"]
    search_fields = ["id", "seats__player__name", "seats__player__username"]
    search_help_text = "A room's id or link, or a player's name"
    ordering = ["-created"]
    actions = ["audit", "hide", "show"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        return Room.objects.select_related("listing").prefetch_related("seats__player").order_by("-created")

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Room], search_term: str) -> Any:
        link = re.search(r"/rooms/(\w+)", search_term)
        return super().get_search_results(request, queryset, link[1] if link else search_term)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return _is_public_lookup(lookup, self.list_filter)

    def has_hide_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("rooms.change_room")

    def status(self, room: Room) -> str:
        return room.listing.status if registry.is_installed(room.game) else "game not installed"

    @admin.display(description="Visibility")
    def seen_by(self, room: Room) -> str:
        return "hidden" if room.hidden else room.visibility

    def players(self, room: Room) -> str:
        return format_html_join(", ", "<bdi>{}</bdi>", zip(namesakes.labels(list(room.seats.all()))))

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
            with transaction.atomic():
                Room.objects.filter(id=room.id).update(hidden=hidden)
                room.hidden = hidden
                projections.relist(room)
                revisions.changed([room.id])
                self.log_change(request, room, "Hidden." if hidden else "No longer hidden.")
        self.message_user(request, f"Rooms {'hidden' if hidden else 'no longer hidden'}: {len(chosen)}.")


@admin.register(Event)
class EventAdmin(ReadOnly):
    list_display = ["__str__", "replay", "type", "seat", "action_id", "hash"]
    fields = readonly_fields = ("room", "seq", "type", "seat", "action_id", "hash", "replay", "content")
    search_fields = ["room__id__exact", "hash__startswith", "type__exact", "action_id__exact"]
    search_help_text = "Room id, action type, action id, or the start of a hash"
    ordering = ["-id"]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return False

    def replay(self, event: Event) -> str:
        return format_html('<a href="/rooms/{}/replay?at={}">Replay</a>', event.room_id, event.seq)

    def content(self, event: Event) -> str:
        return format_html("<pre>{}</pre>", json.dumps(json.loads(event.line), indent=2, ensure_ascii=False))


@admin.register(Message)
class MessageAdmin(ReadOnly):
    list_display = ["__str__", "author", "room", "created"]
    fields = readonly_fields = ("text", "reaction", "author", "room", "created")
    search_fields = ["text", "seat__player__name", "seat__room__id__exact"]
    search_help_text = "Words, a player's name, or a room id"
    ordering = ["-id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Message]:
        return Message.objects.prefetch_related("seat__room__seats__player").order_by("-id")

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("rooms.delete_message")

    def author(self, message: Message) -> str:
        seats = list(message.seat.room.seats.all())
        return format_html("<bdi>{}</bdi>", namesakes.labels(seats)[seats.index(message.seat)])

    def room(self, message: Message) -> str:
        return message.seat.room_id

    def delete_model(self, request: HttpRequest, obj: Message) -> None:
        self.delete_queryset(request, Message.objects.filter(id=obj.id))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Message]) -> None:
        with transaction.atomic():
            # A team's later rooms show its earlier chat.
            revisions.changed(teams.rooms_with(set(queryset.values_list("seat__room_id", flat=True))))
            queryset.delete()

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        """The admin's history would keep the text that is being erased."""
        return []


def _is_public_lookup(lookup: str, filters: Any) -> bool:
    """Django lets a URL filter on any field, which would let staff guess a secret digit by digit."""
    return lookup.removesuffix("__exact") in filters


def _audit_report(room: Room) -> tuple[str, int]:
    try:
        verdict = audits.audit_room(room.id)
    except Unavailable as refusal:
        return f"Room {room.id} was not audited: {refusal.detail}", messages.WARNING
    if verdict.missing_rules:
        return f"Room {room.id} was not audited: {verdict.reason}", messages.WARNING
    if verdict.sound:
        events = f"{verdict.events:,} event{pluralize(verdict.events)}"
        return f"Room {room.id} is sound: {events}.", messages.SUCCESS
    return f"Room {room.id} is not sound: line {verdict.line}: {verdict.reason}", messages.ERROR
