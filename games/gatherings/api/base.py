"""What every route of a gathering needs: the gathering as it stands, and the caller's number in it."""

from contextlib import suppress

from rest_framework.response import Response

from toadstool_games.gatherings.history.roll import Round
from toadstool_games.gatherings.reading import snapshot
from toadstool_games.gatherings.reading.snapshot import Snapshot
from toadstool_games.gatherings.writing import members, rounds
from toadstool_games.rooms.api.base import ApiView
from toadstool_games.rooms.errors import NotFound, Unavailable
from toadstool_games.rooms.system import database


class GatheringView(ApiView):
    def enter(self, gathering_id: str) -> tuple[Snapshot, int]:
        """Refuses all but members. One who asks is here, as much as one who holds a socket."""
        player = self.player()
        now = rounds.settled(gathering_id)
        member = now.number_of(player.id)
        if now.now - now.people[member].seen > snapshot.SEEN_EVERY:
            with suppress(Unavailable, *database.FAILURES):  # a full disk must not stop them reading
                members.note_seen(now.roll, [member])
                now = snapshot.load(gathering_id)
        return now, member

    def as_host(self, gathering_id: str) -> Snapshot:
        now, member = self.enter(gathering_id)
        now.roll.require_host(member)
        self.throttle("action")
        return now

    def describe(self, gathering_id: str, status: int = 200) -> Response:
        now, member = self.enter(gathering_id)
        return Response(now.whole(member, self.origin()), status)


def round_of(now: Snapshot, number: int) -> Round:
    if not 1 <= number <= len(now.roll.rounds):
        raise NotFound("no_round", f"There has been no round {number}.")
    return now.roll.rounds[number - 1]
