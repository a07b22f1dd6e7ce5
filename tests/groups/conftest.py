import pytest

from tests.groups.diwaniya import Diwaniya


@pytest.fixture
def diwaniya(app):
    return Diwaniya(app)
