"""A real `qaid serve` on loopback."""

import os
import re
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]


class Server:
    def __init__(self, folder, **environment):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("QAID_")}
        self.environment = inherited | {"QAID_DATA": str(folder), "QAID_RATE_LIMIT": "off"} | environment
        self.port = 0

    def start(self):
        """A restart comes back on the same port."""
        command = [sys.executable, "app.py", "--host", "127.0.0.1", "--port", str(self.port)]
        self.process = subprocess.Popen(
            command, cwd=CHECKOUT, env=self.environment, stdout=subprocess.PIPE, encoding="utf-8"
        )
        found = next(filter(None, (re.search(r"http://127.0.0.1:(\d+)", line) for line in self.process.stdout)))
        self.url, self.port = found[0], int(found[1])
        return self

    def stop(self, kill=False):
        self.process.kill() if kill else self.process.terminate()
        self.process.wait(20)
        self.process.stdout.close()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
