"""Rules text, generated from a trait so that a card can never say one thing and do another."""

from toadstool_games.spilled.engine.traits import (
    NEEDS_THRESHOLD,
    SUMMONS,
    Condition,
    Effect,
    Target,
    Trait,
    Trigger,
)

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
    whom, proviso = _whom(trait, on_area=on_area), _proviso(trait)
    if trait.target in ("others", "everyone") and trait.condition in NEEDS_THRESHOLD:
        if trait.effect == "only":
            critters = "Other critters" if trait.target == "others" else "Critters"
            return f"{critters} gather here only with {_stat_test(trait)}."
        whom, proviso = f"{whom} with {_stat_test(trait)}", ""
    clause = f"{opening}, {_reaction(trait, whom)}" if opening else _standing_rule(trait, whom)
    return f"{clause[0].upper()}{clause[1:]}{proviso}."


def _whom(trait: Trait, *, on_area: bool) -> str:
    if trait.target == "self":
        return "this critter" if trait.trigger in ("other_entered", "other_left") else "it"
    if trait.target == "subject":
        return "it" if on_area else "that critter"
    if trait.target == "others" and trait.trigger == "other_entered":
        return "each critter beside this one"  # "other" would be read as other than the newcomer
    return {
        "others": "each other critter here",
        "everyone": "each critter here",
        "oldest": "the critter here longest",
        "newest": "the newest critter here",
    }[trait.target]


def _reaction(trait: Trait, whom: str) -> str:
    if trait.effect in SUMMONS:
        return f"a fresh copy of {whom} enters" + (" each free place" if trait.effect == "fill" else "")
    if trait.effect == "rest":
        return f"{whom} does not age that day"
    if trait.effect in ("move_left", "move_right"):
        when = "" if trait.trigger == "night" else " at nightfall"
        return f"{whom} moves {trait.effect.removeprefix('move_')} to the next open area{when}"
    baskets = f"{_signed(trait.amount)} {'basket' if abs(trait.amount) == 1 else 'baskets'}"
    time = f"{_signed(-trait.amount if trait.effect == 'trade' else trait.amount)} time"
    gains = {"baskets": baskets, "time": time}.get(trait.effect, f"{baskets} and {time}")
    return f"{whom} gets {gains}"


def _standing_rule(trait: Trait, whom: str) -> str:
    if trait.trigger == "gathering":
        more = f"{abs(trait.amount)} {'extra' if trait.amount > 0 else 'fewer'}"
        gathers = "gathers" if whom == "it" else f"{whom} gathers"
        return f"{gathers} {more if trait.effect == 'extra' else trait.effect}"
    if trait.effect == "shield":
        return f"{whom} is safe from effects that lower baskets or time"
    if trait.effect == "double":
        return f"{whom} gains and loses twice as much from effects"
    baskets = "its baskets" if whom == "it" else f"the baskets of {whom}"
    return f"a change to {baskets} changes its time instead, and the reverse"


def _proviso(trait: Trait) -> str:
    if trait.condition == "always":
        return ""
    joiner = "while" if trait.trigger in ("gathering", "changing") else "if"
    # After "a fresh copy of X", "it" would be read as the copy.
    it = "the original" if trait.effect in SUMMONS else "it"
    match trait.condition:
        case "alone":
            return f" {joiner} {it} is alone"
        case "in_company":
            return f" {joiner} {it} has company"
        case "area_full":
            return f" {joiner} the area is full"
    return f" {joiner} {it} has {_stat_test(trait)}"


def _stat_test(trait: Trait) -> str:
    number = trait.threshold
    return {
        "baskets_at_least": f"{number} or more baskets",
        "baskets_at_most": f"{number} or fewer baskets" if number else "no baskets",
        "time_at_least": f"{number} or more time",
        "time_at_most": f"{number} or less time" if number > 1 else "only 1 time left",
    }[trait.condition]


def _signed(number: int) -> str:
    return f"+{number}" if number > 0 else f"{_MINUS}{-number}"
