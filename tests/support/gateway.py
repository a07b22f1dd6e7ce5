"""Requests made straight to a gateway in this process."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from scoring.web.factory import create_app
from scoring.web.serving import gateway


class Caller:
    """A request made straight to the gateway, from any address."""

    def __init__(self, served, path, address="192.0.2.1", method="GET", headers=()):
        self.incoming, self.outgoing = asyncio.Queue(), asyncio.Queue()
        scope = {"type": "http", "method": method, "path": path, "client": (address, 1), "headers": list(headers)}
        scope |= {"query_string": b"", "http_version": "1.1"}
        self.task = asyncio.create_task(served(scope, self.incoming.get, self.outgoing.put))

    async def next(self, field):
        while not (found := (await asyncio.wait_for(self.outgoing.get(), 20)).get(field)):
            pass
        return found

    async def hang_up(self):
        await self.incoming.put({"type": "http.disconnect"})
        await self.task


def run_gateway(tmp_path, scene, most=10):
    app = create_app({"DATA_FOLDER": tmp_path, "RATE_LIMIT": True})
    match = app.test_client().post("/api/v1/matches", json={"game": "kout", "hands": []}).json

    async def main():
        served = gateway.Gateway(app, most)
        served.audience.open()
        try:
            await scene(app, served, f"/api/v1/matches/{match['id']}/events")
        finally:
            served.audience.close()
            app.extensions["workers"].close()
            await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)

    # Playwright keeps an event loop running in the tests' own thread.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, main()).result()
