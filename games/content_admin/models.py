from django.db import models


class LastEdit(models.Model):
    """The latest edit to one app's content. Edits take turns by locking this row."""

    app = models.CharField(max_length=100, primary_key=True)
    # A digest of each record as that edit left it, which shows up changes made from a shell or an upgrade.
    digests = models.JSONField(default=dict)
    # A digest of the form that was sent, and the redirect that answered it. A double click gets the same.
    form = models.CharField(max_length=64, blank=True)
    status = models.PositiveSmallIntegerField(default=302)
    location = models.TextField(blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Last edit to {self.app}"
