"""A few real games, copied row by row into as many as are wanted, and what a page then costs the database."""

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from tests.spilled.support import CLASSIC_WIN, play, play_first_moves
from tests.support.bot import Bot, ok
from toadstool_games.gatherings.models import Entry, Gathering, Member
from toadstool_games.rooms.models import (
    Event,
    Listing,
    Message,
    Player,
    Report,
    Result,
    Room,
    Seat,
    Sight,
    StaffAction,
    Team,
)
from toadstool_games.rooms.models import Member as TeamMember
from toadstool_games.spilled.dealing import crowd, dates
from toadstool_games.spilled.models import AuthoredPuzzle, Challenge, DailyFinish

GAMES = 10  # in each copy
ORIGINALS = 1000  # their ids are all lower

PLAYERS_PAGES = [
    "spilled/record",
    "spilled/daily",
    "spilled/daily/archive",
    "spilled/daily/crowd",
    "spilled/lessons",
    "spilled/run",
    "spilled/challenges",
    "festival/record",
    "festival/levels",
    "me/rooms?brief=true",
    "me/rooms?brief=true&status=playing",
    "spilled/rooms/{room}/challenges",
    "rooms/{room}",
    "rooms/{room}/standing",
]
LOBBY = [
    *(f"rooms?brief=true{query}" for query in ("", "&game=festival&status=ended", "&cursor=500-0")),
    *(f"rooms?brief=true&live=true{query}" for query in ("", "&game=spilled")),
    "featured",
]
ADMIN_LISTS = [
    *(f"rooms/{model}/" for model in ("room", "event", "player", "message", "report", "staffaction")),
    *(f"rooms/{model}/?q={{room}}" for model in ("room", "event", "message")),
    "rooms/room/?game=festival",
    "rooms/room/?listing__status=won",
    "rooms/player/?standing=muted",
    "rooms/report/?state=closed",
    "gatherings/gathering/",
]


class World:
    """Ann has played a daily, a lesson, an endgame, four other puzzles and two festivals, and left a game
    unfinished. She has chatted, shared a deal, hosted a gathering and been reported."""

    def __init__(self, staff):
        AuthoredPuzzle.objects.update(daily_on=dates.today())
        self.staff, self.ann, self.copies = staff, Bot("Ann"), 0
        ann = self.ann
        self.room = ann.create("spilled", {"daily": True})
        play(ann, self.room, CLASSIC_WIN)
        ok(ann.post(f"spilled/rooms/{self.room['id']}/challenges"))
        ok(ann.post(f"rooms/{self.room['id']}/chat", {"text": "Hello"}))
        for about in ({}, {"seat": 0}):
            Bot().post(f"rooms/{self.room['id']}/reports", {"reason": "spam", **about}).raise_for_status()
        staff.post(f"/admin/rooms/report/{Report.objects.first().id}/dismiss/")
        for start in (f"lessons/{ok(ann.get('spilled/lessons'))['next_lesson']}", "run"):
            play_first_moves(ann, ok(ann.post(f"spilled/{start}")))
        for critter in ("frog", "mouse", "goose", "rhino"):
            play_first_moves(ann, ann.create("spilled", {"puzzle": {"critters": [critter] * 8}}))
        for _ in range(2):
            ann.play(ann.create("festival"), {"type": "close"})
        ann.create("spilled", {"puzzle": {"critters": ["frog"] * 8}})
        ok(ann.post("gatherings", {}))
        crowd.recount()

    def add(self, games, *, anns=False):
        """Each copy is a day older than the last. It is Ann's, with other deals and that day's daily, or else
        a new player's, with the same. The text of its events is left out."""
        if not games:
            return
        first, self.copies = self.copies + 1, self.copies + games // GAMES
        with transaction.atomic(), connection.cursor() as cursor:
            for model in _ANNS if anns else (Player, *_ANNS, Gathering, Entry, Member):
                cursor.execute(_copying(model, first, self.copies, anns))
            cursor.execute(f"UPDATE rooms_player SET past = '{self.copies}' WHERE id < {ORIGINALS}")
            if connection.vendor == "postgresql":
                cursor.execute("ANALYZE")

    def get(self, page):
        path = page.format(room=self.room["id"])
        reply = self.staff.get(f"/admin/{path}") if page in ADMIN_LISTS else self.ann.get(path)
        assert reply.status_code == 200, (path, reply.text)

    def cost(self, page):
        """The number of queries, and their work."""
        with CaptureQueriesContext(connection) as captured:
            self.get(page)
        queries = [query["sql"] for query in captured if query["sql"].startswith("SELECT")]
        return len(queries), sum(map(work_of, queries))


def work_of(sql):
    """Steps of SQLite's virtual machine, or pages that PostgreSQL touched."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(f"EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) {sql}")
            plan = cursor.fetchone()[0][0]["Plan"]
            return plan["Shared Hit Blocks"] + plan["Shared Read Blocks"]
        steps = []
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)
        cursor.execute(sql).fetchall()
        connection.connection.set_progress_handler(None, 1)
        return len(steps)


_ANNS = (
    Team,
    TeamMember,
    Room,
    Listing,
    Seat,
    Event,
    Result,
    Sight,
    Message,
    Report,
    StaffAction,
    DailyFinish,
    Challenge,
)


def _copying(model, first, last, anns):
    key, fields = model._meta.pk, model._meta.concrete_fields
    # A copy's code is shorter than a real one.
    original = f"length({key.column}) = 24" if _is_code(key) else f"{key.column} < {ORIGINALS}"
    return f"""
        WITH RECURSIVE copies (n) AS (SELECT {first} UNION ALL SELECT n + 1 FROM copies WHERE n < {last})
        INSERT INTO {model._meta.db_table} ({", ".join(f'"{field.column}"' for field in fields)})
        SELECT {", ".join(_copy_of(field, anns) for field in fields)}
        FROM (SELECT * FROM {model._meta.db_table} WHERE {original}) originals, copies"""


def _copy_of(field, anns):
    column, sqlite = f'"{field.column}"', connection.vendor == "sqlite"
    if anns and field.related_model is Player:
        return column
    if field.name == "code" or (_is_code(field) and (field.primary_key or field.is_relation)):
        return f"n || substr({column}, 9)"
    if field.primary_key or field.is_relation:
        return f"{column} + n * {ORIGINALS}"
    if field.name in ("at", "updated") and field.model is not StaffAction:
        return f"{column} - CAST(n AS bigint) * 86400000"
    if field.name == "created":
        return f"datetime({column}, -n || ' days')" if sqlite else f"{column} - n * interval '1 day'"
    if field.model is Event and field.name == "line":
        return "''"
    day = f"date('{dates.today()}', -n || ' days')" if sqlite else f"(DATE '{dates.today()}' - n)"
    hers = {
        "deal": "n || substr(deal, 9)",
        "date": day,
        "summary": f"replace(summary, '{dates.today()}', CAST({day} AS text))",
    }
    return hers.get(field.name, column) if anns else column


def _is_code(field):
    return (field.target_field if field.is_relation else field).max_length == 24
