"""The entry point: `python app.py`, or `flask --app app run`."""

from scoring.cli.commands.serve import command
from scoring.web.factory import create_app

__all__ = ["create_app"]

if __name__ == "__main__":
    command()
