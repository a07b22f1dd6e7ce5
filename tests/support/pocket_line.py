"""A slow mobile connection, as a relay on loopback. The browser's own throttling would miss its service worker."""

import socket
import threading
import time
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

BYTES_A_SECOND = 1_600_000 / 8
ROUND_TRIP = 0.15


class _Relay(BaseRequestHandler):
    def handle(self):
        line = self.server
        with suppress(OSError), socket.create_connection(("127.0.0.1", line.port), timeout=60) as host:
            threading.Thread(target=self.ask, args=[host], daemon=True).start()
            while data := host.recv(4096):
                line.carry(len(data))
                self.request.sendall(data)

    def ask(self, host):
        with suppress(OSError):
            while data := self.request.recv(65536):
                time.sleep(ROUND_TRIP)
                host.sendall(data)
            host.shutdown(socket.SHUT_RDWR)


class SlowLine(ThreadingTCPServer):
    """Its `url` leads to the one given. Every connection shares the one rate."""

    daemon_threads, request_queue_size = True, 64

    def __init__(self, url):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.port, self.received, self.free_at, self.lock = urlsplit(url).port, 0, 0, threading.Lock()
        self.url = url.replace(f":{self.port}", f":{self.server_address[1]}")
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def carry(self, count):
        with self.lock:
            self.received += count
            self.free_at = due = max(self.free_at, time.perf_counter()) + count / BYTES_A_SECOND
        time.sleep(max(0, due - time.perf_counter()))

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
