"""The first thing that `toadstool simulate` runs. It imports little, since it may have to start again."""

import os
import sys

from toadstool_config.simulate import CAN_FORK


def simulate() -> int:
    """Fixes Python's hash seed, or a set of strings would have another order in each process and each run,
    and so might a bot's moves. A forked worker keeps this process's seed, which only a restart can change."""
    if os.environ.get("PYTHONHASHSEED") != "0":
        os.environ["PYTHONHASHSEED"] = "0"
        if CAN_FORK:
            os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])

    from toadstool_config.simulate import command

    return command.main(sys.argv[2:])
