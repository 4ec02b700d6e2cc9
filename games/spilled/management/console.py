"""What the commands share: results on standard output, and everything else on standard error."""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from django.core.management import BaseCommand, CommandError

from toadstool.rules import Refusal

T = TypeVar("T")

PROGRESS_SECONDS = 2


class PuzzleCommand(BaseCommand):
    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal.detail) from None
        except KeyboardInterrupt:
            raise CommandError("Interrupted.", returncode=130) from None
        except BrokenPipeError:
            # The reader, such as `head`, has had enough. Python would complain again on its last flush.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return None

    def result(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()

    def with_progress(self, items: Sequence[T], verb: str) -> Iterator[T]:
        """A short run says nothing."""
        reported = time.monotonic()
        for done, item in enumerate(items):
            if time.monotonic() - reported >= PROGRESS_SECONDS:
                self.stderr.write(f"{verb} {done:,} of {len(items):,}", style_func=str)
                reported = time.monotonic()
            yield item
