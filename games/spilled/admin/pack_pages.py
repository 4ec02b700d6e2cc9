"""The pages for packs."""

from typing import Any

import msgspec
from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, reverse

from toadstool.rules import JsonObject
from toadstool_games.spilled.admin.transfer import TransferAdmin, Upload, download
from toadstool_games.spilled.content import pack_rows
from toadstool_games.spilled.content.catalog import Catalog, PackCards
from toadstool_games.spilled.engine.display import area_face, critter_face
from toadstool_games.spilled.files.pack_file import MAX_PACK_BYTES, parse_pack
from toadstool_games.spilled.models import DEFAULT_PACK, Area, Critter, Pack
from toadstool_games.spilled.studio import lessons, playtests

# Replacing a pack can add, change and delete cards.
_CARD_PERMISSIONS = [
    f"spilled.{action}_{model}" for action in ("add", "change", "delete") for model in ("critter", "area")
]
_LESSON_PERMISSIONS = [f"spilled.{action}_lesson" for action in ("add", "change", "delete")]


class PackForm(forms.ModelForm[Any]):
    class Meta:
        model = Pack
        fields = ["name", "description", "published"]
        widgets = {"description": forms.Textarea({"rows": 2, "class": "vLargeTextField"})}


@admin.register(Pack)
class PackAdmin(TransferAdmin):
    change_form_template = "admin/spilled/pack_form.html"
    list_display = ["name", "published", "critter_count", "area_count", "playtest_button"]
    search_fields = ["name", "cards__name"]
    form = PackForm
    fields = ["name", "description", "published"]
    actions = ["publish", "unpublish"]
    max_import_bytes = MAX_PACK_BYTES
    import_help = {
        "file": "A pack file, as Export writes it.",
        "replace": "Make the pack of the same name match the file. Cards that the file lacks are deleted, "
        "and so are lessons, if it lists any.",
        "publish": "Let players choose the pack at once. Otherwise a new pack is a draft.",
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Pack]:
        counts = {
            "critters": Count("cards__critter", distinct=True),
            "areas": Count("cards__area", distinct=True),
        }
        return Pack.objects.annotate(**counts).order_by("id")

    @admin.display(description="Critters")
    def critter_count(self, pack: Any) -> int:
        return int(pack.critters)

    @admin.display(description="Areas")
    def area_count(self, pack: Any) -> int:
        return int(pack.areas)

    # A room that names no pack is dealt from the classic one, so it keeps its name and stays published.

    def get_readonly_fields(self, request: HttpRequest, obj: Pack | None = None) -> list[str]:
        return ["name", "published"] if obj and obj.key == DEFAULT_PACK else []

    def has_delete_permission(self, request: HttpRequest, obj: Pack | None = None) -> bool:
        return not (obj and obj.key == DEFAULT_PACK) and super().has_delete_permission(request, obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        if any(pack.key == DEFAULT_PACK for pack in objs):
            return [], {}, set(), ["New games and the daily, which are dealt from the Classic pack"]
        return super().get_deleted_objects(objs, request)

    @admin.action(description="Publish selected packs", permissions=["change"])
    def publish(self, request: HttpRequest, selected: QuerySet[Pack]) -> None:
        self._set_published(request, selected, published=True)

    @admin.action(description="Unpublish selected packs", permissions=["change"])
    def unpublish(self, request: HttpRequest, selected: QuerySet[Pack]) -> None:
        if selected.filter(key=DEFAULT_PACK).exists():
            self.message_user(
                request, "The classic pack is the default, so it stays published.", messages.WARNING
            )
        self._set_published(request, selected.exclude(key=DEFAULT_PACK), published=False)

    def _set_published(self, request: HttpRequest, selected: QuerySet[Pack], *, published: bool) -> None:
        state = "published" if published else "a draft"
        for pack in selected:
            pack.published = published
            pack.save()
            self.log_change(
                request, pack, f"{'Published' if published else 'Unpublished'} from the list of packs."
            )
            self.message_user(request, f"The pack “{pack}” is now {state}.")

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if (pack := context["original"]) and pack.pk:
            critters = Critter.objects.filter(pack=pack).prefetch_related("traits")
            areas = Area.objects.filter(pack=pack).prefetch_related("traits")
            context["galleries"] = [
                _gallery("critter", [(row, critter_face(row.printed())) for row in critters]),
                _gallery("area", [(row, area_face(row.printed())) for row in areas]),
            ]
        return super().render_change_form(request, context, *args, **kwargs)

    def playtest_options(self, subject: Pack) -> JsonObject:
        return playtests.for_pack(subject)

    def hands_playtest_options(self, subject: Pack) -> JsonObject:
        return {"mode": "hands", "pack": subject.key}

    def export(self, subject: Pack) -> msgspec.Struct:
        return pack_rows.export(_cards_of(subject))

    def get_urls(self) -> list[URLPattern]:
        route = self.route("<int:pk>/export/with-lessons/", self.export_lessons_view, "export_with_lessons")
        return [route, *super().get_urls()]

    def export_lessons_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        pack = self.subject(request, pk)
        return download(pack_rows.export_with_lessons(_cards_of(pack)), f"{pack} with lessons")

    def install(self, request: HttpRequest, upload: Upload) -> list[Any]:
        if not request.user.has_perms(_CARD_PERMISSIONS):
            raise PermissionDenied
        file = parse_pack(upload.data)
        pack = pack_rows.install(file, replace=upload.replace, publish=upload.publish)
        contents = f"{len(file.critters) + len(file.areas)} cards"
        if file.lessons is not msgspec.UNSET:
            if not request.user.has_perms(_LESSON_PERMISSIONS):
                raise PermissionDenied
            lessons.install(file.lessons, pack)
            contents += f" and {len(file.lessons)} {'lesson' if len(file.lessons) == 1 else 'lessons'}"
        self.message_user(request, f"Imported “{pack}” with {contents}.")
        return [pack]


def _cards_of(pack: Pack) -> PackCards:
    if (cards := Catalog.load(drafts=True).find(pack.key)) is None:
        raise Http404
    return cards


def _gallery(model: str, cards: list[tuple[Any, msgspec.Struct]]) -> dict[str, Any]:
    return {
        "model": model,
        "add_url": reverse(f"admin:spilled_{model}_add"),
        "cards": [
            {
                "url": reverse(f"admin:spilled_{model}_change", args=[row.pk]),
                "face": msgspec.json.encode(face).decode(),
            }
            for row, face in cards
        ],
    }
