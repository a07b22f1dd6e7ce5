"""How much one address may store in a day by the routes that are open to anyone."""

import time
from functools import partial

from flask import g

from referee.rulings import Fault, Refusal
from scoring.storage.database import before_commit
from scoring.storage.installation import DAY, add_to_count

MOST_BYTES = 100 * 1024 * 1024


def charge(size: int) -> None:
    """Counts new rows against `g.payer`, if the request has one."""
    if payer := g.get("payer"):
        # The count is the last row to be locked, so no transaction holds it while waiting for another.
        before_commit(partial(_pay, payer, size))


def _pay(payer: str, size: int) -> None:
    midnight = (time.time() // DAY + 1) * DAY
    # What was stored earlier decides, so that one import may be larger than the quota.
    if add_to_count(payer, size, midnight) - size >= MOST_BYTES:
        raise Refusal(Fault("quota_used"))
