"""An evening's counter, which orders its matches, hands and arrivals.

It reads as a time, and keeps up with the clock. When the clock steps back, it counts on from where it was.
"""

import time
from collections.abc import Iterable

TICK = 0.001


def stamp_after(earlier: Iterable[float]) -> float:
    return max(time.time(), max(earlier, default=0) + TICK)
