"""The `toadstool` command."""

import os
import sys


def main() -> None:
    # Solver processes import this module again, and should not pay for Django.
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    from config import environment

    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    try:
        environment.check()
        # An auditor's machine needs no data directory.
        if sys.argv[1:2] != ["verify"]:
            environment.make_data_dir()
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(f"toadstool: {error}")
