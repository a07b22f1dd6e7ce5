"""`qaid serve`, killed with SIGKILL and started again at each SIGUSR1. Forking after the imports saves seconds."""

import gc
import os
import signal
from tempfile import TemporaryDirectory

from scoring.cli.commands.serve import command
from scoring.web.factory import create_app

if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        create_app({"DATA_FOLDER": folder, "SQLALCHEMY_DATABASE_URI": f"sqlite:///{folder}/qaid.db"})
    gc.freeze()
    while child := os.fork():
        signal.signal(signal.SIGUSR1, lambda *_: os.kill(child, signal.SIGKILL))
        signal.signal(signal.SIGTERM, lambda *_: os.kill(child, signal.SIGTERM))
        if os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) != -signal.SIGKILL:
            raise SystemExit
    for number in (signal.SIGUSR1, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    command()
