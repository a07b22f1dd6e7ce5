"""Runs every benchmark, each in a process of its own. The exit status is 1 if a figure is over its limit."""

import os
import platform
import re
import subprocess
import sys
from pathlib import Path


def main():
    if hasattr(os, "sched_setaffinity"):
        # The limits are for two cores, shared by the server, its database and the load.
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    print(f"Python {platform.python_version()} on {platform.machine()}, load average {os.getloadavg()[0]:.1f}")
    failed = []
    for path in sorted(Path(__file__).parent.glob("[!_]*.py")):
        if re.search(r"^def main\(", path.read_text(encoding="utf-8"), re.MULTILINE):
            print(flush=True)
            if subprocess.run([sys.executable, "-m", f"tests.benchmarks.{path.stem}"], check=False).returncode:
                failed.append(path.stem)
    print(f"\nOver a limit, or failed: {', '.join(failed)}" if failed else "\nEvery figure holds.")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
