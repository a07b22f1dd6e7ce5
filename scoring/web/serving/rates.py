"""How many requests one address may make in a minute, over all processes.

A process counts in memory and adds its count to the database's in batches, so that a table playing at any human
pace never pays for a second commit. Each other process can therefore let one batch too many through.
"""

import hmac
import ipaddress
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock

from flask import Flask, g, request
from sqlalchemy.exc import SQLAlchemyError
from werkzeug.exceptions import TooManyRequests

from scoring.storage.installation import DAY, add_to_count
from scoring.web.long_work import WORK

PER_MINUTE = {"read": 12_000, "write": 1200, "heavy": 300}
BATCHES = 20
# Printing, pictures, imports and exports.
_HEAVY = (".pdf", ".png", ".zip", ".csv", ".xlsx", "/import", "/export")


@dataclass(slots=True)
class _Count:
    hits: int = 0
    unshared: int = 0


class _Rates:
    def __init__(self, secret: str) -> None:
        self._secret = secret.encode()
        self._minute = 0
        self._counts: dict[str, _Count] = {}
        self._lock = Lock()

    def check(self) -> None:
        if request.endpoint in ("static", "health.health"):
            return
        # A progress page asks again every second, at the address of its work.
        heavy = request.path.endswith(_HEAVY) and not (request.method == "GET" and WORK in request.args)
        kind = "heavy" if heavy else "read" if request.method in ("GET", "HEAD") else "write"
        address = household(request.remote_addr or "")
        if not self._allows(f"{kind} {address}", PER_MINUTE[kind]):
            raise TooManyRequests(retry_after=60 - int(time.time()) % 60)
        # An address that names nothing stored asks for no key.
        if request.method == "POST" and not any(name.endswith("_id") for name in request.view_args or ()):
            g.payer = self._key(f"stored {address} {time.time() // DAY}")

    def _key(self, who: str) -> str:
        """No address is stored."""
        return hmac.digest(self._secret, who.encode(), "sha256").hex()

    def _allows(self, who: str, most: int) -> bool:
        with self._lock:
            minute = int(time.time()) // 60
            # Not only a later minute: after the clock steps back, the counts would stand until it caught up.
            if minute != self._minute:
                self._minute, self._counts = minute, {}
            count = self._counts.setdefault(who, _Count())
            if count.hits >= most:
                return False
            count.hits += 1
            count.unshared += 1
            if count.unshared < most // BATCHES:
                return True
            batch, count.unshared = count.unshared, 0
        # If the database is down, the request itself will say so.
        with suppress(SQLAlchemyError):
            total = add_to_count(self._key(f"{who} {minute}"), batch, (minute + 1) * 60)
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
        app.before_request(_Rates(str(app.secret_key)).check)
