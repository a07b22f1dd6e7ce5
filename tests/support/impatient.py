"""`qaid serve` with its waits cut short: all long work shows its progress, and two seconds is silence."""

import sys

from scoring.cli.commands.serve import command
from scoring.web import long_work
from scoring.web.serving import connections, requests

PROGRAM = (sys.executable, "-m", "tests.support.impatient")

if __name__ == "__main__":
    long_work.QUIET_SECONDS = 0
    requests.BODY_SECONDS = connections.SILENT_SECONDS = 2
    command()
