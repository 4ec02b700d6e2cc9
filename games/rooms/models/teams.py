"""A team: the people who play one game after another, with one link, one host and one chat."""

from django.db import models
from django.utils import timezone

from toadstool_games.rooms.models.codes import new_code
from toadstool_games.rooms.models.people import Player


class Team(models.Model):
    """Every room has one, except a gathering's table. Whoever plays alone is a team of one."""

    id = models.CharField(max_length=24, primary_key=True, default=new_code)
    invite = models.CharField(max_length=24, default=new_code)
    # Whoever hosts the current game, as its log says. Null while nobody is seated there.
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.id


class Member(models.Model):
    """A person's place in a team. It alone decides their rights in all of the team's rooms: a seat gives
    none without it. A member with no seat in the current game is on the bench. Bots are not members."""

    class Status(models.TextChoices):
        IN = "in"
        LEFT = "left"
        REMOVED = "removed"

    team = models.ForeignKey(Team, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="team_places", db_index=False)
    status = models.CharField(max_length=8, choices=Status, default=Status.IN)
    # When they first went by their present name here. Namesakes are numbered in this order.
    named_at = models.DateTimeField(default=timezone.now)
    # When they joined through an open table in the lobby. Null if they have used the invite.
    walked_in_at = models.DateTimeField(null=True)
    # When they last went to the bench, which decides whose turn it is to play.
    benched_at = models.DateTimeField(null=True)
    # The seat in the current game that they say is theirs, from another browser.
    claimed_seat = models.PositiveIntegerField(null=True)
    # When the team last had a newcomer or a new game. Null as long as they have been alone in it.
    met_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["team", "player"], name="one_place_per_team")]
        indexes = [models.Index(fields=["player", "met_at"], name="teams_in_order")]

    def __str__(self) -> str:
        return f"Member of {self.team_id}"

    @property
    def person_id(self) -> int:
        return self.player_id

    @property
    def name(self) -> str:
        return self.player.shown_name
