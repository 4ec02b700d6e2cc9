"""Entries are the truth about a gathering. The rest is people, plans and access.

Times are milliseconds since 1970.
"""

from typing import Any, NoReturn

from django.db import models

from toadstool import names
from toadstool.kernel.shapes import MAX_NAME_LENGTH
from toadstool_games.gatherings.wire import MAX_LABEL_LENGTH, MAX_TITLE_LENGTH
from toadstool_games.rooms.models import Player, new_code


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
    class_list = models.JSONField(default=list)  # the names from which pupils pick their labels
    newcomers_wait = models.BooleanField(default=True)  # for the host, if they arrive during a round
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
    # Set when a login leaves one player with two members here. This one is then given up, but its results
    # still count for that player.
    former_player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="former_memberships")
    # Their name in this gathering, whatever the player is called elsewhere or later. Blank once erased.
    alias = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    name_is_fixed = models.BooleanField(default=False)  # it was generated for a class, or given by the host
    label = models.CharField(max_length=MAX_LABEL_LENGTH, blank=True)  # only the host sees it
    seen = models.BigIntegerField()  # when they last had a page open, to within a few seconds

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
        return names.tidy(self.alias) or "Former player"


class Tally(models.Model):
    """The points of a round that ended under `toadstool-gathering/1`, whose logs do not record them.

    None is written any more, and none can be made again: the game's formula may have changed since."""

    gathering = models.ForeignKey(Gathering, models.CASCADE, related_name="tallies", db_index=False)
    round = models.PositiveIntegerField()
    points = models.JSONField()  # pairs of a member's number and their points

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["gathering", "round"], name="one_tally_per_round")]

    def __str__(self) -> str:
        return f"Round {self.round} of {self.gathering_id}"
