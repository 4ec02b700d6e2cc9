"""Entries are the truth about a gathering, and tallies are derived. The rest is people, plans and access.

Times are milliseconds since 1970.
"""

from typing import Any, NoReturn

from django.db import models

from games.gatherings.wire import MAX_TITLE_LENGTH
from games.kernel.shapes import MAX_NAME_LENGTH
from games.rooms.models import Player, new_code


class Gathering(models.Model):
    id = models.CharField(max_length=24, primary_key=True, default=new_code)
    title = models.CharField(max_length=MAX_TITLE_LENGTH)
    code = models.CharField(max_length=8, unique=True)
    code_expires = models.BigIntegerField()
    # What the host plans. Options may name a deal, so these are for the host alone.
    playlist = models.JSONField(default=list)
    break_seconds = models.PositiveIntegerField(null=True)
    next_at = models.BigIntegerField(null=True, db_index=True)  # when the playlist's next round starts
    seating = models.JSONField(default=list)
    last_plan = models.CharField(
        max_length=64, blank=True
    )  # the digest of what the latest round was asked as
    # Rises with every change, in the log or outside it.
    revision = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(auto_now_add=True, db_index=True)
    # Derived from the log.
    head = models.CharField(max_length=64)
    updated = models.BigIntegerField()
    in_play = models.BooleanField(default=False)

    class Meta:
        default_permissions = ["view", "change"]
        indexes = [models.Index(fields=["updated"], condition=models.Q(in_play=True), name="rounds_in_play")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return f"/gatherings/{self.id}"


class Entry(models.Model):
    """A line of a gathering's log, kept as the very text that is exported."""

    gathering = models.ForeignKey(Gathering, models.PROTECT, related_name="entries", db_index=False)
    seq = models.PositiveIntegerField()
    line = models.TextField()

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["gathering", "seq"], name="one_entry_per_seq")]

    def __str__(self) -> str:
        return f"{self.gathering_id} #{self.seq}"

    def save(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("Entries are appended by a ledger, and never changed.")


class Member(models.Model):
    """Who is behind a number. Erasing the player leaves the number, and so the log, as it was."""

    gathering = models.ForeignKey(Gathering, models.PROTECT, related_name="members", db_index=False)
    number = models.PositiveIntegerField()
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="memberships")
    # In place of the player's own name: generated in class mode, or else given by the host.
    alias = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    seen = models.BigIntegerField()  # when they last had a page open, to within a few seconds
    # What lets a second device in: the digest of a key, and until when.
    device_key = models.CharField(max_length=64, blank=True)
    device_key_expires = models.BigIntegerField(default=0)

    class Meta:
        default_permissions = []
        constraints = [
            models.UniqueConstraint(fields=["gathering", "number"], name="one_player_per_member"),
            models.UniqueConstraint(fields=["gathering", "player"], name="one_member_per_player"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return (self.alias or self.player.shown_name) if self.player else "Former player"


class Tally(models.Model):
    """The points of a round that has ended. Derived: `toadstool rebuild` makes it again from the logs."""

    gathering = models.ForeignKey(Gathering, models.CASCADE, related_name="tallies", db_index=False)
    round = models.PositiveIntegerField()
    points = models.JSONField()  # pairs of a member's number and their points

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["gathering", "round"], name="one_tally_per_round")]

    def __str__(self) -> str:
        return f"Round {self.round} of {self.gathering_id}"
