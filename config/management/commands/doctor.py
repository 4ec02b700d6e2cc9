from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from toadstool_config.doctor import checks
from toadstool_config.doctor.site import Site

MAX_LINE = 1000


class Command(BaseCommand):
    help = "Check a running site from outside, and say how to mend what is wrong."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("url", metavar="URL", help="such as https://games.example.com")

    def handle(self, *args: Any, url: str, **options: Any) -> None:
        try:
            site = Site(url)
        except ValueError:
            raise CommandError(
                "Give the site's address, such as https://games.example.com.", returncode=2
            ) from None
        failed = []
        for title, finding in checks.examine(site):
            self._say(f"{finding.level:6}{title:16}{finding.text}")
            if finding.remedy:
                self._say(f"{'':22}{finding.remedy}")
            if finding.level == "FAIL":
                failed.append(title)
        if failed:
            raise CommandError(f"To be mended: {', '.join(failed)}.")

    def _say(self, line: str) -> None:
        """Part of it may come from the site, which must not be able to drive the terminal."""
        self.stdout.write("".join(letter if letter.isprintable() else "?" for letter in line[:MAX_LINE]))
        self.stdout.flush()
