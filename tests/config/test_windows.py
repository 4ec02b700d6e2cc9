"""The single-process path, with what Windows lacks taken away. This is no test of Windows itself."""

import shutil
import signal
import sys
from contextlib import closing

import pytest

from tests.support.bot import ok
from tests.support.cluster import SQLITE
from tests.support.server import Server

# Libraries choose by sys.platform, so they keep their Unix calls. Only Toadstool's own modules lose them.
SITECUSTOMIZE = """
import asyncio, builtins, sys, types

MODULES = {"fcntl", "grp", "pty", "pwd", "resource", "syslog", "termios"}
NAMES = {
    "os": "fork nice getuid geteuid getpgid killpg setsid pread pwrite fchmod chown mkfifo getloadavg "
    "setpriority sched_getaffinity register_at_fork wait uname sysconf "
    "O_TMPFILE O_DIRECTORY O_NONBLOCK O_NOFOLLOW",
    "signal": "alarm setitimer pause pthread_kill pthread_sigmask ITIMER_REAL SIGALRM SIGCHLD SIGCONT SIGHUP "
    "SIGKILL SIGPIPE SIGQUIT SIGSTOP SIGUSR1 SIGUSR2",
    "socket": "AF_UNIX SO_REUSEPORT TCP_USER_TIMEOUT",
    "select": "poll epoll",
    "selectors": "PollSelector EpollSelector",
}
real_import = builtins.__import__


class Lacking(types.ModuleType):
    def __getattr__(self, name):
        if name in NAMES[self.__name__].split():
            raise AttributeError(f"Windows has no {self.__name__}.{name}")
        return getattr(sys.modules[self.__name__], name)


def import_as_on_windows(name, globals=None, *rest, **options):
    is_ours = (globals or {}).get("__name__", "").startswith("toadstool")
    if is_ours and name in MODULES:
        raise ModuleNotFoundError(f"Windows has no {name}")
    module = real_import(name, globals, *rest, **options)
    return Lacking(name) if is_ours and name in NAMES else module


def unimplemented(*arguments):
    raise NotImplementedError


builtins.__import__ = import_as_on_windows
asyncio.SelectorEventLoop.add_signal_handler = unimplemented
"""
OVERRUN = """
from toadstool.kernel.refusal import Refusal
from toadstool_games.rooms.system import pool_process
assert not hasattr(pool_process.signal, "setitimer")
pool_process.begin(0)
try:
    pool_process.run_limited(exec, ("while True: pass",), 0.1)
except Refusal as refusal:
    print(refusal.code)
"""


@pytest.fixture
def laptop(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(SITECUSTOMIZE)
    command = [shutil.which("toadstool", path=f"{sys.prefix}/bin")]
    with closing(Server(tmp_path / "data", command=command, PYTHONPATH=str(tmp_path), **SQLITE)) as server:
        yield server


def test_a_game_is_served_audited_saved_and_restored(laptop, tmp_path):
    assert "serve" in laptop.manage("--help").stdout
    ann = laptop.start().guest()
    room = ann.create("spilled")
    with ann.socket(room) as socket:
        assert socket.act({"type": "play", "turn": 0, "critter": 0, "area": 0})["seq"] == 1
        assert ok(ann.get(f"rooms/{room['id']}/audit"))["sound"]  # in a solver process
        laptop.manage("backup", tmp_path / "saved.gz")
        laptop.process.send_signal(signal.SIGINT)
        assert socket.close_code() == 4503
    assert laptop.process.wait(60) == 0
    assert "Traceback" not in laptop.output
    laptop.manage("restore", "--replace", tmp_path / "saved.gz")


def test_a_solver_that_overruns_is_stopped(laptop):
    assert laptop.manage("shell", "-v0", "-c", OVERRUN).stdout == "too_slow\n"
