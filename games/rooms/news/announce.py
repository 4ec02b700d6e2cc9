"""How any thread tells this process's hub about a commit."""

from collections.abc import Callable, Sequence

from games.kernel.log import Event
from games.kernel.table import Table
from games.rooms import wire
from games.rooms.news.notices import Cheer, DetailsChanged, Notice, delivery

Listener = Callable[[Sequence[Notice]], object]

# A command has none. Running servers then find its changes at their next sweep.
_listeners: list[Listener] = []


def listen(listener: Listener) -> None:
    _listeners.append(listener)


def events(appended: Sequence[tuple[Event, Table]]) -> None:
    for listener in _listeners:
        listener([delivery(event, table) for event, table in appended])


def details_changed(room_ids: list[str], revoked: str | None) -> None:
    for listener in _listeners:
        listener([DetailsChanged(room_ids, revoked)])


def cheer(room_id: str, reaction: wire.Reaction) -> None:
    for listener in _listeners:
        listener([Cheer(room_id, reaction)])
