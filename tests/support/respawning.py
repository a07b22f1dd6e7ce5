"""`qaid serve`, killed with SIGKILL and started again at each SIGUSR1. Forking after the imports saves seconds."""

import gc
import os
import signal

from scoring.cli.commands.serve import command
from scoring.web.factory import create_app
from tests.support.quick_apps import quick_apps

if __name__ == "__main__":
    folder = os.environ["QAID_DATA"]
    quick_apps(folder).start()
    app = create_app({"SQLALCHEMY_DATABASE_URI": f"sqlite:///{folder}/warming.db"})
    app.test_client().get("/")
    gc.freeze()
    while child := os.fork():
        signal.signal(signal.SIGUSR1, lambda *_: os.kill(child, signal.SIGKILL))
        signal.signal(signal.SIGTERM, lambda *_: os.kill(child, signal.SIGTERM))
        if os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) != -signal.SIGKILL:
            raise SystemExit
    for number in (signal.SIGUSR1, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    command()
