"""Staff can search chat, and delete it."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from toadstool_games.rooms.admin.base import player_link, staff_of
from toadstool_games.rooms.admin.staff_actions import StaffActionsAdmin, StaffButton
from toadstool_games.rooms.models import Message
from toadstool_games.rooms.moderation import rooms as moderation
from toadstool_games.rooms.reading import namesakes

DELETE = StaffButton(
    "Remove",
    "Removed",
    "rooms.delete_message",
    "It goes from the chat at once. A report of it keeps its words.",
    lambda staff, message: moderation.delete_messages(staff, [message]),
    final=True,
)


@admin.register(Message)
class MessageAdmin(StaffActionsAdmin):
    list_display = ["__str__", "author", "room_code", "created"]
    fields = readonly_fields = ("text", "reaction", "author", "room_code", "created")
    search_fields = ["text", "player__name"]
    search_help_text = "Words, a player's name, or a room id"
    room_field = "room"
    ordering = ["-id"]
    staff_buttons = (DELETE,)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Message]:
        return Message.objects.prefetch_related("player", "room__seats__player").order_by("-id")

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("rooms.delete_message")

    def author(self, message: Message) -> str:
        seats = list(message.room.seats.all())
        labels = dict(zip((seat.person_id for seat in seats), namesakes.labels(seats), strict=True))
        return player_link(message.player, labels.get(message.player_id, message.player.shown_name))

    @admin.display(description="room")
    def room_code(self, message: Message) -> str:
        return message.room_id

    def delete_model(self, request: HttpRequest, obj: Message) -> None:
        self.delete_queryset(request, Message.objects.filter(id=obj.id))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Message]) -> None:
        moderation.delete_messages(staff_of(request), list(queryset))

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        """The admin's history would keep the text that is being erased."""
        return []
