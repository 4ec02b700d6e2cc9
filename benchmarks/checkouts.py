"""Lets a benchmark serve another checkout, such as an earlier release, to compare with."""

from pathlib import Path

HELP = "serve this checkout instead, with the Python in its .venv"


def command(checkout: Path | None) -> list[str] | None:
    """For a Server. None serves this checkout."""
    if checkout is None:
        return None
    return [str(checkout.resolve() / ".venv/bin/python"), str(checkout.resolve() / "manage.py")]
