import gc
import os
import shutil
import signal
from functools import cache

import pytest
from flask import Flask
from jinja2 import FileSystemBytecodeCache
from sqlalchemy import Engine, create_engine, event
from werkzeug.routing import Rule

from scoring.storage.database import with_driver
from scoring.storage.upgrades import migrate
from scoring.web import factory
from tests.support import postgresql

pytest_plugins = ["tests.support.browser", "tests.support.fixtures", "tests.support.other_browsers"]


def pytest_addoption(parser):
    parser.addoption("--postgresql", action="store_true", help="Store everything in a throwaway PostgreSQL.")
    parser.addoption("--proofs", action="store_true", help="Run the long proofs too.")


# The tests whose SQL, locks or notifications can differ on PostgreSQL. Naming paths runs any others there.
ON_BOTH_DATABASES = (
    *("tests/storage/", "tests/releases/", "tests/web/api/", "tests/web/test_deleted_meanwhile"),
    *(f"tests/web/transfer/test_{name}" for name in ("all_or_nothing", "two_at_once", "moving", "importing")),
    *(f"tests/web/serving/test_{name}" for name in ("stream", "rates", "quota")),
    *("tests/web/group/test_", "tests/web/evening/test_", "tests/web/tournament/test_results"),
)


def pytest_collection_modifyitems(config, items):
    on_postgresql = config.getoption("--postgresql")
    left_out = {"sqlite" if on_postgresql else "postgresql"}
    if not config.getoption("--proofs"):
        left_out.add("proof")
    dropped = {item for item in items if left_out & {mark.name for mark in item.iter_markers()}}
    if on_postgresql and not config.option.file_or_dir:
        alike = (item for item in items if not item.nodeid.startswith(ON_BOTH_DATABASES))
        dropped |= {item for item in alike if not item.get_closest_marker("postgresql")}
    for item in items:
        if os.environ.get("CI") and {"browser", "built"} & set(item.nodeid.split("/")):
            # On a loaded machine a driver's command can lose a race with its page. The summary names each second try.
            item.add_marker(pytest.mark.flaky(reruns=1))
    config.hook.pytest_deselected(items=list(dropped))
    # The slowest files begin first, so that no core is left with one of them at the end.
    slow = {item.path for item in items if "/browser/" in item.nodeid or item.get_closest_marker("proof")}
    items[:] = sorted((item for item in items if item not in dropped), key=lambda item: item.path not in slow)


def pytest_collection_finish():
    """Each test leaves a whole app behind. At the default pace, looking for those takes a third of the run."""
    gc.freeze()
    gc.set_threshold(200_000, 3, 3)


@pytest.fixture(scope="session", autouse=True)
def cluster(request):
    """With --postgresql, every app and server has a database there in place of its data folder's SQLite file."""
    if not request.config.getoption("--postgresql"):
        yield None
        return
    # A run that is cut short must still stop its PostgreSQL.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with postgresql.Cluster() as running, pytest.MonkeyPatch.context() as patch:
        patch.setattr(postgresql, "current", running)
        patch.setattr(factory, "database_url", lambda folder: with_driver(running.url_for(folder)))
        yield running


@pytest.fixture(scope="session", autouse=True)
def _no_settings():
    """No test may reach the data of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("QAID_") and not name.startswith("QAID_TEST_")]:
            patch.delenv(name)
        patch.setenv("QAID_RATE_LIMIT", "off")
        yield


class LazyRule(Rule):
    """Compiles the functions that build a route's addresses on first use."""

    def _compile_builder(self, append_unknown=True):
        compiled = cache(lambda: Rule._compile_builder(self, append_unknown))
        return lambda rule, /, **values: compiled()(rule, **values)


@pytest.fixture(scope="session", autouse=True)
def _quick_apps(tmp_path_factory):
    """Each test has an app of its own, which would otherwise spend most of its time compiling templates and routes."""
    with pytest.MonkeyPatch.context() as patch:
        shared = FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))
        patch.setattr(Flask, "jinja_options", {"bytecode_cache": shared})
        patch.setattr(Flask, "url_rule_class", LazyRule)
        yield


@pytest.fixture(scope="session")
def copy_empty_database(tmp_path_factory, cluster, _no_settings):
    """Copying a database is quicker than migrating a new one."""
    empty = tmp_path_factory.mktemp("empty")
    migrate(engine := create_engine(factory.database_url(empty)))
    engine.dispose()

    def copy(folder):
        folder.mkdir(mode=0o700, exist_ok=True)
        return cluster.url_for(folder, like=engine.url.database) if cluster else shutil.copy(empty / "qaid.db", folder)

    return copy


@pytest.fixture(autouse=True)
def _own_data(monkeypatch, tmp_path):
    monkeypatch.setenv("QAID_DATA", str(tmp_path / "data"))
    engines = set()

    def note(connection):
        engines.add(connection.engine)

    event.listen(Engine, "engine_connect", note)
    yield
    event.remove(Engine, "engine_connect", note)
    for engine in engines:
        engine.dispose()


@pytest.fixture
def app(tmp_path, copy_empty_database):
    copy_empty_database(tmp_path / "data")
    return factory.create_app({"TESTING": True, "DATA_FOLDER": tmp_path / "data"})


@pytest.fixture
def client(app):
    return app.test_client()
