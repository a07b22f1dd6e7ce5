import click

from scoring.book.demonstration import demonstration
from scoring.web.factory import create_app
from scoring.wording.catalogues import LANGUAGES


@click.command("demo")
@click.option("--lang", type=click.Choice(LANGUAGES), default=LANGUAGES[0], show_default=True, help="Of its names.")
def command(lang: str) -> None:
    """Load an invented diwaniya, and print its links. Running it again adds nothing."""
    with create_app().app_context():
        group = demonstration(lang)
    click.echo("The demonstration is loaded. Every name and result in it is invented.")
    click.echo("Run `qaid serve`, then open one of these (with your own address, if it differs):")
    click.echo(f"  to watch  http://localhost:8000/g/{group.id}")
    click.echo(f"  to keep   http://localhost:8000/g/{group.id}/keep/{group.key}")
    click.echo("Its keeper can delete it, under Manage.")
