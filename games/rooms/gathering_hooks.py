"""The calls that rooms make to the gatherings app, which they may not import.

A room knows whether it belongs to a gathering (`Room.gathering`), and much of the platform checks that. What
it cannot know, such as who the gathering's members are, it asks through these hooks.
"""

from collections.abc import Collection

from toadstool_games.rooms.models import Player, Room


class GatheringHooks:
    """The defaults are for a server without the gatherings app, which installs its own at start-up."""

    def start(self) -> None:
        """Called once in a serving process, from its event loop."""

    def has_time_limits(self) -> bool:
        """Whether any round is being played against the clock, so that an outage must be noticed."""
        return False

    def watchers(self, room: Room, player_ids: Collection[int]) -> set[int]:
        """Those of these players who may read this table with no seat at it."""
        return set()

    def require_member(self, room: Room, player_id: int) -> None:
        """Refuses one who was removed from this table's gathering, but has a seat in its finished game."""

    def renamed_by_staff(self, player: Player) -> None:
        """A moderator has replaced the player's name. The caller must hold no room's lock yet."""

    def purging(self, room: Room) -> None:
        """This table is about to be deleted, in the caller's transaction, which holds no room's lock yet."""

    def withdraw(self, player: Player) -> None:
        """The player stops playing and hosting, as when they are banned."""

    def release(self, player: Player, successor: Player | None) -> None:
        """The player is about to be deleted, perhaps because they have logged in as `successor`."""


current = GatheringHooks()


def install(hooks: GatheringHooks) -> None:
    global current
    current = hooks
