import pytest

from tests.faults.clockwork import COMMAND
from tests.support.cluster import Cluster
from tests.support.services import require


@pytest.fixture(scope="package")
def shared_cluster():
    require("initdb", "redis-server")
    # Rate limits are on because they are counted in Redis, and so have a part in its outages.
    with Cluster(COMMAND, TOADSTOOL_RATE_LIMITS="on") as cluster:
        yield cluster


@pytest.fixture
def cluster(shared_cluster):
    """Whatever a test leaves broken is mended for the next."""
    yield shared_cluster
    for service in (shared_cluster.postgres, shared_cluster.redis):
        service.start().thaw()
    for worker in shared_cluster.workers:
        if worker.process is None:
            worker.start()
        worker.wait_until_ready()
