"""What the pure half of a game is written with. Start at `GameRules`."""

from toadstool.kernel.bots import Outlook, Strategy, random_bot
from toadstool.kernel.chance import Dice
from toadstool.kernel.referee import Claim, Referee
from toadstool.kernel.refusal import Forbidden, Invalid, Refusal
from toadstool.kernel.results import SeatResult, ranked, ranked_teams, together
from toadstool.kernel.rules import (
    Action,
    Close,
    Context,
    Fact,
    GameRules,
    Proposal,
    Rules,
    SealedRules,
    Secrets,
    View,
    Viewer,
)
from toadstool.kernel.seats import MAX_PLAYERS, MAX_SEATED, Players, Seats
from toadstool.kernel.shapes import MAX_NAME_LENGTH, JsonObject, Natural, clean_text, read, to_json
from toadstool.kernel.turns import Turns

__all__ = [
    "MAX_NAME_LENGTH",
    "MAX_PLAYERS",
    "MAX_SEATED",
    "Action",
    "Claim",
    "Close",
    "Context",
    "Dice",
    "Fact",
    "Forbidden",
    "GameRules",
    "Invalid",
    "JsonObject",
    "Natural",
    "Outlook",
    "Players",
    "Proposal",
    "Referee",
    "Refusal",
    "Rules",
    "SealedRules",
    "SeatResult",
    "Seats",
    "Secrets",
    "Strategy",
    "Turns",
    "View",
    "Viewer",
    "clean_text",
    "random_bot",
    "ranked",
    "ranked_teams",
    "read",
    "to_json",
    "together",
]
