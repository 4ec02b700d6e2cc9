"""Editing the Festival's content. Whatever is saved here can be played."""

from toadstool_festival.admin.feast import FeastGuestAdmin, FeastLevelAdmin, FeastSpotAdmin
from toadstool_festival.admin.sandbox import (
    GuestInline,
    GuestList,
    NeverEmptyAdmin,
    PresetAdmin,
    RandomNameAdmin,
    SpeciesAdmin,
)

__all__ = [
    "FeastGuestAdmin",
    "FeastLevelAdmin",
    "FeastSpotAdmin",
    "GuestInline",
    "GuestList",
    "NeverEmptyAdmin",
    "PresetAdmin",
    "RandomNameAdmin",
    "SpeciesAdmin",
]
