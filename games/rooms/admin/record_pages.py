"""The record of what staff did, which nobody can edit."""

from django.contrib import admin

from toadstool_games.rooms.admin.base import ReadOnly
from toadstool_games.rooms.admin.long_lists import IndexedValues
from toadstool_games.rooms.models import StaffAction


@admin.register(StaffAction)
class StaffActionAdmin(ReadOnly):
    fields = readonly_fields = ("at", "staff", "deed", "kind", "subject", "detail")
    list_display = list(fields)
    list_filter = [(field, IndexedValues) for field in ("deed", "kind", "staff")]
    search_fields = ["subject__exact", "staff__exact"]
    search_help_text = "A player's number, a room's id, or a member of staff"
    ordering = ["-id"]
