import pytest

from tests.support.server import Server
from tests.support.wire import Wire


@pytest.fixture
def wire(server):
    with Wire(server.port) as connected:
        yield connected


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    """Two servers on one database."""
    folder = tmp_path_factory.mktemp("pair")
    with Server(folder) as first, Server(folder) as second:
        yield first, second
