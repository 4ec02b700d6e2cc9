"""The operator's changes to the word list."""

from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from toadstool_games.content_admin.pages import ContentAdmin
from toadstool_games.rooms.admin.base import staff_of
from toadstool_games.rooms.models import ListedWord
from toadstool_games.rooms.moderation import record
from toadstool_games.rooms.pubsub import revisions
from toadstool_games.rooms.reading import presence, word_list

MAX_TRIED_LENGTH = 100


@admin.register(ListedWord)
class ListedWordAdmin(ContentAdmin):
    change_list_template = "admin/rooms/word_list.html"
    list_display = ["word", "rule"]
    list_filter = ["rule"]
    radio_fields = {"rule": admin.VERTICAL}
    search_fields = ["word"]
    search_help_text = "Find a word, or try a name"
    ordering = ["word"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        tried = request.GET.get("q", "")[:MAX_TRIED_LENGTH]
        context = {"title": "Word list", "stand_in": word_list.STAND_IN, "tried": tried}
        return super().changelist_view(request, {**context, "is_hidden": word_list.load().hides(tried)})

    def save_model(self, request: HttpRequest, obj: ListedWord, form: Any, change: bool) -> None:
        obj.save()
        _changed(request, "change" if change else "add", [obj])

    def delete_model(self, request: HttpRequest, obj: ListedWord) -> None:
        self.delete_queryset(request, ListedWord.objects.filter(id=obj.id))

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[ListedWord]) -> None:
        _changed(request, "delete", list(queryset))
        queryset.delete()


def _changed(request: HttpRequest, action: str, words: list[ListedWord]) -> None:
    for word in words:
        record.add(staff_of(request), action, word, f"{word.get_rule_display()}: {word}")
    revisions.changed(presence.register.rooms())  # for those who are watching now
