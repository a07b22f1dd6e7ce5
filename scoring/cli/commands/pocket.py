from pathlib import Path

import click

from scoring.pocket.building.site import build
from scoring.storage.database import plain_failures


@click.command("pocket")
@click.option(
    "-o", "--output", required=True, type=click.Path(file_okay=False, path_type=Path), help="The folder to build in."
)
def command(output: Path) -> None:
    """Build Qaid as static files that run on a phone with no server.

    Any HTTPS host can serve them, at any path. The build needs Node.js with npm, and the network the first time.
    """
    with plain_failures("The pocket edition was not built"):
        release = build(output, lambda line: click.echo(line, err=True))
    whole = release.size("shell", "first", "later") / 1e6
    click.echo(f"Built {output}. A phone keeps score at once, and downloads {whole:.1f} MB meanwhile.")
