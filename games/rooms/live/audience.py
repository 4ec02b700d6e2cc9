"""Reactions and polls, sent on a timer, so that any crowd costs each socket only a few frames a second."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from toadstool_games.rooms import wire
from toadstool_games.rooms.bots import playing, polls, waking
from toadstool_games.rooms.live.feed import Feed
from toadstool_games.rooms.pubsub.notices import Cheer, encode
from toadstool_games.rooms.system import database

TICK_SECONDS = 0.3


class Audience:
    def __init__(self, feeds: Mapping[str, Feed]) -> None:
        self._feeds = feeds
        self._cheers: dict[str, Counter[wire.Reaction]] = defaultdict(Counter)

    def hear(self, cheer: Cheer) -> None:
        self._cheers[cheer.room][cheer.reaction] += 1

    async def show_reactions(self) -> None:
        while self._cheers:
            room_id, counts = self._cheers.popitem()
            if feed := self._feeds.get(room_id):
                feed.broadcast(encode(wire.ReactionsFrame(dict(counts))))

    async def show_polls(self) -> None:
        """Sends each room's poll. It is read from the database, which has the votes taken by every worker."""
        feeds = {room_id: feed for room_id, feed in self._feeds.items() if feed.has_crowd}
        if not feeds:
            return
        current, due = await database.in_thread(_look_at, list(feeds))
        for room_id in due:
            waking.wake(room_id)
        for room_id, feed in feeds.items():
            frame = encode(wire.PollFrame(current.get(room_id)))
            if frame != feed.poll:
                feed.poll = frame
                feed.broadcast(frame)


def _look_at(room_ids: list[str]) -> tuple[dict[str, wire.Poll], list[str]]:
    return polls.current(room_ids), playing.unseen_among(room_ids)
