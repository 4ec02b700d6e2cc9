"""The gatherings app's answers to the hooks that rooms call."""

from collections.abc import Collection

from toadstool_games.gatherings import store
from toadstool_games.gatherings.live import audience
from toadstool_games.gatherings.models import Gathering
from toadstool_games.gatherings.reading import access
from toadstool_games.gatherings.writing import members, naming, rounds
from toadstool_games.rooms.gathering_hooks import GatheringHooks
from toadstool_games.rooms.models import Player, Room
from toadstool_games.rooms.system import clock


class RoomHooks(GatheringHooks):
    def start(self) -> None:
        audience.start()

    def has_time_limits(self) -> bool:
        return rounds.timed(clock.now()).exists()

    def watchers(self, room: Room, player_ids: Collection[int]) -> set[int]:
        return access.watchers(room, player_ids)

    def require_member(self, room: Room, player_id: int) -> None:
        access.number_of(store.roll_of(Gathering.objects.get(id=room.gathering)), player_id)

    def renamed_by_staff(self, player: Player) -> None:
        naming.follow_staff_rename(player)

    def purging(self, room: Room) -> None:
        rounds.forget_table(str(room.gathering), room.id)

    def withdraw(self, player: Player) -> None:
        members.withdraw(player)

    def release(self, player: Player, successor: Player | None) -> None:
        members.release(player, successor)
