"""Players, their sign-ins and their devices."""

from django.db import models
from django.utils import timezone

from toadstool import names
from toadstool.kernel.shapes import MAX_NAME_LENGTH
from toadstool_games.rooms.models.codes import new_code


class Player(models.Model):
    """A guest, until they take a username."""

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    # False while they still have a random name that they never confirmed
    named = models.BooleanField(default=True)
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
            (f"{action}_player", f"Can {action} player") for action in ("rename", "mute", "ban", "erase")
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


class DeviceGuest(models.Model):
    """A guest whom a browser remembers, so that several people can take turns at it."""

    device = models.CharField(max_length=64)  # the digest of the browser's device cookie
    player = models.ForeignKey(Player, models.CASCADE, related_name="devices")
    # Only the guest who is at the device now has a sign-in. Its token is made from the cookie and the salt.
    credential = models.OneToOneField(Credential, models.SET_NULL, null=True, related_name="+")
    salt = models.CharField(max_length=24, blank=True)
    used = models.DateTimeField(auto_now=True)

    class Meta:
        default_permissions = []
        constraints = [
            models.UniqueConstraint(fields=["device", "player"], name="one_row_per_device_guest"),
            models.UniqueConstraint(
                fields=["device"], condition=models.Q(credential__isnull=False), name="one_guest_at_a_device"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} on a device"


class DeviceLink(models.Model):
    """A guest's offer to sign one more device in as them."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True)  # of the link's key
    expires = models.BigIntegerField()  # in milliseconds since 1970

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"Device link of {self.player}"


class StoredReply(models.Model):
    """The reply to a request with an Idempotency-Key, kept for a while in case the request is repeated."""

    digest = models.CharField(max_length=64, primary_key=True)  # of the key and its sender
    sealed = models.TextField(blank=True)  # encrypted with the key; blank while the request is running
    expires = models.BigIntegerField(db_index=True)  # in milliseconds since 1970
    place = models.PositiveIntegerField(null=True)  # in a worker's waiting line, if the request is in one

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"Reply {self.digest[:8]}"
