"""A real `qaid serve` on loopback."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support import postgresql

CHECKOUT = Path(__file__).parents[2]


class Server:
    """Keywords in capitals are its environment. `log` is an open file for its standard error."""

    def __init__(self, folder, *, workers=1, log=None, program=(sys.executable, "app.py"), **environment):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("QAID_")}
        self.environment = inherited | {"QAID_DATA": str(folder), "QAID_RATE_LIMIT": "off"} | environment
        if postgresql.current and "QAID_DATABASE_URL" not in environment:
            self.environment["QAID_DATABASE_URL"] = postgresql.current.url_for(folder)
        self.port, self.log, self.program = 0, log, [*program, "--workers", str(workers)]

    def start(self):
        """A restart comes back on the same port."""
        command = [*self.program, "--host", "127.0.0.1", "--port", str(self.port)]
        self.process = subprocess.Popen(
            command, cwd=CHECKOUT, env=self.environment, stdout=subprocess.PIPE, stderr=self.log, encoding="utf-8"
        )
        return self.listening()

    def listening(self):
        found = next(filter(None, (re.search(r"http://127.0.0.1:(\d+)", line) for line in self.process.stdout)), None)
        assert found, f"the server ended with status {self.process.wait()}"
        self.url, self.port = found[0], int(found[1])
        return self

    def stop(self, kill=False):
        self.process.kill() if kill else self.process.terminate()
        self.process.wait(30)
        self.process.stdout.close()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
