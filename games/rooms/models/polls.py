"""The votes behind the moves of a seat that the crowd holds."""

from django.db import models

from toadstool_games.rooms.models.people import Player
from toadstool_games.rooms.models.play import Seat


class Poll(models.Model):
    """What the crowd in a seat is deciding. Only the outcome enters the log."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="poll")
    seq = models.PositiveIntegerField(default=0)  # the event that the options follow from
    round = models.PositiveIntegerField(default=0)  # the event after which this vote opened
    options = models.TextField(default="{}")
    closes_at = models.BigIntegerField(null=True, db_index=True)  # in ms since 1970, once somebody has voted

    def __str__(self) -> str:
        return f"Poll {self.round} of {self.seat}"


class Ballot(models.Model):
    """A spectator's vote, kept only until it has been counted."""

    poll = models.ForeignKey(Poll, models.CASCADE, related_name="ballots", db_index=False)
    voter = models.ForeignKey(Player, models.CASCADE, related_name="ballots")
    option = models.CharField(max_length=12)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["poll", "voter"], name="one_vote_each")]

    def __str__(self) -> str:
        return f"Vote for {self.option}"
