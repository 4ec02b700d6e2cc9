"""A trait as drop-downs, which steer the author by the engine's own grammar."""

from typing import Any, get_args

import msgspec
from django import forms
from django.core.exceptions import ValidationError

from toadstool_games.spilled.engine.traits import (
    MAX_AMOUNT,
    MAX_STAT,
    NEEDS_AMOUNT,
    NEEDS_THRESHOLD,
    Trait,
    Trigger,
    trait_problems,
)
from toadstool_games.spilled.engine.wording import (
    CONDITION_LABELS,
    EFFECT_LABELS,
    TARGET_LABELS,
    TRIGGER_LABELS,
)
from toadstool_games.spilled.models import CardTrait

LABELS: dict[str, dict[Any, str]] = {
    "condition": CONDITION_LABELS,
    "target": TARGET_LABELS,
    "effect": EFFECT_LABELS,
}
_AMOUNTS = [(amount, f"{amount:+}") for amount in range(MAX_AMOUNT, -MAX_AMOUNT - 1, -1) if amount]


def _choices(field: str) -> forms.ChoiceField:
    return forms.ChoiceField(required=False, choices=list(LABELS[field].items()))


class CritterTraitForm(forms.ModelForm[Any]):
    """Choosing no trigger removes the trait."""

    on_area = False

    trigger = forms.ChoiceField(required=False)
    condition = _choices("condition")
    threshold = forms.IntegerField(required=False, min_value=0, max_value=MAX_STAT)
    target = _choices("target")
    effect = _choices("effect")
    amount = forms.TypedChoiceField(required=False, choices=_AMOUNTS, coerce=int, empty_value=None)

    class Meta:
        model = CardTrait
        fields = ["trigger", "condition", "threshold", "target", "effect", "amount"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        triggers = [
            (trigger, TRIGGER_LABELS[trigger].removesuffix(" (critters only)"))
            for trigger in get_args(Trigger)
            if "trigger" not in self._clashes(Trait(trigger=trigger, target="everyone", effect="rest"))
        ]
        self.fields["trigger"] = forms.ChoiceField(required=False, choices=[("", "No trait"), *triggers])
        # A trait stores 0 for a number that it does not use. The form keeps a useful one at hand instead.
        if self.initial.get("effect") not in NEEDS_AMOUNT:
            self.initial["amount"] = 1
        if self.initial.get("condition") not in NEEDS_THRESHOLD:
            self.initial["threshold"] = 2
        self.trait: Trait | None = None

    def clean(self) -> None:
        values = self.cleaned_data
        if "trigger" in values and not values["trigger"]:
            values["DELETE"] = True
            return
        for field in LABELS:
            if values.get(field) == "":
                self.add_error(field, "Choose one.")
        if values.get("condition") not in NEEDS_THRESHOLD:
            self.errors.pop("threshold", None)
            values["threshold"] = 0
        elif "threshold" in values and values["threshold"] is None:
            self.add_error("threshold", "This condition needs a number.")
        if values.get("effect") not in NEEDS_AMOUNT:
            values["amount"] = 0
        elif "amount" in values and values["amount"] is None:
            self.add_error("amount", "This effect needs an amount.")
        if self.errors:
            return
        self.trait = Trait(**{field: values[field] for field in Trait.__struct_fields__})
        for field, problem in trait_problems(self.trait, on_area=self.on_area).items():
            self.add_error(field, self._in_labels(self.trait, field) or problem)

    def allowed(self, trait: Trait, field: str) -> list[str]:
        """The values that one field may take. Those that need no other drop-down changed come first."""
        clashes = {
            word: self._clashes(msgspec.structs.replace(trait, **{field: word})) for word in LABELS[field]
        }
        return sorted(
            (word for word in clashes if field not in clashes[word]), key=lambda word: len(clashes[word])
        )

    def _clashes(self, trait: Trait) -> set[str]:
        return set(trait_problems(trait, on_area=self.on_area)) - {"threshold", "amount"}

    def _in_labels(self, trait: Trait, field: str) -> str | None:
        """The engine's messages use the file format's words, which the drop-downs do not show."""
        if field not in LABELS:
            return None
        choices = "; ".join(LABELS[field][word] for word in self.allowed(trait, field))
        return f"This does not go with the rest of the trait. Choose from: {choices}."


class AreaTraitForm(CritterTraitForm):
    on_area = True


class TraitFormSet(forms.BaseInlineFormSet[Any, Any, Any]):
    def clean(self) -> None:
        super().clean()
        if any(self.errors):
            return
        kept = [
            form for form in self.forms if form.cleaned_data.get("trigger") and form not in self.deleted_forms
        ]
        if len(kept) > self.max_num:
            raise ValidationError(
                "An area has at most one trait." if self.max_num == 1 else "A critter has at most two traits."
            )
