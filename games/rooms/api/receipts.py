"""Receipts going out and coming in, and the keys that sign them."""

from drf_spectacular.utils import OpenApiParameter, extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from toadstool.kernel import receipts
from toadstool.kernel.receipt_file import MAX_RECEIPT_BYTES, receipt_in
from toadstool.kernel.receipts import Finding, Receipt
from toadstool_games.rooms.api.base import ApiView
from toadstool_games.rooms.logs import signing

_UP_TO = OpenApiParameter("up_to", int, description="Sign this event instead, if the log has got that far.")


class PublicKey(Struct):
    key: receipts.Key
    current: bool  # it signs new receipts


class PublicKeys(Struct):
    results: list[PublicKey]


class Keys(ApiView):
    authentication_classes = ()

    @extend_schema(operation_id="keys_list", responses=PublicKeys)
    def get(self, request: Request) -> Response:
        """Every key that this server has signed receipts with. The one in use is first."""
        current, *former = signing.public_keys()
        return Response(PublicKeys([PublicKey(current, True), *(PublicKey(key, False) for key in former)]))


class RoomReceipt(ApiView):
    @extend_schema(parameters=[_UP_TO], responses=Receipt)
    def get(self, request: Request, room_id: str) -> Response:
        """The room's head, signed. Keep it: it shows if the log is ever rewritten or cut short."""
        room = self.room(room_id)
        self.throttle("receipt")
        return Response(signing.receipt_for(room.id, self.number("up_to")))


class Receipts(ApiView):
    authentication_classes = ()

    @extend_schema(request={"application/octet-stream": bytes}, responses=Finding)
    def post(self, request: Request) -> Response:
        """Read a receipt file from any server, and check its signature. Nothing is stored."""
        self.throttle("receipt")
        return Response(receipts.check(receipt_in(self.upload(MAX_RECEIPT_BYTES))))
