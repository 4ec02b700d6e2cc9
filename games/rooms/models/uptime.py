"""The record by which the server notices that it has been down."""

from django.db import models


class Uptime(models.Model):
    """One row, which all workers share. Times are in milliseconds since 1970."""

    seen = models.BigIntegerField(null=True)  # when a worker last ran the timers. Null while there are none.
    # The latest outage.
    down_from = models.BigIntegerField(default=0)
    down_until = models.BigIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Seen at {self.seen}"
