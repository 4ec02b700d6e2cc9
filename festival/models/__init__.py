"""Content that staff edit. A festival copies what it needs into event 0, so an edit never reaches one."""

from toadstool_festival.models.feast import (
    BUILT_IN_LEVELS,
    FeastGuest,
    FeastLevel,
    FeastSpot,
    FeastTable,
    FeastWave,
)
from toadstool_festival.models.fields import PICTURES, Taste, validate_key, validate_name
from toadstool_festival.models.sandbox import (
    BUILT_IN_PRESETS,
    FEAST_KEY,
    FOOD_RANGE,
    ODDS_RANGE,
    Preset,
    PresetGuest,
    RandomName,
    Satisfaction,
    Species,
)

__all__ = [
    "BUILT_IN_LEVELS",
    "BUILT_IN_PRESETS",
    "FEAST_KEY",
    "FOOD_RANGE",
    "ODDS_RANGE",
    "PICTURES",
    "FeastGuest",
    "FeastLevel",
    "FeastSpot",
    "FeastTable",
    "FeastWave",
    "Preset",
    "PresetGuest",
    "RandomName",
    "Satisfaction",
    "Species",
    "Taste",
    "validate_key",
    "validate_name",
]
