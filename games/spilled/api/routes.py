"""Spilled's own routes."""

from datetime import date

import msgspec
from django.utils import timezone
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from toadstool.rules import Invalid, Refusal
from toadstool.server import results, rooms
from toadstool.server.routes import RoomReply, Route
from toadstool_games.spilled import wire
from toadstool_games.spilled.api import record, resuming
from toadstool_games.spilled.content.catalog import Catalog
from toadstool_games.spilled.dealing import crowd, daily, dates, library, solving, tutorial
from toadstool_games.spilled.engine.display import faces
from toadstool_games.spilled.files.puzzle_file import MAX_PUZZLE_BYTES, parse_puzzle
from toadstool_games.spilled.puzzles.grading import grade
from toadstool_games.spilled.variants import variant_of

_AT = OpenApiParameter("at", {"type": "integer", "minimum": 0}, description="Just after this event.")
_DATE = OpenApiParameter("date", OpenApiTypes.DATE, description="Without it, today in UTC.")


class CardsView(Route):
    @extend_schema(summary="The published packs and their cards", responses=wire.Collection)
    def get(self, request: Request) -> Response:
        packs = [
            wire.PackView(pack.key, pack.name, pack.description, pack.dealable, faces(pack.cards))
            for pack in Catalog.load(drafts=False).packs
        ]
        return Response(wire.Collection(packs))


class PuzzlesView(Route):
    @extend_schema(summary="The published authored puzzles", responses=wire.Library)
    def get(self, request: Request) -> Response:
        puzzles = [
            wire.AuthoredView(row.pk, row.slug, row.title, difficulty, row.level)
            for row in library.on_show(dates.oldest_today())
            if (difficulty := row.grade.difficulty)
        ]
        return Response(wire.Library(puzzles, MAX_PUZZLE_BYTES))


class CheckView(Route):
    @extend_schema(
        summary="Read and grade a puzzle file",
        request={"application/octet-stream": OpenApiTypes.BINARY},
        responses=wire.CheckedPuzzle,
    )
    def post(self, request: Request) -> Response:
        self.throttle_analysis()
        deal = parse_puzzle(self.upload(MAX_PUZZLE_BYTES), Catalog.load(drafts=False).cards)
        lines, level = msgspec.structs.astuple(solving.grade(deal))
        return Response(
            wire.CheckedPuzzle(deal.puzzle, faces(deal.cards), lines > 0, lines, grade(lines), level)
        )


class DailyView(Route):
    @extend_schema(summary="A date's puzzle, and your game of it", parameters=[_DATE], responses=wire.Today)
    def get(self, request: Request) -> Response:
        day, games = _date_in(request), record.dailies_of(self.viewer())
        mine, over = record.daily_game(games, day), dates.is_over(day)
        if mine:
            mine.seated = rooms.is_seated(self.player(), mine.room)
        streak, graded = record.streak(games, dates.today() if over else day), daily.grade_of(day)
        return Response(wire.Today(day, timezone.now(), dates.end_of(day), mine, streak, *graded, over))

    @extend_schema(
        summary="Resume your game of a date's puzzle, or begin it",
        request=wire.DailyRequest,
        responses=RoomReply,
    )
    def post(self, request: Request) -> Response:
        player, wanted = self.player(), self.body(wire.DailyRequest)
        self.throttle_opening()
        room = resuming.daily_room(player, wanted.visibility, wanted.date, archive=wanted.archive)
        return self.room_reply(room)


class ArchiveView(Route):
    @extend_schema(summary="Every daily that you have played", responses=wire.Archive)
    def get(self, request: Request) -> Response:
        return Response(wire.Archive(dates.FIRST_DAY, record.days_played(record.dailies_of(self.viewer()))))


class CrowdView(Route):
    @extend_schema(
        summary="Everyone's first attempts at a daily that you have finished",
        parameters=[_DATE],
        responses=wire.Crowd,
    )
    def get(self, request: Request) -> Response:
        self.throttle_analysis()
        return Response(crowd.seen_by(self.viewer(), _date_in(request)))


class RecordView(Route):
    @extend_schema(
        summary="Your results by difficulty, and your daily streak", parameters=[_DATE], responses=wire.Record
    )
    def get(self, request: Request) -> Response:
        return Response(record.record_of(self.viewer(), _date_in(request)))


def _date_in(request: Request) -> date:
    try:
        day = msgspec.convert(request.query_params.get("date") or dates.today(), date)
    except msgspec.ValidationError:
        raise Invalid("bad_query", "`date` must be a date, such as 2026-12-31.") from None
    dates.require_playable(day)
    return day


class TutorialView(Route):
    @extend_schema(summary="A winning line for the tutorial", responses=wire.Lesson)
    def get(self, request: Request) -> Response:
        return Response(wire.Lesson(tutorial.LINE))


class PreviewsView(Route):
    @extend_schema(summary="What each legal move would do", parameters=[_AT], responses=wire.Previews)
    def get(self, request: Request, room_id: str) -> Response:
        table = self.table(room_id)
        outcomes = variant_of(table).outcomes(table, self.seat(self.room(room_id)))
        return Response(wire.Previews(table.state.turn, outcomes))


class MeterView(Route):
    @extend_schema(summary="How many winning lines are left", parameters=[_AT], responses=wire.Meter)
    def get(self, request: Request, room_id: str) -> Response:
        table = self.table(room_id)
        if self.room(room_id).restricted:  # as at a gathering, where other tables have the same deal
            raise Refusal("no_meter", "The meter is for spectators, and this game is private.")
        if not variant_of(table).has_meter(table):
            raise Refusal("no_meter", "The host has not offered a meter in this game.")
        self.throttle_analysis()
        if viewer := self.viewer():
            results.note_study(viewer, table)
        return Response(wire.Meter(solving.lines_each_morning(table.state)))


class PostMortemView(Route):
    @extend_schema(
        summary="Where a finished attempt was won or lost",
        parameters=[_AT],
        responses=wire.Review | wire.HandsReview,
    )
    def get(self, request: Request, room_id: str) -> Response:
        table = self.table(room_id)
        self.throttle_analysis()
        return Response(variant_of(table).post_mortem(table, self.viewer()))
