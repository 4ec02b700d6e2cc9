"""What to tell someone whose server only this computer can reach."""

import os
import shlex
import sys
from pathlib import Path

from django.http import HttpRequest

from toadstool_games.rooms.system import addresses


def program() -> str:
    """`toadstool`, as this server was started."""
    path = sys.argv[0]
    return shlex.join([sys.executable, path] if Path(path).suffix == ".py" else [path])


def command_for_network() -> str:
    """The command that started this server, changed so that it lets the network in."""
    options = sys.argv[2:] if sys.argv[1:2] == ["serve"] else []
    kept = [
        word
        for before, word in zip(["", *options], options, strict=False)
        if "--host" not in (before, word.partition("=")[0])
    ]
    arguments = shlex.join([*kept, "--host", "0.0.0.0"])
    if os.environ.get("STARTED_BY_MAKE"):
        return f'make run ARGS="{arguments}"'
    return f"{program()} serve {arguments}"


def context(request: HttpRequest) -> dict[str, str]:
    """For the app's page: the address for its links, or the command that would give it one."""
    scope = getattr(request, "scope", {})
    origin = addresses.to_share("", scope)
    needs_restart = scope.get(addresses.LOCAL) and not origin and not addresses.is_open_to_network()
    return {"share_origin": origin, "share_command": command_for_network() if needs_restart else ""}
