import click

from scoring.cli.address import host_option, port_option, root_url
from scoring.storage.groups.demonstration import demonstration
from scoring.storage.tournaments.demonstration import demonstration_tournament
from scoring.web.factory import create_app
from scoring.wording.catalogues import LANGUAGES


@click.command("demo")
@click.option("--lang", type=click.Choice(LANGUAGES), default=LANGUAGES[0], show_default=True, help="Of its names.")
@host_option
@port_option
def command(lang: str, host: str, port: int) -> None:
    """Load an invented diwaniya and its tournament, and print their links. Running it again adds nothing."""
    app = create_app()
    root = root_url(app, host, port)
    with app.app_context():
        group = demonstration(lang)
        run = demonstration_tournament(group.id, lang)
    click.echo("The demonstration is loaded. Every name and result in it is invented.")
    click.echo("Run `qaid serve`, then open one of these:")
    click.echo(f"  to watch  {root}/g/{group.id}")
    click.echo(f"  to keep   {root}/g/{group.id}/keep/{group.key}")
    click.echo("Its tournament is at the quarter-finals:")
    click.echo(f"  to watch  {root}/t/{run.id}")
    click.echo(f"  on a TV   {root}/t/{run.id}/tv")
    click.echo(f"  to run    {root}/t/{run.id}/keep/{run.key}")
    click.echo("The diwaniya's keeper can delete it all, under Manage.")
