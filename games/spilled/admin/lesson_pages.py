"""The pages for the trail's lessons."""

from itertools import product, takewhile
from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse

from toadstool.rules import Invalid, JsonObject, to_json
from toadstool_games.spilled.admin.base import StudioAdmin
from toadstool_games.spilled.admin.puzzle_form import DealForm
from toadstool_games.spilled.content import lesson_rows
from toadstool_games.spilled.content.catalog import Catalog, PackCards, kinds_of
from toadstool_games.spilled.engine.actions import DAYS, Move
from toadstool_games.spilled.engine.cards import AREAS, QUEUE_LENGTH, Cards, Deal, Puzzle
from toadstool_games.spilled.engine.display import faces
from toadstool_games.spilled.files.lesson_entry import MAX_LESSONS
from toadstool_games.spilled.hands.setup import FEWEST_PLACES
from toadstool_games.spilled.models import Lesson
from toadstool_games.spilled.studio import lessons
from toadstool_games.spilled.trail.problems import Problem

DAY_FIELDS = [f"day_{day}" for day in range(1, DAYS)]
MOVES: dict[str, Move] = {
    f"Card {slot + 1} to area {area + 1}": (slot, area)
    for slot, area in product(range(QUEUE_LENGTH // FEWEST_PLACES), range(AREAS))
}
MOVES["Wait"] = "wait"
FIELDS = ("title", "slug", "pack", "chapter", "position", "before", "after", "published")


class LessonForm(DealForm):
    restored: Lesson | None = None  # the earlier version that the form was filled in from

    class Meta:
        model = Lesson
        fields = FIELDS
        widgets = dict.fromkeys(("before", "after"), forms.Textarea({"rows": 2, "class": "vLargeTextField"}))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["hands"] = forms.BooleanField(required=False, label="Hands, with a bot")
        choices = [("", "Left to play"), *((name, name) for name in MOVES)]
        for day, name in enumerate(DAY_FIELDS, 1):
            self.fields[name] = forms.ChoiceField(label=f"Day {day}", choices=choices, required=False)
        if self.instance.content:
            problem, names = self.instance.problem, {move: name for name, move in MOVES.items()}
            days = dict(zip(DAY_FIELDS, (names[move] for move in problem.moves), strict=False))
            self.initial.update(days, hands=problem.hands)

    def load_catalog(self) -> Catalog:
        """With the lesson's own copies of cards that have been renamed or deleted since."""
        catalog = super().load_catalog()
        held = [row.problem for row in (self.instance, self.restored) if row and row.content]
        self._former, taken = Cards(), kinds_of(catalog.cards)
        for deal in (Deal.of(problem.puzzle, problem.cards) for problem in held):
            critters = tuple(card for card in deal.cards.critters if card.kind not in taken)
            areas = tuple(card for card in deal.cards.areas if card.kind not in taken)
            self._former = Cards(self._former.critters + critters, self._former.areas + areas)
            taken |= kinds_of(self._former)
        return Catalog((PackCards("", "Only in this lesson", "", True, self._former), *catalog.packs))

    def _cards_for(self, puzzle: Puzzle, *, hands: bool) -> Cards:
        lesson = self.restored or self.instance
        holds_former = kinds_of(Deal.of(puzzle, self.catalog.cards).cards) & kinds_of(self._former)
        # Hands lists whole packs, which would now hold a renamed card twice.
        if hands and holds_former and lesson.problem.hands and lesson.problem.puzzle == puzzle:
            return cast(Cards, lesson.problem.cards)
        return lesson_rows.cards_for(puzzle, self.catalog, hands=hands)

    def saved_puzzle(self) -> Puzzle | None:
        return self.instance.problem.puzzle if self.instance.content else None

    def days(self) -> list[forms.BoundField]:
        return [self[name] for name in DAY_FIELDS]

    def clean_pack(self) -> Any:
        pack = self.cleaned_data["pack"]
        if pack.lessons.exclude(pk=self.instance.pk).count() >= MAX_LESSONS:
            raise ValidationError(f"A pack holds at most {MAX_LESSONS} lessons.")
        return pack

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        values, puzzle = self.cleaned_data, self.chosen_puzzle()
        moves = tuple(MOVES[name] for name in takewhile(bool, (values[day] for day in DAY_FIELDS)))
        if any(values[day] for day in DAY_FIELDS[len(moves) :]):
            self.add_error(DAY_FIELDS[len(moves)], "Choose this day's move, or clear the days after it.")
            return
        cards = self._cards_for(puzzle, hands=values["hands"])
        problem = Problem(puzzle, cards, moves, values["hands"])
        try:
            problem.board()
        except Invalid as refusal:
            raise ValidationError(refusal.detail) from None

        (self.proof,) = lessons.proofs([problem])
        self.instance.content = to_json(problem)
        if values["published"] and (
            why := lessons.obstacle(problem, self.proof, values["pack"], self.catalog)
        ):
            self.add_error("published", f"This lesson cannot be published: {why}.")


@admin.register(Lesson)
class LessonAdmin(StudioAdmin):
    form = LessonForm
    change_form_template = "admin/spilled/lesson_form.html"
    change_list_template = "admin/spilled/change_list.html"
    list_display = ["title", "chapter", "position", "pack", "published", "playtest_button"]
    list_filter = ["published", "pack", "chapter"]
    search_fields = ["title", "slug", "chapter"]
    fields = FIELDS

    # Players' stars are kept by slug, so a saved one never changes.

    def get_readonly_fields(self, request: HttpRequest, obj: Lesson | None = None) -> list[str]:
        return ["slug"] if obj else []

    def get_prepopulated_fields(self, request: HttpRequest, obj: Lesson | None = None) -> dict[str, Any]:
        return {} if obj else {"slug": ["title"]}

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        form = super().get_form(request, *args, **kwargs)
        if restored := self.record_to_restore(request):
            form.restored = restored
        return form

    def save_model(self, request: HttpRequest, obj: Lesson, form: Any, change: bool) -> None:
        obj.save()
        if not form.proof.winnable:
            self.message_user(request, f"“{obj}” cannot be won.", messages.WARNING)
        elif form.proof.greed_wins:
            advice = "is won by taking each day's biggest haul, so it may teach nothing"
            self.message_user(request, f"“{obj}” {advice}.", messages.WARNING)
        else:
            self.message_user(request, f"“{obj}” can be won, but not by taking each day's biggest haul.")

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["faces"] = to_json(faces(context["adminform"].form.catalog.cards))
        # A form with errors has already changed its instance, so the saved lesson is read again.
        if saved := Lesson.objects.filter(pk=getattr(context["original"], "pk", 0)).first():
            context["morning"] = saved.problem.board()
        return super().render_change_form(request, context, *args, **kwargs)

    def playtest_options(self, subject: Lesson) -> JsonObject:
        return {"lesson": subject.slug}
