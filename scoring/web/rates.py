"""How many requests one address may make in a minute, over all processes.

A process counts in memory and adds its count to the database's in batches, so that a table playing at any human
pace never pays for a second commit. Each other process can therefore let one batch too many through.
"""

import hmac
import ipaddress
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock
from time import time

from flask import Flask, request
from sqlalchemy import Engine
from sqlalchemy.exc import SQLAlchemyError
from werkzeug.exceptions import TooManyRequests

from scoring.storage.database import db
from scoring.storage.installation import add_hits

PER_MINUTE = {"read": 12_000, "write": 1200, "heavy": 300}
BATCHES = 20
# Printing, pictures, imports and exports.
_HEAVY = (".pdf", ".png", ".zip", ".csv", "/import", "/export")


@dataclass(slots=True)
class _Count:
    hits: int = 0
    unshared: int = 0


class _Rates:
    def __init__(self, engine: Engine, secret: str) -> None:
        self._engine, self._secret = engine, secret.encode()
        self._minute = 0
        self._counts: dict[str, _Count] = {}
        self._lock = Lock()

    def check(self) -> None:
        if request.endpoint in ("static", "health.health"):
            return
        kind = "heavy" if request.path.endswith(_HEAVY) else "read" if request.method in ("GET", "HEAD") else "write"
        minute, second = divmod(int(time()), 60)
        if not self._allows(f"{kind} {household(request.remote_addr or '')}", PER_MINUTE[kind], minute):
            raise TooManyRequests(retry_after=60 - second)

    def _allows(self, who: str, most: int, minute: int) -> bool:
        with self._lock:
            if minute > self._minute:
                self._minute, self._counts = minute, {}
            count = self._counts.setdefault(who, _Count())
            if count.hits >= most:
                return False
            count.hits += 1
            count.unshared += 1
            if count.unshared < most // BATCHES:
                return True
            batch, count.unshared = count.unshared, 0
        # No address is stored. If the database is down, the request itself will say so.
        key = hmac.digest(self._secret, f"{who} {minute}".encode(), "sha256").hex()
        with suppress(SQLAlchemyError):
            total = add_hits(self._engine, key, batch, (minute + 1) * 60)
            with self._lock:
                count.hits = max(count.hits, total + count.unshared)
            return total <= most
        return True


@lru_cache(maxsize=4096)
def household(address: str) -> str:
    """An IPv6 household has a whole /64 to pick addresses from."""
    with suppress(ValueError):
        ip = ipaddress.IPv6Address(address)
        return str(ip.ipv4_mapped or ipaddress.IPv6Address(int(ip) >> 64 << 64))
    return address


def install(app: Flask) -> None:
    if app.config["RATE_LIMIT"]:
        with app.app_context():
            app.before_request(_Rates(db.engine, str(app.secret_key)).check)
