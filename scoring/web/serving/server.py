"""Runs the app under uvicorn, and says where phones can find it."""

import gc
import io
import ipaddress
import os
import re
import socket
import sys
from contextlib import suppress
from typing import Any

import ifaddr
import segno
import uvicorn
from flask import Flask
from uvicorn.supervisors import Multiprocess

from scoring.storage.database import db
from scoring.web.factory import create_app
from scoring.web.serving.audience import MOST_STREAMS
from scoring.web.serving.connections import Connection
from scoring.web.serving.gateway import Gateway

SHUTDOWN_SECONDS = 20
# Open files kept free of streams, for ordinary requests and the database.
_SPARE_FILES = 200
# Longer than a proxy's own wait (Caddy's is 120), so that it never reuses a connection that is being closed.
KEEP_ALIVE_SECONDS = 130
# The adapters of virtual machines, containers and VPNs, which no phone on the Wi-Fi can reach.
_VIRTUAL = re.compile(
    r"virtual|vmware|hyper-v|vpn|tunnel|tailscale|zerotier|^(veth|docker|br-|bridge|virbr|vmnet|vbox|u?tun|tap|wg|zt)",
    re.IGNORECASE,
)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    listening = socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)
    # Otherwise a reply's body waits 40 ms behind its headers. asyncio sets this only on sockets that it made.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


def addresses(host: str, port: int) -> list[str]:
    """Where the server can be reached, the likeliest for a phone first."""
    if host not in ("0.0.0.0", "::"):
        return [f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"]
    if host == "::" and not socket.has_dualstack_ipv6():
        return [f"http://[::1]:{port}/"]
    is_virtual = {
        ipaddress.IPv4Address(ip.ip): bool(_VIRTUAL.search(card.nice_name))
        for card in ifaddr.get_adapters()
        for ip in card.ips
        if isinstance(ip.ip, str)
    }
    usable = sorted(ip for ip in is_virtual if not ip.is_link_local)
    # Home routers hand out 192.168; 172 is usually a container bridge.
    ranked = sorted(usable, key=lambda ip: (ip.is_loopback, is_virtual[ip], ip.packed[0] != 192, ip.packed[0] == 172))
    return [f"http://{ip}:{port}/" for ip in ranked] or [f"http://127.0.0.1:{port}/"]


def welcome(urls: list[str]) -> str:
    code = io.StringIO()
    segno.make(urls[0], micro=False).terminal(code, compact=True, border=2)
    return "\n".join(["Qaid is running. Open it on a phone, or scan the code:", *urls, code.getvalue()])


def usable_workers(asked: int) -> int:
    """On Windows, uvicorn's workers wait with `select`, which fails past 512 sockets. One process has no such limit."""
    return 1 if sys.platform == "win32" else asked


def room_for_streams() -> int:
    """Each stream is an open file, and the usual allowance is 1,024 or fewer."""
    if sys.platform == "win32":
        return MOST_STREAMS
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * MOST_STREAMS if most == resource.RLIM_INFINITY else min(2 * MOST_STREAMS, most)
    if 0 <= allowed < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
            allowed = wanted
    return MOST_STREAMS if allowed < 0 else min(MOST_STREAMS, allowed - _SPARE_FILES)


def _gateway(app: Flask | None = None) -> Gateway:
    gateway = Gateway(app or create_app(), room_for_streams())
    # What start-up made lives for good, and a full collection that walked it would stall a save.
    gc.collect()
    gc.freeze()
    # One that walks thousands of open connections stalls it too, and by default a crowd brings one every few seconds.
    gc.set_threshold(*gc.get_threshold()[:2], 100)
    # A save gives up the interpreter at each query, and by default waits 5 ms each time to get it back.
    sys.setswitchinterval(0.0005)
    return gateway


def serve(app: Flask, listening: socket.socket, workers: int = 1) -> None:
    """With several workers each builds its own app, and this process only restarts any that dies."""
    options: dict[str, Any] = {
        # Addresses hold ids and keys.
        "access_log": False,
        "log_level": "warning",
        "server_header": False,
        "lifespan": "on",
        "ws": "none",
        "http": Connection,
        "loop": "scoring.web.serving.windows:loop" if sys.platform == "win32" else "auto",
        "forwarded_allow_ips": os.environ.get("QAID_TRUSTED_PROXIES", "127.0.0.1,::1"),
        "timeout_graceful_shutdown": SHUTDOWN_SECONDS,
        "timeout_keep_alive": KEEP_ALIVE_SECONDS,
        "timeout_worker_healthcheck": 60,
        "workers": workers,
    }
    if workers == 1:
        with suppress(KeyboardInterrupt):
            uvicorn.Server(uvicorn.Config(_gateway(app), **options)).run([listening])
    else:
        with app.app_context():
            db.engine.dispose()
        Multiprocess(uvicorn.Config(f"{__name__}:_gateway", factory=True, **options), [listening]).run()
