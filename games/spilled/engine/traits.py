"""The closed vocabulary that every card is written in, and its grammar.

A trait is one sentence: on TRIGGER, each TARGET that meets CONDITION gets EFFECT. Most triggers make a
reaction. `gathering` makes a gathering rule and `changing` a rewrite, which hold while their owner is there.
No trait reaches beyond its own area or reads a mushroom count; the solver relies on both.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MAX_STAT = 99
MAX_AMOUNT = 9

Trigger = Literal[
    "played", "entered", "other_entered", "gathered", "night", "left", "other_left", "passed",
    "gathering", "changing",
]  # fmt: skip
Condition = Literal[
    "always", "alone", "in_company", "area_full",
    "baskets_at_least", "baskets_at_most", "time_at_least", "time_at_most",
]  # fmt: skip
Target = Literal["self", "subject", "others", "everyone", "oldest", "newest"]
Effect = Literal[
    "baskets", "time", "both", "trade", "rest", "move_left", "move_right", "copy", "fill",
    "only", "extra", "double", "swap", "shield",
]  # fmt: skip

STAT_EFFECTS: tuple[Effect, ...] = ("baskets", "time", "both", "trade")
SUMMONS: tuple[Effect, ...] = ("copy", "fill")
REACTION_EFFECTS: tuple[Effect, ...] = (*STAT_EFFECTS, "rest", "move_left", "move_right", *SUMMONS)
NEEDS_AMOUNT: tuple[Effect, ...] = (*STAT_EFFECTS, "extra")
NEEDS_THRESHOLD: tuple[Condition, ...] = (
    "baskets_at_least", "baskets_at_most", "time_at_least", "time_at_most",
)  # fmt: skip

_EFFECTS: dict[Trigger, tuple[Effect, ...]] = {
    "gathering": ("only", "extra", "double"),
    "changing": ("swap", "shield", "double"),
    "passed": STAT_EFFECTS,
    # Most critters leave as they age, when it is too late in the day to rest or move.
    "left": (*STAT_EFFECTS, *SUMMONS),
    "other_left": (*STAT_EFFECTS, *SUMMONS),
}
_GROUPS: tuple[Target, ...] = ("everyone", "oldest", "newest")
_CRITTER_TARGETS: dict[Trigger, tuple[Target, ...]] = {
    "played": ("self", "others", *_GROUPS),
    "entered": ("self", "others", *_GROUPS),
    "other_entered": ("self", "subject", "others", *_GROUPS),
    "gathered": ("self", "others", *_GROUPS),
    "night": ("self", "others", *_GROUPS),
    "left": ("self", "others", *_GROUPS),
    "other_left": ("self", "subject", "others", *_GROUPS),
    "passed": ("self",),
    "gathering": ("self", "others", *_GROUPS),
    "changing": ("self", "others", *_GROUPS),
}
_AREA_TARGETS: dict[Trigger, tuple[Target, ...]] = {
    "played": ("subject", "others", *_GROUPS),
    "entered": ("subject", "others", *_GROUPS),
    "gathered": ("subject", "others", *_GROUPS),
    "night": _GROUPS,
    "left": ("subject", *_GROUPS),
    "gathering": _GROUPS,
    "changing": _GROUPS,
}


class Trait(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    trigger: Trigger
    condition: Condition = "always"
    threshold: Annotated[int, Meta(ge=0, le=MAX_STAT)] = 0
    target: Target
    effect: Effect
    amount: Annotated[int, Meta(ge=-MAX_AMOUNT, le=MAX_AMOUNT)] = 0


def trait_problems(trait: Trait, *, on_area: bool) -> dict[str, str]:
    """Why a trait makes no sense on a critter or an area, by field. Empty if it is sound."""
    targets = _AREA_TARGETS if on_area else _CRITTER_TARGETS
    if trait.trigger not in targets:
        return {"trigger": f"An area's trigger must be one of: {', '.join(targets)}."}
    problems = {
        "condition": _condition_problem(trait),
        "threshold": _threshold_problem(trait),
        "target": _target_problem(trait, targets[trait.trigger]),
        "effect": _effect_problem(trait),
        "amount": _amount_problem(trait),
    }
    return {field: problem for field, problem in problems.items() if problem}


def _condition_problem(trait: Trait) -> str | None:
    if trait.trigger == "passed" and trait.condition not in ("always", *NEEDS_THRESHOLD):
        return "A critter that is passed over is in no area, so only its baskets or time can be tested."
    if trait.effect == "only" and trait.condition == "always":
        return "The effect 'only' needs a condition."
    return None


def _threshold_problem(trait: Trait) -> str | None:
    if trait.condition not in NEEDS_THRESHOLD:
        return f"The condition {trait.condition!r} takes no threshold." if trait.threshold else None
    lowest = 0 if trait.condition == "baskets_at_most" else 1
    if not lowest <= trait.threshold <= MAX_STAT:
        return f"The condition {trait.condition!r} needs a threshold from {lowest} to {MAX_STAT}."
    return None


def _target_problem(trait: Trait, allowed: tuple[Target, ...]) -> str | None:
    if trait.target not in allowed:
        return f"With the trigger {trait.trigger!r}, the target must be one of: {', '.join(allowed)}."
    is_gone = trait.trigger in ("left", "other_left") and trait.target == "subject"
    is_gone |= trait.trigger == "left" and trait.target == "self"
    if is_gone and trait.effect not in SUMMONS:
        return "A critter that has left can only be copied. Choose another target."
    return None


def _effect_problem(trait: Trait) -> str | None:
    allowed = _EFFECTS.get(trait.trigger, REACTION_EFFECTS)
    if trait.effect not in allowed:
        return f"With the trigger {trait.trigger!r}, the effect must be one of: {', '.join(allowed)}."
    return None


def _amount_problem(trait: Trait) -> str | None:
    if trait.effect not in NEEDS_AMOUNT:
        return f"The effect {trait.effect!r} takes no amount." if trait.amount else None
    if not 0 < abs(trait.amount) <= MAX_AMOUNT:
        return f"The effect {trait.effect!r} needs an amount from -{MAX_AMOUNT} to {MAX_AMOUNT}, but not 0."
    return None
