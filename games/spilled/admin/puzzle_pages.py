"""The pages for authored puzzles."""

from typing import Any

import msgspec
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from toadstool.rules import JsonObject, to_json
from toadstool_games.spilled.admin.puzzle_form import PuzzleForm
from toadstool_games.spilled.admin.transfer import TransferAdmin, Upload, download
from toadstool_games.spilled.content.catalog import Catalog
from toadstool_games.spilled.engine.display import faces
from toadstool_games.spilled.files.text import decode_each
from toadstool_games.spilled.models import AuthoredPuzzle
from toadstool_games.spilled.studio import authored, editing


@admin.register(AuthoredPuzzle)
class PuzzleAdmin(TransferAdmin):
    form = PuzzleForm
    derived_fields = ("winning_lines", "level", "graded_as")
    change_form_template = "admin/spilled/puzzle_form.html"
    list_display = ["title", "grade", "published", "daily_on", "playtest_button"]
    list_filter = ["published", ("daily_on", admin.EmptyFieldListFilter)]
    search_fields = ["title", "slug"]
    fields = ["title", "slug", "published", "daily_on"]
    prepopulated_fields = {"slug": ["title"]}
    actions = ["publish", "unpublish", "export_selected"]
    max_import_bytes = authored.MAX_BUNDLE_BYTES
    import_help = {
        "file": "Puzzles as Export writes them, or one plain puzzle file, whose name becomes its title.",
        "replace": "If a puzzle has the same slug, make it match the file.",
        "publish": "Publish every puzzle in the file. If one cannot be won, nothing is imported.",
    }

    @admin.display(ordering="level")
    def grade(self, puzzle: AuthoredPuzzle) -> str:
        return editing.grade_in_words(puzzle.winning_lines, puzzle.level)

    def save_model(self, request: HttpRequest, obj: AuthoredPuzzle, form: Any, change: bool) -> None:
        obj.save()
        self._report(request, obj)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        catalog = Catalog.load(drafts=True)
        context["faces"] = to_json(faces(catalog.cards))
        # A form with errors has already changed its instance, so the saved puzzle is read again.
        if saved := AuthoredPuzzle.objects.filter(pk=getattr(context["original"], "pk", 0)).first():
            context |= {"grade": self.grade(saved), "saved": saved, "missing": catalog.missing(saved.puzzle)}
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.action(description="Publish selected puzzles", permissions=["change"])
    def publish(self, request: HttpRequest, selected: QuerySet[AuthoredPuzzle]) -> None:
        catalog, drafts = Catalog.load(drafts=True), list(selected.filter(published=False))
        editing.regrade(drafts, catalog)
        for puzzle in drafts:
            puzzle.published = True
            if self._save_if_allowed(request, puzzle, catalog, "Published from the list of puzzles."):
                self.message_user(request, f"“{puzzle}” is now published.")

    @admin.action(description="Unpublish selected puzzles", permissions=["change"])
    def unpublish(self, request: HttpRequest, selected: QuerySet[AuthoredPuzzle]) -> None:
        catalog = Catalog.load(drafts=True)
        for puzzle in selected.filter(published=True):
            cancelled = editing.withdraw(puzzle)
            if self._save_if_allowed(request, puzzle, catalog, "Unpublished from the list of puzzles."):
                schedule = f", and no longer the daily puzzle of {cancelled}" if cancelled else ""
                self.message_user(request, f"“{puzzle}” is now a draft{schedule}.")

    def _save_if_allowed(
        self, request: HttpRequest, puzzle: AuthoredPuzzle, catalog: Catalog, why: str
    ) -> bool:
        """Saves the puzzle if it passes the same checks as its form."""
        if problems := authored.problems(puzzle, catalog):
            self.message_user(
                request, f"“{puzzle}” is unchanged. {' '.join(problems.values())}", messages.ERROR
            )
            return False
        puzzle.save()
        self.log_change(request, puzzle, why)
        return True

    @admin.action(description="Export selected puzzles", permissions=["view"])
    def export_selected(
        self, request: HttpRequest, selected: QuerySet[AuthoredPuzzle]
    ) -> HttpResponse | None:
        if selected.count() > authored.MAX_BUNDLE_PUZZLES:
            problem = f"One file holds at most {authored.MAX_BUNDLE_PUZZLES} puzzles. Select fewer."
            self.message_user(request, problem, messages.ERROR)
            return None
        return download(authored.export(selected), "puzzles")

    def playtest_options(self, subject: AuthoredPuzzle) -> JsonObject:
        return {"authored": subject.pk}

    def export(self, subject: AuthoredPuzzle) -> msgspec.Struct:
        return authored.export([subject])

    def install(self, request: HttpRequest, upload: Upload) -> list[Any]:
        found = decode_each(upload.data, self.max_import_bytes, authored.MAX_BUNDLE_PUZZLES)
        value = found[0][1] if len(found) == 1 else [puzzle for _, puzzle in found]
        saved = authored.install(value, upload.name, replace=upload.replace, publish=upload.publish)
        self.message_user(request, f"Imported {len(saved)} {'puzzle' if len(saved) == 1 else 'puzzles'}.")
        for puzzle in saved:
            if len(saved) == 1 or not puzzle.winning_lines:
                self._report(request, puzzle)
        return saved

    def _report(self, request: HttpRequest, puzzle: AuthoredPuzzle) -> None:
        level = messages.INFO if puzzle.winning_lines else messages.WARNING
        self.message_user(request, f"“{puzzle}”: {self.grade(puzzle).lower()}.", level)
