import sys

from django.core.management import BaseCommand


class Command(BaseCommand):
    """Replaces Django's, which has no WebSockets, timers or bots."""

    help = (
        "Toadstool does not use runserver. To work on a game, run `toadstool dev GAME`. "
        "To run the whole site, run `toadstool serve`."
    )

    def run_from_argv(self, argv: list[str]) -> None:
        sys.exit(self.help)
