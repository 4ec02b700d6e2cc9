from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from toadstool_games.rooms.system import startup


class Command(createsuperuser.Command):
    """Django's command, made to work before the first `serve`."""

    help = "Make an account for editing content at /admin/."
    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        startup.prepare()
        super().handle(*args, **options)
