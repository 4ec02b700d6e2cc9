import pytest

from tests.support import time_travel
from tests.support.cluster import Cluster, unstarted
from tests.support.services import require


@pytest.fixture(scope="package")
def cluster():
    require("initdb", "redis-server")
    with Cluster(
        command=time_travel.COMMAND, TOADSTOOL_RATE_LIMITS="on", TOADSTOOL_SECRET_KEY="the same on every host"
    ) as shared:
        yield shared
        for worker in shared.workers:
            assert "Traceback" not in worker.output, worker.output


@pytest.fixture
def new_server(tmp_path):
    """Makes a server without starting it."""
    servers = []

    def make(*arguments, folder=None, **env):
        servers.append(unstarted(folder or tmp_path / str(len(servers)), *arguments, **env))
        return servers[-1]

    yield make
    for server in servers:
        server.close()
