"""Checking an archive from any server."""

import io

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from toadstool.kernel.audit import CANNOT_CHECK
from toadstool.kernel.refusal import Refusal, Unknown
from toadstool_games.gatherings import wire
from toadstool_games.gatherings.history import archive
from toadstool_games.gatherings.reading import scoring
from toadstool_games.rooms import registry
from toadstool_games.rooms.api.base import ApiView
from toadstool_games.rooms.logs import audits
from toadstool_games.rooms.system import limits, pool


class Audits(ApiView):
    authentication_classes = ()

    @extend_schema(request={"application/octet-stream": bytes}, responses=wire.ArchiveVerdict)
    def post(self, request: Request) -> Response:
        """Audit a gathering's archive, as `toadstool verify` would. Nothing is stored."""
        self.throttle("analysis")
        file, rules = io.BytesIO(self.upload(limits.MAX_UPLOAD_BYTES)), registry.rulebooks()
        try:
            found = pool.run(archive.audit, file, rules, registry.referees(), seconds=audits.TIME_LIMIT)
            roll, counted = found.roll, scoring.recount(found)
        except Unknown as refusal:
            raise Refusal("cannot_check", f"{CANNOT_CHECK} {refusal.detail}") from None
        verdict = wire.ArchiveVerdict(
            head=roll.head,
            rounds=len(roll.rounds),
            tables=found.tables,
            sealed=found.sealed,
            purged=roll.purged,
            solved=found.solved,
            trusted=found.trusted,
            standings=[
                wire.AuditedStanding(each.member, each.points, each.rank) for each in counted.standings
            ],
            unrecorded=counted.unrecorded,
            rescored=counted.rescored,
        )
        return Response(verdict)
