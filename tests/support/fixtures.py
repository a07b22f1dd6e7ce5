"""Fixtures that tests of several packages share."""

import time

import pytest

from tests.support.browser import PLAIN_HOST
from tests.support.evening_keeper import NINE, Keeper
from tests.support.group_keeper import Diwaniya
from tests.support.server import Server
from tests.support.stored_group import play
from tests.support.wire import Wire


@pytest.fixture
def ids(app):
    with app.app_context():
        return play()


@pytest.fixture
def other(tmp_path, install):
    """A second installation, with nothing in it."""
    return install(tmp_path / "other")


@pytest.fixture
def keeper(app):
    return Keeper(app)


@pytest.fixture
def nine(keeper):
    return keeper.gather(NINE)


@pytest.fixture
def hours_pass(monkeypatch):
    def advance(hours):
        clock = time.time
        monkeypatch.setattr(time, "time", lambda: clock() + hours * 3600)

    return advance


@pytest.fixture
def diwaniya(app):
    return Diwaniya(app)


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


@pytest.fixture(params=["127.0.0.1", PLAIN_HOST], ids=["secure", "plain"])
def device(request, new_phone, server):
    """Opens phones on a secure context, and then on an origin that is not one."""
    return lambda **options: new_phone(base_url=f"http://{request.param}:{server.port}", **options)
