"""What the platform's admin pages share."""

import re
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import PAGE_VAR
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from toadstool_games.rooms.admin.long_lists import Ahead
from toadstool_games.rooms.models import Player, Room
from toadstool_games.rooms.reading import sanctions
from toadstool_games.rooms.system import clock


class ReadOnly(admin.ModelAdmin[Any]):
    show_full_result_count = False
    # The way from a row to its room. A search for a room's id or link then needs no look at other rows.
    room_field: str | None = None

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        term = without_link(search_term).strip()
        if self.room_field and term.isalnum() and Room.objects.filter(id=term).exists():
            return queryset.filter(**{self.room_field: term}), False
        return super().get_search_results(request, queryset, term)

    def get_paginator(
        self, request: HttpRequest, queryset: Any, per_page: int, *args: Any, **kwargs: Any
    ) -> Any:
        return Ahead(queryset, per_page, request.GET.get(PAGE_VAR, ""))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django lets a URL filter on any field, which would let staff guess a secret digit by digit."""
        filters = (each[0] if isinstance(each, tuple) else each for each in self.list_filter)
        return lookup.removesuffix("__exact") in [getattr(each, "parameter_name", each) for each in filters]


def staff_of(request: HttpRequest) -> str:
    return request.user.get_username()


def without_link(search_term: str) -> str:
    """A room's link stands for its id."""
    link = re.search(r"/rooms/(\w+)", search_term)
    return link[1] if link else search_term


def standing_of(player: Player) -> str:
    """The sanctions in force, if there are any."""
    ends = {"Banned": player.banned_until, "Muted": player.muted_until}
    return ". ".join(f"{what} {sanctions.how_long(end)}" for what, end in ends.items() if end > clock.now())


def player_link(player: Player | None, label: str) -> str:
    if player is None or player.bot:
        return format_html("<bdi>{}</bdi>", label)
    page = reverse("admin:rooms_player_change", args=[player.id])
    return format_html('<a href="{}"><bdi>{}</bdi></a>', page, label)
