"""The address that the links printed by a command start with."""

import click
from flask import Flask

from scoring.web.serving.server import addresses

_AS_SERVED = "As given to `qaid serve`."
host_option = click.option("--host", default="0.0.0.0", show_default=True, help=_AS_SERVED)
port_option = click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535), help=_AS_SERVED)


def root_url(app: Flask, host: str, port: int) -> str:
    return app.config["PUBLIC_URL"] or addresses(host, port)[0].rstrip("/")
