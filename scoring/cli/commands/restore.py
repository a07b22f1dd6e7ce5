from pathlib import Path

import click

from scoring.storage.backups import restore_sqlite
from scoring.storage.database import plain_failures, sqlite_file
from scoring.storage.upgrades import is_behind, sqlite_version


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Put a file made by `qaid backup` in the database's place.

    Stop Qaid first. The database that it replaces is kept in the data folder's `backups`.
    """
    database = sqlite_file()
    with plain_failures("Nothing was restored"):
        if (version := sqlite_version(file)) is None:
            raise click.ClickException(f"{file} is not a backup of Qaid.")
        is_behind(version)
        database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        replaced = restore_sqlite(file, database)
    click.echo(f"Restored {file}." + (f" The database that it replaced is now {replaced}" if replaced else ""))
