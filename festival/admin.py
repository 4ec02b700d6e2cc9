"""Editing presets, species and names. Whatever is saved here can be played."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import ValidationError
from django.forms import BaseInlineFormSet
from django.http import HttpRequest

from festival.engine.budget import budget_problems
from festival.engine.setup import MAX_GUESTS, Features
from festival.engine.validation import problems
from festival.models import BUILT_IN_PRESETS, Preset, PresetGuest, RandomName, Species
from festival.presets import setup_of
from games.kernel.refusal import Invalid


class GuestList(BaseInlineFormSet[PresetGuest, Preset, Any]):
    """Checks the preset as a whole, as this is the first point at which all of it is known."""

    def add_fields(self, form: Any, index: int | None) -> None:
        super().add_fields(form, index)
        # A column's heading does not label its fields for a screen reader.
        for field in form.fields.values():
            getattr(field.widget, "widget", field.widget).attrs["aria-label"] = field.label

    def clean(self) -> None:
        super().clean()
        if any(self.errors) or not self._preset_fields_are_valid():
            return
        kept = [form for form in self.forms if form.cleaned_data and form not in self.deleted_forms]
        try:
            setup = setup_of(self.instance, [form.instance for form in kept])
        except Invalid as refusal:
            raise ValidationError(refusal.detail) from None
        if found := [*dict.fromkeys(problems(setup)), *budget_problems(setup)]:
            raise ValidationError(found)

    def _preset_fields_are_valid(self) -> bool:
        try:
            self.instance.clean_fields()
        except ValidationError:
            return False  # the preset's own form shows why
        return True


class GuestInline(admin.TabularInline[PresetGuest, Preset]):
    model = PresetGuest
    formset = GuestList
    extra = 1
    max_num = MAX_GUESTS

    def get_formset(self, request: HttpRequest, obj: Preset | None = None, **kwargs: Any) -> Any:
        return super().get_formset(request, obj, validate_max=True, **kwargs)

    def _may_edit(self, request: HttpRequest, obj: Any = None) -> bool:
        # Guests follow their preset's permissions: without this list, a preset would go unchecked.
        return request.user.has_perm("festival.change_preset" if obj else "festival.add_preset")

    has_add_permission = has_change_permission = has_delete_permission = _may_edit

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True


@admin.register(Preset)
class PresetAdmin(admin.ModelAdmin[Preset]):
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

    def has_delete_permission(self, request: HttpRequest, obj: Preset | None = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and obj.key in BUILT_IN_PRESETS)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        if built_in := [preset for preset in objs if preset.key in BUILT_IN_PRESETS]:
            return [], {}, set(), [f"{preset}, which is built in. It can be unlisted." for preset in built_in]
        return super().get_deleted_objects(objs, request)


class NeverEmptyAdmin(admin.ModelAdmin[Any]):
    """Presets draw on these tables, so the last row stays."""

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
