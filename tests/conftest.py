import gc
import os
import shutil
import signal
from functools import cache

import pytest
from sqlalchemy import Engine, create_engine, delete, event

from scoring.storage import database
from scoring.storage.database import db, transaction, with_driver
from scoring.storage.models import settings
from scoring.storage.upgrades import migrate
from scoring.web import factory
from tests.support import postgresql
from tests.support.quick_apps import quick_apps

pytest_plugins = ["tests.support.browser", "tests.support.fixtures", "tests.support.other_browsers"]


def pytest_addoption(parser):
    parser.addoption("--postgresql", action="store_true", help="Store everything in a throwaway PostgreSQL.")
    parser.addoption("--proofs", action="store_true", help="Run the long proofs too.")


def pytest_xdist_auto_num_workers():
    """A test spends a third of its time waiting for a browser or a server, so one more keeps the cores busy."""
    return os.cpu_count() + 1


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
    """At its default pace, the collector takes a large part of the run."""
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
        for module in (factory, database):
            patch.setattr(module, "database_url", lambda folder: with_driver(running.url_for(folder)))
        yield running


@pytest.fixture(scope="session", autouse=True)
def _no_settings():
    """No test may reach the data of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("QAID_") and not name.startswith("QAID_TEST_")]:
            patch.delenv(name)
        patch.setenv("QAID_RATE_LIMIT", "off")
        yield


@pytest.fixture(scope="session", autouse=True)
def _quick_apps(tmp_path_factory):
    with quick_apps(tmp_path_factory.mktemp("templates")):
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


@pytest.fixture(scope="session")
def install(tmp_path_factory, copy_empty_database):
    """Gives a link to a data folder an empty installation. Building one costs more than most tests, so it is reused."""

    @cache
    def built(name):
        copy_empty_database(folder := tmp_path_factory.mktemp(name))
        app = factory.create_app({"TESTING": True, "DATA_FOLDER": folder})
        return folder, app, dict(app.config), dict(app.extensions)

    def at(link):
        folder, app, config, extensions = built(link.name)
        for changed, first in ((app.config, config), (app.extensions, extensions)):
            changed.clear()
            changed.update(first)
        for each in folder.iterdir():
            if not each.name.startswith("qaid.db"):
                shutil.rmtree(each) if each.is_dir() else each.unlink()
        with app.app_context(), transaction():
            for table in reversed(db.metadata.sorted_tables):
                db.session.execute(delete(table).where(*[table.c.name != "secret_key"] if table is settings else []))
        link.symlink_to(folder)
        return app

    return at


@pytest.fixture
def app(request, tmp_path, install, copy_empty_database):
    if request.node.get_closest_marker("own_app"):
        copy_empty_database(tmp_path / "data")
        return factory.create_app({"TESTING": True, "DATA_FOLDER": tmp_path / "data"})
    return install(tmp_path / "data")


@pytest.fixture
def client(app):
    return app.test_client()
