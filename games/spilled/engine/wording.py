"""Rules text, generated from a trait so that a card can never say one thing and do another."""

from games.spilled.engine.traits import SUMMONS, Condition, Effect, Target, Trait, Trigger

TRIGGER_LABELS: dict[Trigger, str] = {
    "played": "When played",
    "entered": "On entering an area",
    "other_entered": "When another critter enters (critters only)",
    "gathered": "After gathering",
    "night": "Each night",
    "left": "On leaving",
    "other_left": "When another critter leaves (critters only)",
    "passed": "When passed over (critters only)",
    "gathering": "While gathering (a gathering rule)",
    "changing": "When a stat would change (a rewrite)",
}
CONDITION_LABELS: dict[Condition, str] = {
    "always": "Always",
    "alone": "If the target is alone",
    "in_company": "If the target has company",
    "area_full": "If the area is full",
    "baskets_at_least": "If the target's baskets are at least the threshold",
    "baskets_at_most": "If the target's baskets are at most the threshold",
    "time_at_least": "If the target's time is at least the threshold",
    "time_at_most": "If the target's time is at most the threshold",
}
TARGET_LABELS: dict[Target, str] = {
    "self": "This critter",
    "subject": "The critter that set it off",
    "others": "Every other critter here",
    "everyone": "Every critter here",
    "oldest": "The critter here longest",
    "newest": "The newest critter here",
}
EFFECT_LABELS: dict[Effect, str] = {
    "baskets": "Change baskets by the amount",
    "time": "Change time by the amount",
    "both": "Change baskets and time by the amount",
    "trade": "Add the amount to baskets and take it from time",
    "rest": "Do not age today",
    "move_left": "Move left tonight",
    "move_right": "Move right tonight",
    "copy": "Summon one copy",
    "fill": "Summon a copy for each free place",
    "only": "Gather only if the condition holds (gathering rule)",
    "extra": "Gather the amount more (gathering rule)",
    "double": "Double (gathering rule or rewrite)",
    "swap": "Swap baskets and time (rewrite)",
    "shield": "Ignore losses (rewrite)",
}

_CRITTER_OPENINGS: dict[Trigger, str] = {
    "played": "when played",
    "entered": "whenever it enters an area",
    "other_entered": "whenever another critter enters",
    "gathered": "after it gathers",
    "night": "each night",
    "left": "when it leaves",
    "other_left": "whenever another critter leaves",
    "passed": "whenever it is passed over",
}
_AREA_OPENINGS: dict[Trigger, str] = {
    "played": "when a critter is played here",
    "entered": "whenever a critter enters",
    "gathered": "after a critter gathers here",
    "night": "each night",
    "left": "whenever a critter leaves",
}
_MINUS = "\N{MINUS SIGN}"


def trait_text(trait: Trait, *, on_area: bool) -> str:
    """One sentence for a trait that `trait_problems` accepts."""
    opening = (_AREA_OPENINGS if on_area else _CRITTER_OPENINGS).get(trait.trigger)
    whom = _whom(trait, on_area=on_area)
    clause = _reaction(trait, whom) if opening else _standing_rule(trait, whom)
    sentence = f"{opening}, {clause}" if opening else clause
    if trait.condition != "always":
        sentence += f" {_joiner(trait)} {_condition(trait)}"
    return f"{sentence[0].upper()}{sentence[1:]}."


def _whom(trait: Trait, *, on_area: bool) -> str:
    if trait.target == "self":
        return "this critter" if trait.trigger in ("other_entered", "other_left") else "it"
    if trait.target == "subject":
        return "it" if on_area else "that critter"
    if trait.target == "others" and trait.trigger == "other_entered":
        return "each of this critter's neighbours"
    return {
        "others": "each other critter here",
        "everyone": "each critter here",
        "oldest": "the critter here longest",
        "newest": "the newest critter here",
    }[trait.target]


def _reaction(trait: Trait, whom: str) -> str:
    if trait.effect in SUMMONS:
        where = "enters" if trait.effect == "copy" else "enters each free place"
        return f"a fresh copy of {whom} {where}"
    if trait.effect == "rest":
        return f"{whom} does not age that day"
    if trait.effect in ("move_left", "move_right"):
        when = "" if trait.trigger == "night" else " that night"
        return f"{whom} moves{when} to the next open area on the {trait.effect.removeprefix('move_')}"
    baskets = f"{_signed(trait.amount)} {_baskets(trait.amount)}"
    time = f"{_signed(-trait.amount if trait.effect == 'trade' else trait.amount)} time"
    gains = {"baskets": baskets, "time": time}.get(trait.effect, f"{baskets} and {time}")
    return f"{whom} gets {gains}"


def _standing_rule(trait: Trait, whom: str) -> str:
    if trait.trigger == "gathering":
        more = f"{abs(trait.amount)} {'extra' if trait.amount > 0 else 'fewer'}"
        return f"{whom} gathers " + {"only": "only", "double": "double"}.get(trait.effect, more)
    if trait.effect == "swap":
        stats = "its baskets" if whom == "it" else f"the baskets of {whom}"
        return f"a change to {stats} changes its time instead, and the reverse"
    stats = "its baskets or time" if whom == "it" else f"the baskets or time of {whom}"
    return f"no effect can lower {stats}" if trait.effect == "shield" else f"effects on {stats} are doubled"


def _joiner(trait: Trait) -> str:
    return "while" if trait.trigger in ("gathering", "changing") else "if"


def _condition(trait: Trait) -> str:
    # After "a fresh copy of X", "it" would be read as the copy.
    it = "the original" if trait.effect in SUMMONS else "it"
    number = trait.threshold
    return {
        "alone": f"{it} is alone",
        "in_company": f"{it} has company",
        "area_full": "the area is full",
        "baskets_at_least": f"{it} has {number} or more baskets",
        "baskets_at_most": f"{it} has {number} or fewer baskets" if number else f"{it} has no baskets",
        "time_at_least": f"{it} has {number} or more time",
        "time_at_most": f"{it} has {number} or less time" if number > 1 else f"{it} is on its last day",
    }[trait.condition]


def _signed(number: int) -> str:
    return f"+{number}" if number > 0 else f"{_MINUS}{-number}"


def _baskets(number: int) -> str:
    return "basket" if abs(number) == 1 else "baskets"
