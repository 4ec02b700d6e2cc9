"""Players, and their sign-ins."""

from django.db import models
from django.utils import timezone

from games.kernel.shapes import MAX_NAME_LENGTH
from games.rooms.models.codes import new_code
from toadstool import names


class Player(models.Model):
    """A guest, until they take a username."""

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    username = models.CharField(max_length=30, unique=True, null=True, blank=True)
    password = models.CharField(max_length=128, blank=True)
    bot = models.BooleanField(default=False)  # the server plays its seats
    vote_seconds = models.PositiveSmallIntegerField(null=True, blank=True)  # only for a bot that is a crowd
    recovery_digest = models.CharField(max_length=64, blank=True, default="")
    # When a moderator's rulings end, in milliseconds since 1970.
    muted_until = models.BigIntegerField(default=0, db_index=True)
    banned_until = models.BigIntegerField(default=0, db_index=True)
    created = models.DateTimeField(auto_now_add=True)
    seen = models.DateField(default=timezone.localdate)  # when they last used a sign-in
    # Changes when their past results do, as by a login, a purge or a rebuild. Sums of them are then stale.
    past = models.CharField(max_length=24, default=new_code)

    class Meta:
        default_permissions = ["view"]
        permissions = [
            (f"{deed}_player", f"Can {deed} player") for deed in ("rename", "mute", "ban", "erase")
        ]

    def __str__(self) -> str:
        return self.shown_name

    @property
    def shown_name(self) -> str:
        """The first release stored names that cannot be shown as they are."""
        return names.tidy(self.name) or "Unnamed player"


class Credential(models.Model):
    """One sign-in: a program's bearer token or a browser's cookie. Only the token's hash is kept."""

    digest = models.CharField(max_length=64, primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="credentials")
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Sign-in of {self.player}"
