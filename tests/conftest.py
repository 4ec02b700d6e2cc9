import os
import shutil

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import setup_databases
from hypothesis import HealthCheck, settings

from tests.support.bot import Bot
from tests.support.cluster import SQLITE
from tests.support.database import empty, load_content, return_connections
from tests.support.server import Server
from tests.third_game import matches as match_games
from toadstool_games.rooms import registry
from toadstool_games.rooms.system.database import query

pytest_plugins = ["tests.marks"]

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# Playwright keeps an event loop running on the tests' thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"


@pytest.fixture(scope="session", autouse=True)
def commands_use_the_real_settings():
    """This process has read the tests' own, and those that it starts would inherit them."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "toadstool_config.settings"


@pytest.fixture(scope="session")
def migrated(django_test_environment, django_db_blocker, tmp_path_factory):
    """Makes the tests' database. On SQLite, it gives a data directory that holds an empty copy."""
    copy = tmp_path_factory.mktemp("migrated")
    with django_db_blocker.unblock():
        setup_databases(verbosity=0, interactive=False, serialized_aliases=[])
        if connection.vendor == "sqlite":
            query("VACUUM INTO %s", [str(copy / "toadstool.sqlite3")])
    yield copy
    if connection.vendor == "postgresql":
        with django_db_blocker.unblock(), connection._nodb_cursor() as cursor:
            connection.close_pool()
            cursor.execute(f"DROP DATABASE {connection.settings_dict['NAME']} WITH (FORCE)")


@pytest.fixture
def database(migrated, django_db_blocker):
    """The real database with the shipped content. Commits are real too, as the writer thread needs."""
    with django_db_blocker.unblock():
        load_content()
        yield
        return_connections()
        empty()


@pytest.fixture
def guest(database):
    return lambda name="Guest": Bot(name)


@pytest.fixture
def ann(guest):
    return guest("Ann")


@pytest.fixture
def bob(guest):
    return guest("Bob")


@pytest.fixture
def matches(monkeypatch):
    """Installs Highest and Race, which have a waiting room, a clock and a ranking."""
    monkeypatch.setattr(registry, "_games", dict(registry._games))
    match_games.install()


@pytest.fixture
def stranger(database):
    return Bot()


@pytest.fixture
def staff(database):
    client = Client()
    client.force_login(User.objects.create_superuser("admin"))
    return client


@pytest.fixture(scope="session")
def new_data_dir(migrated, tmp_path_factory):
    """Migrating is half of a server's start. tests/production starts servers from nothing."""
    return lambda: shutil.copytree(migrated, tmp_path_factory.mktemp("server"), dirs_exist_ok=True)


@pytest.fixture(scope="session")
def server(new_data_dir):
    """One server that many tests share. A test that kills it or edits its content starts its own."""
    shared = Server(new_data_dir())
    try:
        yield shared.start()
        assert "Traceback" not in shared.output, shared.output
    finally:
        shared.close()


@pytest.fixture
def start_server(new_data_dir):
    servers = []

    def start(*arguments, beside=None, **env):
        """`beside` is another server, whose database this one shares."""
        if beside:
            env = {"DATABASE_URL": beside.env.get("DATABASE_URL", ""), **env}
        servers.append(Server(beside.data_dir if beside else new_data_dir(), *arguments, **env))
        return servers[-1].start()

    yield start
    for each in reversed(servers):
        each.close()


@pytest.fixture
def start_upgraded(tmp_path_factory):
    """`start_upgraded(V0_2)` serves a copy of that release's SQLite database."""
    servers = []

    def start(release, **env):
        servers.append(Server(tmp_path_factory.mktemp("upgraded"), **SQLITE | env))
        release.unpack_database(servers[-1].data_dir)
        return servers[-1].start()

    yield start
    for each in servers:
        each.close()
