"""The `qaid` command. Each module in `commands` is one subcommand, loaded only when it is used."""

import io
import pkgutil
import sys
from importlib import import_module

import click

from scoring.cli import commands

# `import` is a keyword, so its module ends in an underscore.
_MODULES = {module.name.rstrip("_"): module.name for module in pkgutil.iter_modules(commands.__path__)}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{commands.__name__}.{_MODULES[cmd_name]}").command if cmd_name in _MODULES else None


@click.group(cls=_Commands)
@click.version_option(package_name="qaid")
def main() -> None:
    """The scorekeeper and referee for Kout and Baloot."""
    for stream in (sys.stdout, sys.stderr):
        # Arabic must come out whatever the terminal's locale says.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
