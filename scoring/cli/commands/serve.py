import click

from scoring.web.factory import create_app
from scoring.web.serving.server import addresses, listen, serve, usable_workers, welcome


@click.command("serve")
@click.option("--host", default="0.0.0.0", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 takes a free port.")
@click.option("--workers", default=1, show_default=True, type=click.IntRange(1, 64), help="How many processes serve.")
def command(host: str, port: int, workers: int) -> None:
    """Run the app, and print its address and a QR code for phones."""
    try:
        listening = listen(host, port)
    except OSError as error:
        raise click.ClickException(f"Cannot listen on {host} port {port}: {error.strerror}") from None
    app = create_app()
    public = [f"{url}/"] if (url := app.config["PUBLIC_URL"]) else []
    click.echo(welcome(public + addresses(host, listening.getsockname()[1])))
    if (usable := usable_workers(workers)) != workers:
        click.echo("Using one worker: on Windows, several would hold only 512 connections each.", err=True)
    serve(app, listening, usable)
