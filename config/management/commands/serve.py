import ipaddress
import socket
from argparse import ArgumentParser
from importlib.util import find_spec
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import BaseCommand, CommandError
from django.db import connection

from toadstool_config import environment
from toadstool_config.server import invitation, listener, supervisor
from toadstool_config.server.worker import SERVERS
from toadstool_games.rooms.logs import recheck, signing
from toadstool_games.rooms.system import startup
from toadstool_games.rooms.writing import projections


class Command(BaseCommand):
    help = "Migrate, load the shipped content once, and serve everything."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets your network in, and :: adds IPv6"
        )
        parser.add_argument("--port", type=int, help="$PORT, or else 8000; 0 picks a free one")
        parser.add_argument("--workers", type=int, default=1, help="more than 1 needs REDIS_URL")
        parser.add_argument("--server", choices=SERVERS, default=SERVERS[0])

    def handle(
        self, *args: Any, host: str, port: int | None, workers: int, server: str, **options: Any
    ) -> None:
        _check_options(workers, server)
        port = environment.number("PORT", 8000) if port is None else port
        has_admin = supervisor.run_apart(_prepare)
        try:
            shared = listener.listen(host, port)
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot listen on {host}:{port}: {error}. Try another --port.") from None
        self._welcome(shared, has_admin=has_admin)
        try:
            supervisor.supervise(server, shared, workers)
        except supervisor.CannotStart as error:
            raise CommandError(error) from None

    def _welcome(self, shared: socket.socket, *, has_admin: bool) -> None:
        public = f", for the public at {settings.PUBLIC_URL}" if settings.PUBLIC_URL else ""
        self.stdout.write(f"Toadstool is at {' and '.join(listener.urls(shared))}{public}")
        if not public and ipaddress.ip_address(shared.getsockname()[0]).is_loopback:
            self.stdout.write(f"To let in phones on your network, use: {invitation.command_for_network()}")
        if connection.vendor == "sqlite":
            self.stdout.write(f"Games are kept in {settings.DATA_DIR}")
        if not has_admin:
            self.stdout.write(
                f"To edit content at /admin/, first run: {invitation.program()} createsuperuser"
            )
        self.stdout.flush()


def _prepare() -> bool:
    """Brings the database up to date, and says whether it has an admin."""
    try:
        startup.prepare()
        with startup.exclusive():
            projections.bring_up_to_date()
            signing.private_key()  # made now, so that the very first backup holds it
        recheck.warn_of_edits()
        return User.objects.filter(is_superuser=True).exists()
    finally:
        _disconnect()


def _disconnect() -> None:
    connection.close()
    getattr(connection, "close_pool", lambda: None)()


def _check_options(workers: int, server: str) -> None:
    if workers < 1:
        raise CommandError("--workers must be 1 or more.")
    if workers > 1 and not settings.REDIS_URL:
        raise CommandError(
            "More than one worker needs Redis, which carries moves, presence and rate limits between "
            "them. Set REDIS_URL, or use --workers 1."
        )
    if find_spec(server) is None:
        raise CommandError(f"{server} is not installed. Install Toadstool again with the [{server}] extra.")
