import os

import pytest

from scoring.web.factory import create_app

pytest_plugins = ["tests.support.browser"]


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path):
    """No test may reach the data of whoever runs it."""
    for name in [name for name in os.environ if name.startswith("QAID_") and not name.startswith("QAID_TEST_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("QAID_DATA", str(tmp_path / "data"))


@pytest.fixture
def app(tmp_path):
    return create_app({"TESTING": True, "DATA_FOLDER": tmp_path / "data"})


@pytest.fixture
def client(app):
    return app.test_client()
