import pytest

from tests.data.diwaniya import new_app, play


@pytest.fixture
def ids(app):
    with app.app_context():
        return play()


@pytest.fixture
def other(tmp_path):
    """A second installation, with nothing in it."""
    return new_app(tmp_path / "other")
