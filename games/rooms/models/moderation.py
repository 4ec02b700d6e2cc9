"""What keeps a server fit for strangers: reports, the operator's words, and the record of what staff did."""

from typing import Any, NoReturn

from django.core.validators import RegexValidator
from django.db import models

from toadstool_games.rooms.models.people import Player
from toadstool_games.rooms.models.play import Message, Room


class Reason(models.TextChoices):
    OFFENSIVE = "offensive", "Offensive"
    BULLYING = "bullying", "Bullying or threats"
    PERSONAL = "personal", "Personal details"
    SPAM = "spam", "Spam"
    OTHER = "other", "Something else"


class Report(models.Model):
    """It keeps what was said as it stood then. It goes with its room, and once closed, with its author."""

    class About(models.TextChoices):
        NAME = "name"
        MESSAGE = "message"
        ROOM = "room"
        TITLE = "title"

    about = models.CharField(max_length=10, choices=About)
    said = models.TextField(blank=True)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="reports")  # who said it
    room = models.ForeignKey(Room, models.CASCADE, null=True, related_name="reports")
    gathering = models.CharField(max_length=24, blank=True)
    message = models.ForeignKey(Message, models.SET_NULL, null=True, related_name="+")
    reason = models.CharField(max_length=10, choices=Reason)
    note = models.CharField(max_length=300, blank=True)
    reporter = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="reports_made")
    created = models.DateTimeField(auto_now_add=True)
    outcome = models.CharField(max_length=40, blank=True, db_index=True)  # empty while it waits

    class Meta:
        default_permissions = ["view"]
        permissions = [("dismiss_report", "Can dismiss report")]

    def __str__(self) -> str:
        return f"Report {self.id}"


class ListedWord(models.Model):
    """The operator's change to the word list that public lists pass names through."""

    class Rule(models.TextChoices):
        HIDE = "hide", "Hide names with this word"
        HIDE_ANYWHERE = "anywhere", "Hide names with these letters, even inside a word"
        ALLOW = "allow", "Allow this word"

    word = models.CharField(
        max_length=40,
        unique=True,
        validators=[RegexValidator(r"[^\W\d_]", "A word needs a letter.")],
        help_text="Capitals and accents make no difference.",
    )
    rule = models.CharField(max_length=10, choices=Rule, default=Rule.HIDE)

    class Meta:
        verbose_name = "word"
        verbose_name_plural = "word list"

    def __str__(self) -> str:
        return self.word


class StaffAction(models.Model):
    """Append-only, like a log. So it points at nothing, and holds no player's name or words."""

    PURGE = "purge"  # the database lets a room's events go only once this action is recorded for it

    at = models.DateTimeField(auto_now_add=True)
    staff = models.CharField(max_length=150)
    deed = models.CharField(max_length=20)  # the action, such as "ban"
    kind = models.CharField(max_length=40)  # of the subject, as its model is called
    subject = models.CharField(max_length=40, db_index=True)  # its id
    detail = models.CharField(max_length=200, blank=True)

    class Meta:
        default_permissions = ["view"]
        indexes = [
            models.Index(fields=[by, "id"], name=f"record_by_{by}") for by in ("staff", "deed", "kind")
        ]

    def __str__(self) -> str:
        return f"{self.staff}: {self.deed} {self.kind} {self.subject}"

    def save(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("Staff actions are appended by record.add(), and never changed.")


class ShippedGroup(models.Model):
    """Which permissions a shipped group has been given. Each is given once, so an operator's edit lasts."""

    name = models.CharField(max_length=40, primary_key=True)
    group = models.OneToOneField("auth.Group", models.SET_NULL, null=True, related_name="+")
    given = models.TextField(blank=True)  # separated by spaces

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name
