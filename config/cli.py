"""The `toadstool` command."""

import sys

EVERYDAY_COMMANDS = (
    "serve",
    "doctor",
    "createsuperuser",
    "verify",
    "recheck",
    "backup",
    "restore",
    "rebuild",
    "prune",
    "startgame",
    "golden",
    "dev",
)


def main() -> None:
    if sys.argv[1:2] == ["simulate"]:
        from toadstool_config.simulate import start

        sys.exit(start.simulate())

    # Solver processes import this module again, and should not pay for Django.
    from importlib.metadata import version

    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    from toadstool_config import environment

    if sys.argv[1:2] == ["dev"]:
        # With no settings and no games, since a game that does not import must still get its page.
        from toadstool_config.management.commands.dev import Command

        Command().run_from_argv(sys.argv)
        return
    try:
        environment.check()
        match sys.argv[1:]:
            case [] | ["-h" | "--help"]:
                print(_overview())
            case ["--version" | "version"]:
                print(version("toadstool-server"))
            case ["verify" | "doctor" | "startgame" | "golden", *_]:  # these need no data directory
                execute_from_command_line(sys.argv)
            case _:
                environment.make_data_dir()
                execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(f"toadstool: {error}")


def _overview() -> str:
    """Django's own list would bury these among thirty more."""
    import django
    from django.core.management import get_commands, load_command_class

    from toadstool_config.simulate.command import HELP
    from toadstool_games.rooms import registry

    django.setup()
    names = dict.fromkeys(
        [*EVERYDAY_COMMANDS, *(name for game in registry.games() for name in game.commands)]
    )
    lines = [f"  {name:17}{load_command_class(get_commands()[name], name).help}" for name in names]
    lines.insert(len(EVERYDAY_COMMANDS), f"  {'simulate':17}{HELP}")
    more = "`toadstool COMMAND --help` gives a command's options, and `toadstool help` lists Django's too."
    return "\n".join(["usage: toadstool COMMAND [options]", "", *lines, "", more])
