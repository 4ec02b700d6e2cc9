"""What the rooms ask of gatherings."""

from collections.abc import Collection

from games.gatherings.live import audience
from games.gatherings.reading import access
from games.gatherings.writing import members, rounds
from games.rooms.models import Player, Room
from games.rooms.stewards import Steward


class GatheringSteward(Steward):
    def start(self) -> None:
        audience.start()

    def watchers(self, room: Room, player_ids: Collection[int]) -> set[int]:
        return access.watchers(room, player_ids)

    def purging(self, room: Room) -> None:
        rounds.forget_table(str(room.gathering), room.id)

    def release(self, player: Player, successor: Player | None) -> None:
        members.release(player, successor)
