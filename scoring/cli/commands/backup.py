from pathlib import Path

import click

from scoring.storage.backups import copy_sqlite, dated
from scoring.storage.database import must_have_database, plain_failures, sqlite_file


@click.command("backup")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="A new file to write.")
def command(output: Path | None) -> None:
    """Copy the SQLite database, even while Qaid runs.

    The copy goes into the data folder's `backups` unless -o names a file. It holds every key: keep it private.
    """
    database = sqlite_file()
    must_have_database()
    if output and output.exists():
        raise click.ClickException(f"{output} already exists. Name a new file.")
    if output and not output.parent.is_dir():
        raise click.ClickException(f"There is no folder {output.parent}.")
    with plain_failures("No backup was made"):
        copy_sqlite(database, target := output or dated(database, "qaid"))
    click.echo(target)
