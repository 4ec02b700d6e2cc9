"""What the pure half of a game is written with. Start at `Rules`."""

from toadstool.kernel.bots import Outlook, Proposal, Strategy
from toadstool.kernel.chance import Dice
from toadstool.kernel.referee import Claim, Referee
from toadstool.kernel.refusal import Forbidden, Invalid, Refusal
from toadstool.kernel.rules import Action, Close, Context, Fact, Rules, SealedRules, Secrets, View, Viewer
from toadstool.kernel.seats import MAX_SEATED, Seats
from toadstool.kernel.shapes import JsonObject, Natural, clean_text, read, to_json

__all__ = [
    "MAX_SEATED",
    "Action",
    "Claim",
    "Close",
    "Context",
    "Dice",
    "Fact",
    "Forbidden",
    "Invalid",
    "JsonObject",
    "Natural",
    "Outlook",
    "Proposal",
    "Referee",
    "Refusal",
    "Rules",
    "SealedRules",
    "Seats",
    "Secrets",
    "Strategy",
    "View",
    "Viewer",
    "clean_text",
    "read",
    "to_json",
]
