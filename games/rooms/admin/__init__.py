"""The moderators' pages."""

from toadstool_games.rooms.admin import player_pages, record_pages, report_pages, word_pages  # noqa: F401
from toadstool_games.rooms.admin.base import ReadOnly
from toadstool_games.rooms.admin.chat_pages import MessageAdmin
from toadstool_games.rooms.admin.room_pages import MAX_AUDITS, EventAdmin, RoomAdmin

__all__ = ["MAX_AUDITS", "EventAdmin", "MessageAdmin", "ReadOnly", "RoomAdmin"]
