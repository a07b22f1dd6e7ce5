"""`qaid serve`, killed with SIGKILL and started again at each SIGUSR1. Forking after the imports saves seconds."""

import os
import signal

from scoring.cli.commands.serve import command

if __name__ == "__main__":
    while child := os.fork():
        signal.signal(signal.SIGUSR1, lambda *_: os.kill(child, signal.SIGKILL))
        signal.signal(signal.SIGTERM, lambda *_: os.kill(child, signal.SIGTERM))
        if os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) != -signal.SIGKILL:
            raise SystemExit
    for number in (signal.SIGUSR1, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    command()
