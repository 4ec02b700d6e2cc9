"""The form for a deal, and for an authored puzzle: a drop-down for each place in the queue and each area."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from toadstool.rules import to_json
from toadstool_games.spilled.content.catalog import Catalog
from toadstool_games.spilled.dealing import daily, dates
from toadstool_games.spilled.engine.cards import AREAS, MAX_MUSHROOMS, QUEUE_LENGTH, Location, Puzzle
from toadstool_games.spilled.files.puzzle_file import CLASSIC_PUZZLE
from toadstool_games.spilled.models import AuthoredPuzzle
from toadstool_games.spilled.studio import authored, editing

QUEUE_FIELDS = [f"critter_{number}" for number in range(1, QUEUE_LENGTH + 1)]
AREA_FIELDS = [(f"area_{number}", f"mushrooms_{number}") for number in range(1, AREAS + 1)]


class DealForm(forms.ModelForm[Any]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.catalog = self.load_catalog()
        for number, name in enumerate(QUEUE_FIELDS, 1):
            self.fields[name] = self._card_field("critters", f"Critter {number}")
        for number, (area, mushrooms) in enumerate(AREA_FIELDS, 1):
            self.fields[area] = self._card_field("areas", f"Area {number}")
            self.fields[mushrooms] = forms.IntegerField(
                label="Mushrooms", min_value=1, max_value=MAX_MUSHROOMS
            )
        # Changing a deal that works is easier than filling in fourteen blanks.
        classic = AuthoredPuzzle.objects.filter(slug="classic").first()
        self.initial.update(
            _values_of(self.saved_puzzle() or (classic.puzzle if classic else CLASSIC_PUZZLE))
        )

    def load_catalog(self) -> Catalog:
        return Catalog.load(drafts=True)

    def saved_puzzle(self) -> Puzzle | None:
        raise NotImplementedError

    def chosen_puzzle(self) -> Puzzle:
        values = self.cleaned_data
        locations = tuple(Location(values[area], values[mushrooms]) for area, mushrooms in AREA_FIELDS)
        return Puzzle(tuple(values[name] for name in QUEUE_FIELDS), locations)

    def queue(self) -> list[forms.BoundField]:
        return [self[name] for name in QUEUE_FIELDS]

    def areas(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[area], self[mushrooms]) for area, mushrooms in AREA_FIELDS]

    def _card_field(self, role: str, label: str) -> forms.ChoiceField:
        groups = [
            (
                pack.name if pack.published else f"{pack.name} (draft)",
                [(card.kind, card.name) for card in getattr(pack.cards, role)],
            )
            for pack in self.catalog.packs
        ]
        return forms.ChoiceField(
            label=label, choices=[("", "Choose…"), *(group for group in groups if group[1])]
        )


class PuzzleForm(DealForm):
    class Meta:
        model = AuthoredPuzzle
        fields = ["title", "slug", "published", "daily_on"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.order_fields(
            [name for name in self.fields if name != "daily_on"]
        )  # it is checked after the deal

    def saved_puzzle(self) -> Puzzle | None:
        return self.instance.puzzle if self.instance.file else None

    def clean_daily_on(self) -> Any:
        """A past date can be given back to the puzzle that was played on it."""
        day = self.cleaned_data["daily_on"]
        is_past = day and dates.is_over(day) and "daily_on" in self.changed_data
        if is_past and not self.errors and not daily.was_dealt(self.chosen_puzzle(), day):
            raise ValidationError("That date has passed everywhere.")
        return day

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        values, puzzle = self.cleaned_data, self.instance
        puzzle.file = to_json(self.chosen_puzzle())
        puzzle.published, puzzle.daily_on = values["published"], values["daily_on"]
        editing.regrade([puzzle], self.catalog)
        for field, problem in authored.problems(puzzle, self.catalog).items():
            self.add_error(field, problem)


def _values_of(puzzle: Puzzle) -> dict[str, object]:
    values: dict[str, object] = dict(zip(QUEUE_FIELDS, puzzle.critters, strict=True))
    for (area, mushrooms), place in zip(AREA_FIELDS, puzzle.locations, strict=True):
        values |= {area: place.type, mushrooms: place.mushrooms}
    return values
