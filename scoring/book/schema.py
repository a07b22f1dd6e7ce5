"""Brings the database up to this release's tables on start-up."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from filelock import FileLock
from sqlalchemy import Engine

MIGRATIONS = Path(__file__).parent / "migrations"


def migrate(engine: Engine, folder: Path) -> None:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with FileLock(folder / "migrate.lock"), engine.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
