import signal
import tempfile
import threading
import time
from argparse import ArgumentParser
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from toadstool.kernel.log_file import MAX_PAGE_BYTES
from toadstool_config.dev import building, watching, web
from toadstool_config.dev.script import OpenLog, Show
from toadstool_config.dev.session import Session
from toadstool_config.dev.workers import Workers

DEFAULT_PORT = 8001


class Command(BaseCommand):
    help = "Play every seat of a game on one page, and replay it each time that you save a file."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", metavar="GAME", help="an installed game, or one of its variants")
        parser.add_argument("--port", type=int, default=DEFAULT_PORT, help="default %(default)s; 0 picks one")
        parser.add_argument("--log", type=Path, metavar="FILE", help="a log or a saved replay to start with")

    def handle(self, *args: Any, game: str, port: int, log: Path | None, **options: Any) -> None:
        if not (web.BUILT / "dev.js").exists():
            raise CommandError("The front end is not built. Run `make setup`.")
        first = OpenLog(_read(log)) if log else Show()
        for name in {"SIGTERM", "SIGHUP"} & signal.Signals.__members__.keys():
            signal.signal(signal.Signals[name], signal.default_int_handler)  # so that the database is deleted
        with suppress(KeyboardInterrupt), ExitStack() as stack:
            server = stack.enter_context(_listen(port))
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="toadstool-dev-"))
            session = server.session = Session(stack.enter_context(closing(Workers(game, Path(folder)))))
            folders, stop = watching.folders_of(game), threading.Event()
            watcher = threading.Thread(target=_replay_on_save, args=(session, folders, stop))
            watcher.start()
            stack.callback(watcher.join)
            stack.callback(stop.set)
            threading.Thread(target=server.serve_forever, daemon=True).start()
            stack.callback(server.shutdown)

            reply = session.run(first)
            if reply.refusal and (log or reply.refusal[0] == "unknown_game"):
                raise CommandError(reply.refusal[1])
            if reply.crash and log:
                raise CommandError(f"The game must load before it can open a log.\n{reply.crash}")
            self._greet(game, server.server_port, folders)
            if reply.crash:
                self.stderr.write(reply.crash)
            for project in filter(building.has_watch_script, watching.projects_of(game)):
                runs = stack.enter_context(building.npm_watch(project))
                self.stdout.write(
                    f"{'Running' if runs else 'Install Node.js for'} `npm run watch` in {project}"
                )
            self.stdout.flush()
            while True:
                time.sleep(3600)  # unlike a wait for a thread, Ctrl-C ends this on Windows too

    def _greet(self, game: str, port: int, folders: list[Path]) -> None:
        self.stdout.write(f"{game} is at http://127.0.0.1:{port}/ (Ctrl-C stops it, and nothing is kept)")
        for folder in folders:
            copied = " (an installed copy: `pip install -e` would use your own files)"
            self.stdout.write(f"Watching {folder}{copied if 'site-packages' in folder.parts else ''}")


def _read(log: Path) -> bytes:
    try:
        with log.open("rb") as file:
            contents = file.read(MAX_PAGE_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {log}: {error.strerror}.") from None
    if len(contents) > MAX_PAGE_BYTES:
        raise CommandError(f"{log} is over the limit of {MAX_PAGE_BYTES // 2**20} MiB.")
    return contents


def _listen(port: int) -> web.Server:
    try:
        return web.Server(port)
    except (OSError, OverflowError) as error:
        reason = getattr(error, "strerror", "it must be from 0 to 65535")
        raise CommandError(f"Cannot listen on port {port}: {reason}. Choose another with --port.") from None


def _replay_on_save(session: Session, folders: list[Path], stop: threading.Event) -> None:
    for code, boards in watching.saves(folders, stop):
        # A game does not load while the board that it names is missing.
        code = code or session.has_crashed
        session.note_save(code=code, boards=boards)
        if code:
            # On another thread, so that the next save can end a replay that is stuck.
            threading.Thread(target=session.run, args=[Show()], daemon=True).start()
