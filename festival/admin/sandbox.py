"""Editing the sandbox: presets, species and names."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from toadstool.rules import Invalid
from toadstool.server.admin import ContentAdmin
from toadstool_festival.admin.base import KeepsBuiltIn, Rows, RowsInline
from toadstool_festival.engine.budget import budget_problems
from toadstool_festival.engine.setup import MAX_GUESTS, Features
from toadstool_festival.engine.validation import problems
from toadstool_festival.models import BUILT_IN_PRESETS, Preset, PresetGuest, RandomName, Species
from toadstool_festival.presets import setup_of


class GuestList(Rows):
    """Checks the preset as a whole, as this is the first point at which all of it is known."""

    def clean(self) -> None:
        super().clean()
        if any(self.errors) or not self.owner_is_valid():
            return
        try:
            setup = setup_of(self.instance, [form.instance for form in self.kept()])
        except Invalid as refusal:
            raise ValidationError(refusal.detail) from None
        if found := [*dict.fromkeys(problems(setup)), *budget_problems(setup)]:
            raise ValidationError(found)


class GuestInline(RowsInline):
    model = PresetGuest
    formset = GuestList
    extra = 1
    max_num = MAX_GUESTS


@admin.register(Preset)
class PresetAdmin(KeepsBuiltIn):
    built_in = BUILT_IN_PRESETS
    list_display = ["title", "key", "features", "forages", "listed"]
    search_fields = ["title", "key"]
    inlines = [GuestInline]
    save_as = True
    fieldsets = [
        (
            None,
            {
                "fields": ["title", "key", "blurb", "listed", "forages"],
                "description": "An edit applies to new festivals. Those that have begun keep their own copy.",
            },
        ),
        ("Features", {"fields": Features.__struct_fields__}),
        ("Starting table", {"fields": [("table_mushrooms", "table_berries", "table_poisonous")]}),
        (
            "Odds",
            {
                "fields": [
                    ("mushroom_times", "mushroom_out_of"),
                    ("berry_times", "berry_out_of"),
                    ("poison_times", "poison_out_of"),
                ]
            },
        ),
    ]

    @admin.display
    def features(self, preset: Preset) -> str:
        return ", ".join(name for name in Features.__struct_fields__ if getattr(preset, name)) or "none"


class NeverEmptyAdmin(ContentAdmin):
    """Refuses to delete the last row, since presets need at least one."""

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        deleted, counts, permissions, protected = super().get_deleted_objects(objs, request)
        if len(objs) >= self.model.objects.count():
            protected = [*protected, f"The presets, which need at least one {self.opts.verbose_name}"]
        return deleted, counts, permissions, protected


@admin.register(Species)
class SpeciesAdmin(NeverEmptyAdmin):
    list_display = ["name", "key", "picture", "likes", "resistant"]
    list_filter = ["likes", "resistant"]
    search_fields = ["name", "key"]
    prepopulated_fields = {"key": ["name"]}


@admin.register(RandomName)
class RandomNameAdmin(NeverEmptyAdmin):
    search_fields = ["name"]
