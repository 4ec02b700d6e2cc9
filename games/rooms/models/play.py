"""Events are the truth about games. Listings, results and sights are derived from them.
The rest is about people and access."""

from typing import Any, NoReturn

from django.db import models

from toadstool.kernel.shapes import MAX_NAME_LENGTH
from toadstool_games.rooms.models.codes import new_code, new_secret
from toadstool_games.rooms.models.people import Player
from toadstool_games.rooms.models.teams import Team


class Room(models.Model):
    """One game, from its opening to its end. Its state is in its log, and not in this row."""

    class Visibility(models.TextChoices):
        PUBLIC = "public"
        UNLISTED = "unlisted"
        PRIVATE = "private"

    STOPPED = 0  # for `ends_at`: long past, by any worker's clock

    id = models.CharField(max_length=24, primary_key=True, default=new_code)
    game = models.CharField(max_length=40)
    visibility = models.CharField(max_length=8, choices=Visibility)
    hidden = models.BooleanField(default=False, help_text="Only its players and staff can see a hidden room.")
    listed_from = models.DateTimeField(null=True, blank=True)
    team = models.ForeignKey(Team, models.PROTECT, null=True, related_name="rooms", db_index=False)
    number = models.PositiveIntegerField(default=1)  # 1 for a team's first game, 2 for its second, and so on
    past = models.BooleanField(default=False)  # the team has gone on, so this is only a record
    open = models.BooleanField(default=False)  # the host lets strangers take a free place
    secret = models.CharField(max_length=64, default=new_secret)
    # These three are for a table of a gathering, which decides who sits here and who may watch.
    gathering = models.CharField(max_length=24, null=True, blank=True, db_index=True)  # noqa: DJ001 (its id)
    ends_at = models.BigIntegerField(null=True, blank=True)  # no move from then on, in ms since 1970
    quiet = models.BooleanField(default=False)  # nobody may type anything for the others to read
    # Rises when something outside the log changes (names, chat, access), so a lost message can be noticed.
    revision = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        permissions = [("purge_room", "Can purge room")]
        indexes = [models.Index(fields=["game", "created"], name="rooms_by_game")]
        constraints = [models.UniqueConstraint(fields=["team", "number"], name="one_game_after_another")]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return f"/rooms/{self.id}"

    @staticmethod
    def not_stopped(now: int, via: str = "") -> models.Q:
        """Matches rooms that their gathering has not stopped, which their own logs do not record. `via` is
        the path from another model to the room, such as "room__"."""
        return models.Q(**{f"{via}ends_at": None}) | models.Q(**{f"{via}ends_at__gt": now})

    @property
    def restricted(self) -> bool:
        return self.hidden or self.visibility == self.Visibility.PRIVATE

    @property
    def visibility_now(self) -> str:
        """A hidden room is private, whatever its host chose."""
        return self.Visibility.PRIVATE.value if self.hidden else self.visibility

    @property
    def takes_strangers(self) -> bool:
        return self.open and not self.restricted and not self.past


class Event(models.Model):
    """A line of a log, kept as the very text that is exported. The other columns only index it."""

    room = models.ForeignKey(Room, models.PROTECT, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    seat = models.PositiveIntegerField()
    action_id = models.CharField(max_length=64, null=True)  # noqa: DJ001 (nulls never collide)
    type = models.CharField(max_length=40)
    hash = models.CharField(max_length=64)
    line = models.TextField()

    class Meta:
        default_permissions = ["view"]
        constraints = [
            models.UniqueConstraint(fields=["room", "seq"], name="one_event_per_seq"),
            models.UniqueConstraint(fields=["room", "seat", "action_id"], name="one_event_per_action_id"),
        ]

    def __str__(self) -> str:
        return f"{self.room_id} #{self.seq}"

    def save(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("Events are appended by submit(), and never changed.")


class Seat(models.Model):
    """Who is behind a seat number. Erasing the player leaves the seat, and so the log, as it was."""

    room = models.ForeignKey(Room, models.PROTECT, related_name="seats", db_index=False)
    number = models.PositiveIntegerField()
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="seats", db_index=False)
    # The name to show instead of the player's own: a gathering's, or the one with which they left the team.
    alias = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    present = models.BooleanField(default=True)  # derived from the log
    playing = models.BooleanField(default=True)  # derived too: the room's game is in play
    # Set when a login leaves one player with two seats in a room. This seat is then given up, but its results
    # still count for that player.
    former_player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="former_seats")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "number"], name="one_player_per_seat"),
            models.UniqueConstraint(fields=["room", "player"], name="one_seat_per_player"),
        ]
        indexes = [models.Index(fields=["player", "playing"], name="seats_in_play")]

    def __str__(self) -> str:
        return f"Seat {self.number}"

    @classmethod
    def ever_held_by(cls, player: Player) -> "models.QuerySet[Seat]":
        return cls.objects.filter(models.Q(player=player) | models.Q(former_player=player))

    @property
    def person_id(self) -> int | None:
        return self.player_id or self.former_player_id

    @property
    def person(self) -> Player | None:
        return self.player or self.former_player

    @property
    def is_crowd(self) -> bool:
        return self.player is not None and self.player.vote_seconds is not None

    @property
    def is_bot(self) -> bool:
        return self.player is not None and self.player.bot

    @property
    def name(self) -> str:
        return (self.alias or self.person.shown_name) if self.person else "Former player"


class Listing(models.Model):
    """A room as the lobby and history show it. Derived: `toadstool rebuild` makes it again from the log."""

    NOTHING_SEEN = -1

    room = models.OneToOneField(Room, models.CASCADE, primary_key=True, related_name="listing")
    game = models.CharField(max_length=40)
    rules = models.TextField(default="")  # the version that event 0 names, which tells its variant
    seq = models.PositiveIntegerField()
    head = models.CharField(max_length=64)
    status = models.CharField(max_length=20)
    playing = models.BooleanField()
    summary = models.TextField()
    # Both in milliseconds since 1970. A room that is never listed has no listed_from.
    updated = models.BigIntegerField()
    listed_from = models.BigIntegerField(null=True)
    parent = models.CharField(max_length=24, null=True)  # noqa: DJ001 (the room that it is a fork of)
    # Which edition of the projections derived this room's rows. Start-up derives older ones again.
    edition = models.PositiveSmallIntegerField(default=0, db_index=True)
    # A digest of the state at `head`, by which a later replay notices an edited rule that no fact shows.
    fingerprint = models.CharField(max_length=32, null=True)  # noqa: DJ001 (none from earlier releases)
    # The last event that the room's bots have considered. Null if it has had none.
    bots_seen = models.IntegerField(null=True)
    # When the server is next to act here because time is up, in milliseconds since 1970.
    due = models.BigIntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["updated"], condition=models.Q(bots_seen__lt=models.F("seq")), name="bots_due"
            ),
            models.Index(
                fields=["rules", "playing", "updated", "room"],
                condition=models.Q(listed_from__isnull=False),
                name="lobby_order",
            ),
            models.Index(fields=["parent"], condition=models.Q(parent__isnull=False), name="forks"),
            models.Index(fields=["due"], condition=models.Q(due__isnull=False), name="timers"),
        ]

    def __str__(self) -> str:
        return f"Listing of {self.room_id}"


class Result(models.Model):
    """How an attempt ended for one who was seated then, with the room as it stood. Derived."""

    LEFT = "left"  # the status of one who went before the end

    room = models.ForeignKey(Room, models.CASCADE, related_name="results", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="results")
    person = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="results", db_index=False)
    seq = models.PositiveIntegerField()
    head = models.CharField(max_length=64)
    status = models.CharField(max_length=20)  # the seat's own: "won" or "lost" where the room's is "finished"
    rank = models.PositiveSmallIntegerField(default=1)
    points = models.BigIntegerField(default=0)
    team = models.IntegerField(null=True)
    summary = models.TextField()
    helped = models.BooleanField()
    at = models.BigIntegerField()  # in milliseconds since 1970
    updated = models.BigIntegerField(default=0)  # as `at`, or later while the room has events but no new game

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "seq", "seat"], name="one_result_per_ending")]
        indexes = [
            models.Index(fields=["person", "at"], name="results_in_order"),
            models.Index(fields=["person", "room"], name="results_by_room"),
            models.Index(fields=["person", "updated", "room"], name="history_order"),
        ]

    def __str__(self) -> str:
        return f"Result of {self.room_id} #{self.seq}"


class Sight(models.Model):
    """A seat's first look at its room's deal, in a game whose deals can come round again. Derived."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="sight")
    person = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="sights", db_index=False)
    deal = models.CharField(max_length=64)
    forked = models.BooleanField()
    at = models.BigIntegerField()  # in milliseconds since 1970

    class Meta:
        indexes = [models.Index(fields=["person", "deal", "at", "seat"], name="sights_in_order")]

    def __str__(self) -> str:
        return f"Sight of {self.deal}"


class Study(models.Model):
    """A player was shown how a deal is won, as by a post-mortem. No log records that, so this is kept."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="studies", db_index=False)
    deal = models.CharField(max_length=64)
    at = models.BigIntegerField()  # the first time, in milliseconds since 1970

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "deal"], name="one_study_per_deal")]

    def __str__(self) -> str:
        return f"Study of {self.deal}"


class Message(models.Model):
    """A line of chat or a reaction. It is outside the log so that it can be erased."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="messages")  # the game that was on
    player = models.ForeignKey(Player, models.CASCADE, related_name="messages")
    text = models.CharField(max_length=300, blank=True)
    reaction = models.CharField(max_length=10, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = "chat message"

    def __str__(self) -> str:
        return self.text or self.reaction


class SigningKey(models.Model):
    """A key that receipts are, or were, signed with."""

    key = models.CharField(max_length=64, unique=True)  # the public half
    # The one that the server made for itself. Of a key that the operator gave, the private half is not kept.
    generated = models.BooleanField(default=False)
    seed = models.CharField(max_length=64, blank=True, default="")

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["generated"], condition=models.Q(generated=True), name="one_generated_key"
            )
        ]

    def __str__(self) -> str:
        return self.key
