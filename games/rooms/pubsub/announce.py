"""How any thread tells this process's hub about a commit."""

from collections.abc import Callable, Sequence

from toadstool_games.rooms import wire
from toadstool_games.rooms.pubsub.notices import Cheer, Delivery, DetailsChanged, Notice

Listener = Callable[[Sequence[Notice]], object]

# A command has none. Running servers then find its changes at their next sweep.
_listeners: list[Listener] = []


def listen(listener: Listener) -> None:
    _listeners.append(listener)


def events(deliveries: Sequence[Delivery]) -> None:
    for listener in _listeners:
        listener(deliveries)


def details_changed(room_ids: list[str], revoked: str | None) -> None:
    for listener in _listeners:
        listener([DetailsChanged(room_ids, revoked)])


def cheer(room_id: str, reaction: wire.Reaction) -> None:
    for listener in _listeners:
        listener([Cheer(room_id, reaction)])
