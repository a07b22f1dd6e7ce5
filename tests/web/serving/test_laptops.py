"""What a host's own computer may do, with stand-ins for Windows and for its network adapters."""

import asyncio
import socket
from asyncio.proactor_events import BaseProactorEventLoop
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import ifaddr
import pytest
import uvicorn

from scoring.web.serving import server
from scoring.web.serving.windows import keep_accepting


@pytest.mark.parametrize(
    ("virtual", "address"),
    [
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("Hyper-V Virtual Ethernet Adapter", "192.168.0.1"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "192.168.2.1"),
        ("virbr0", "192.168.122.1"),
        ("utun3", "10.0.0.2"),
    ],
)
@pytest.mark.parametrize("wifi", ["192.168.100.7", "172.20.10.2"])
def test_the_qr_code_gives_the_wifi_address_before_a_virtual_adapters(monkeypatch, virtual, address, wifi):
    cards = {"lo": "127.0.0.1", virtual: address, "Intel(R) Wi-Fi 6 AX201 160MHz": wifi}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in cards.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert server.addresses("0.0.0.0", 80) == [f"http://{ip}:80/" for ip in (wifi, address, "127.0.0.1")]


@pytest.mark.parametrize(("mended", "closed"), [(False, True), (True, False)])
def test_windows_goes_on_accepting_after_a_phone_drops_a_connection(mended, closed):
    """asyncio's own accepting code, over a stand-in for Windows' completion ports."""
    dropped = OSError("The specified network name is no longer available")
    dropped.winerror = 64
    proactor = Mock()
    proactor.select.return_value = []
    loop = BaseProactorEventLoop(proactor)
    waiting, failed = loop.create_future(), loop.create_future()
    failed.set_exception(dropped)
    accept = proactor.accept = Mock(side_effect=[failed, waiting])
    if mended:
        keep_accepting(proactor)

    async def serve(listener):
        async with await loop.create_server(asyncio.Protocol, sock=listener):
            for _ in range(10):
                await asyncio.sleep(0)
            outcome = listener.fileno() == -1, accept.call_count
            waiting.cancel()
            return outcome

    # Playwright's loop may be running in this thread.
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as thread:
        assert thread.submit(loop.run_until_complete, serve(listener)).result() == (closed, 1 + mended)
    loop.close()


def test_an_idle_connection_outlasts_caddys_two_minutes(monkeypatch):
    started = []
    monkeypatch.setattr(server, "_gateway", lambda app: app)
    monkeypatch.setattr(uvicorn, "Config", lambda app, **options: options)
    monkeypatch.setattr(uvicorn, "Server", lambda options: started.append(options) or Mock())
    server.serve(Mock(), Mock())
    assert started[0]["timeout_keep_alive"] > 120
