"""Runs the app under uvicorn, and says where phones can find it."""

import io
import ipaddress
import socket

import ifaddr
import segno
import uvicorn
from flask import Flask

from scoring.web.gateway import Gateway


def listen(host: str, port: int) -> socket.socket:
    return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048)


def addresses(host: str, port: int) -> list[str]:
    """Where the server can be reached, the likeliest for a phone first."""
    if host not in ("0.0.0.0", "::"):
        return [f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"]
    found = {ipaddress.ip_address(ip.ip) for card in ifaddr.get_adapters() for ip in card.ips if isinstance(ip.ip, str)}
    usable = (ip for ip in found if not ip.is_link_local)
    # Home routers hand out 192.168; 172 is usually a container bridge.
    ranked = sorted(usable, key=lambda ip: (ip.is_loopback, ip.packed[0] != 192, ip.packed[0] == 172, int(ip)))
    return [f"http://{ip}:{port}/" for ip in ranked] or [f"http://127.0.0.1:{port}/"]


def welcome(urls: list[str]) -> str:
    code = io.StringIO()
    segno.make(urls[0], micro=False).terminal(code, compact=True, border=2)
    return "\n".join(["Qaid is running. Open it on a phone, or scan the code:", *urls, code.getvalue()])


class _Server(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self.config.app.audience.open()
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.config.app.audience.close()
        await super().shutdown(sockets)


def serve(app: Flask, listening: socket.socket) -> None:
    # No access log: addresses hold ids and keys.
    config = uvicorn.Config(Gateway(app), access_log=False, log_level="warning", server_header=False, lifespan="off", ws="none")
    _Server(config).run([listening])
