"""The WebSocket door. It only tells; what members ask for goes over HTTP."""

from typing import Any

from django.urls import path

from toadstool.kernel.refusal import Invalid
from toadstool_games.gatherings import store
from toadstool_games.gatherings.live import audience
from toadstool_games.gatherings.reading.snapshot import Snapshot
from toadstool_games.rooms import errors
from toadstool_games.rooms.live.hub import hub
from toadstool_games.rooms.sockets import handshake
from toadstool_games.rooms.sockets.socket import Socket
from toadstool_games.rooms.system import addresses, clock, database
from toadstool_games.rooms.system.asgi_types import Scope, header
from toadstool_games.rooms.wire import HeartbeatFrame


class GatheringConsumer(Socket):
    player: int
    told = ""
    shown: Snapshot | None = None

    async def begin(self) -> None:
        gathering_id = self.scope["url_route"]["kwargs"]["gathering_id"]
        self.credential, self.player = await database.in_thread(_admit, self.scope, gathering_id)
        hub.quotas.identify(self)
        self.overview = handshake.query(self.scope).get("overview") == ["true"]
        self.origin = _origin(self.scope)
        audience.follow(self, gathering_id)
        self.tell(HeartbeatFrame(clock.now()))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.ending:
            self.refuse(None, Invalid("bad_frame", "This socket takes no frames. Moves go to a table's own."))
            self.end(400)


def _admit(scope: Scope, gathering_id: str) -> tuple[str, int]:
    credential = handshake.credential(scope)
    if credential is None:
        raise errors.not_signed_in()
    if not credential.player.memberships.filter(gathering_id=gathering_id).exists():
        raise store.no_gathering()
    return credential.digest, credential.player_id


def _origin(scope: Scope) -> str:
    """The gate has checked both headers."""
    scheme = "https" if scope.get("scheme") == "wss" else "http"
    return addresses.to_share(header(scope, b"origin") or f"{scheme}://{header(scope, b'host')}", scope)


routes: list[Any] = [
    path("ws/v1/gatherings/<str:gathering_id>", GatheringConsumer.as_asgi()),  # type: ignore[arg-type]
]
