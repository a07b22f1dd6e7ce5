"""A process of low priority that carries out orders one at a time, away from the interpreter that saves hands.

Orders go in on its standard input and replies come back on its standard output, both pickled.
"""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any


class Ended(Exception):
    """The process ended without replying."""


class Overdue(Ended):
    pass


class SideProcess:
    """Calls `function`, given as `module:name`. It starts when first asked, and again if it has died."""

    def __init__(self, function: str, niceness: int) -> None:
        # Not multiprocessing: it would run the server's main module again, or fork its threads and connections.
        self._command = [sys.executable, "-P", "-m", __name__, function, str(niceness)]
        self.running: subprocess.Popen[bytes] | None = None

    def ask(self, *arguments: Any, seconds: float) -> Any:
        """What the function returns, or None if it raised. One thread asks at a time."""
        if self.running and self.running.poll() is not None:
            self.close()
        process = self.running = self.running or self._start()
        assert process.stdin
        assert process.stdout
        overdue = threading.Event()

        def give_up() -> None:
            overdue.set()
            process.kill()

        timer = threading.Timer(seconds, give_up)
        timer.daemon = True
        timer.start()
        try:
            pickle.dump(pickle.dumps(arguments), process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)
        except (OSError, ValueError, EOFError, pickle.UnpicklingError) as error:
            self.close()
            raise Overdue("it took too long") if overdue.is_set() else Ended(repr(error)) from None
        finally:
            timer.cancel()

    def close(self) -> None:
        process, self.running = self.running, None
        if process:
            process.kill()
            with suppress(OSError), process:
                pass

    def _start(self) -> subprocess.Popen[bytes]:
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
        priority = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
        pipe = subprocess.PIPE
        return subprocess.Popen(self._command, stdin=pipe, stdout=pipe, env=environment, creationflags=priority)


def _listen(orders: queue.SimpleQueue[bytes]) -> None:
    try:
        while True:
            orders.put(pickle.load(sys.stdin.buffer))
    finally:
        # However the server ended, its end of the pipe closed with it.
        os._exit(0)


def _carry_out(function: Callable[..., Any], order: bytes) -> Any:
    try:
        return function(*pickle.loads(order))
    except Exception:
        traceback.print_exc()
        return None


def _serve(named: str, niceness: str) -> None:
    if hasattr(os, "nice"):
        os.nice(int(niceness))
    # Ctrl-C reaches the whole terminal, and is for the server to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    # Imported only now, so that even loading the libraries is done at low priority.
    module, _, name = named.partition(":")
    function = getattr(import_module(module), name)
    orders: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(orders,)).start()
    try:
        while True:
            pickle.dump(_carry_out(function, orders.get()), replies)
            replies.flush()
    finally:
        os._exit(1)


if __name__ == "__main__":
    _serve(*sys.argv[1:])
