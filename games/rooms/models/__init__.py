"""The platform's tables."""

from toadstool_games.rooms.models.codes import new_code, new_secret
from toadstool_games.rooms.models.moderation import ListedWord, Reason, Report, ShippedGroup, StaffAction
from toadstool_games.rooms.models.people import Credential, Player
from toadstool_games.rooms.models.play import (
    Event,
    Listing,
    Message,
    Result,
    Room,
    Seat,
    Sight,
    SigningKey,
    Study,
)
from toadstool_games.rooms.models.polls import Ballot, Poll
from toadstool_games.rooms.models.teams import Member, Team
from toadstool_games.rooms.models.uptime import Uptime

__all__ = [
    "Ballot",
    "Credential",
    "Event",
    "ListedWord",
    "Listing",
    "Member",
    "Message",
    "Player",
    "Poll",
    "Reason",
    "Report",
    "Result",
    "Room",
    "Seat",
    "ShippedGroup",
    "Sight",
    "SigningKey",
    "StaffAction",
    "Study",
    "Team",
    "Uptime",
    "new_code",
    "new_secret",
]
