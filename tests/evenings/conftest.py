import time

import pytest

from tests.evenings.diwaniya import NINE, Keeper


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
