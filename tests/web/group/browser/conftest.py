import pytest

from scoring.web.factory import create_app
from tests.support.group_keeper import Diwaniya


@pytest.fixture
def group(server):
    """A diwaniya on the served installation, with one match."""
    names = {"QAID_DATA": "DATA_FOLDER", "QAID_DATABASE_URL": "SQLALCHEMY_DATABASE_URI"}
    diwaniya = Diwaniya(create_app({names[name]: value for name, value in server.environment.items() if name in names}))
    diwaniya.play("a")
    return diwaniya
