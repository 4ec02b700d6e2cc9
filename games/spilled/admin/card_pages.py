"""The pages for critters and areas."""

from typing import Any

import msgspec
from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern
from django.views.decorators.http import require_POST

from toadstool.rules import JsonObject
from toadstool_games.spilled.admin.base import StudioAdmin
from toadstool_games.spilled.admin.preview import preview
from toadstool_games.spilled.admin.trait_form import AreaTraitForm, CritterTraitForm, TraitFormSet
from toadstool_games.spilled.engine.art import AREA_ART, CRITTER_ART
from toadstool_games.spilled.engine.cards import MAX_AREA_TRAITS, MAX_CRITTER_TRAITS
from toadstool_games.spilled.engine.display import area_face, critter_face
from toadstool_games.spilled.engine.wording import trait_text
from toadstool_games.spilled.files.pack_file import MAX_CARDS
from toadstool_games.spilled.models import Area, Card, CardTrait, Critter
from toadstool_games.spilled.studio import playtests


class CardForm(forms.ModelForm[Any]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        pictures = AREA_ART if isinstance(self.instance, Area) else CRITTER_ART
        choices = [(name, name.replace("-", " ").capitalize()) for name in sorted(pictures)]
        self.fields["art"] = forms.ChoiceField(label="Picture", choices=choices)

    def clean_pack(self) -> Any:
        pack, model = self.cleaned_data["pack"], type(self.instance)
        if model.objects.filter(pack=pack).exclude(pk=self.instance.pk).count() >= MAX_CARDS:
            raise forms.ValidationError(
                f"A pack holds at most {MAX_CARDS} {model._meta.verbose_name_plural}."
            )
        return pack


class CritterTraits(admin.StackedInline[Any, Any]):
    model = CardTrait
    form = CritterTraitForm
    formset = TraitFormSet
    template = "admin/spilled/traits.html"
    extra = max_num = MAX_CRITTER_TRAITS
    removed_row = {"trigger": ""}

    def row_text(self, values: dict[str, str]) -> str:
        row: Any = self.form(values)
        return trait_text(row.trait, on_area=row.on_area) if row.is_valid() and row.trait else ""

    # A trait is part of its card, so the card's permissions decide.

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True


class AreaTraits(CritterTraits):
    form = AreaTraitForm
    extra = max_num = MAX_AREA_TRAITS


class CardAdmin(StudioAdmin):
    form = CardForm
    change_form_template = "admin/spilled/card_form.html"
    change_list_template = "admin/spilled/change_list.html"
    list_filter = ["pack"]
    search_fields = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).select_related("pack").prefetch_related("traits")

    def get_urls(self) -> list[URLPattern]:
        return [self.route("preview/", require_POST(self.preview_view), "preview"), *super().get_urls()]

    def preview_view(self, request: HttpRequest) -> HttpResponse:
        if not (self.has_add_permission(request) or self.has_view_permission(request)):
            raise PermissionDenied
        shown = preview(request.POST, on_area=self.model is Area)
        return HttpResponse(msgspec.json.encode(shown), "application/json")

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if saved := self.get_queryset(request).filter(pk=getattr(context["original"], "pk", None)).first():
            context["face"] = msgspec.json.encode(_face(saved)).decode()
        return super().render_change_form(request, context, *args, **kwargs)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would list each card twice, once for each of its tables."""
        _, _, lacking, protected = super().get_deleted_objects(objs, request)
        return [str(card) for card in objs], {self.opts.verbose_name_plural: len(objs)}, lacking, protected

    @admin.display(description="Rules text")
    def rules_text(self, card: Critter | Area) -> str:
        return " ".join(_face(card).text)

    def playtest_options(self, subject: Card) -> JsonObject:
        return playtests.for_card(subject)


@admin.register(Critter)
class CritterAdmin(CardAdmin):
    inlines = [CritterTraits]
    fields = ["name", "pack", "art", "baskets", "time"]
    list_display = ["name", "pack", "baskets", "time", "rules_text", "playtest_button"]


@admin.register(Area)
class AreaAdmin(CardAdmin):
    inlines = [AreaTraits]
    fields = ["name", "pack", "art", "room"]
    list_display = ["name", "pack", "room", "rules_text", "playtest_button"]


def _face(card: Critter | Area) -> Any:
    return critter_face(card.printed()) if isinstance(card, Critter) else area_face(card.printed())
