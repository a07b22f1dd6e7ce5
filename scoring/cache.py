"""The one cache: what was worked out for a revision is shared until the revision changes. Each process has its own."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sized
from dataclasses import dataclass, field
from threading import Lock
from typing import Any, TypeVar

from flask import current_app

T = TypeVar("T")

MOST_BYTES = 32 * 1024 * 1024
# What a value is taken to weigh, unless it is a longer text.
_LEAST_BYTES = 64 * 1024
_NOT_MADE = object()
_lock = Lock()


@dataclass(slots=True)
class _Slot:
    revision: object
    value: Any = _NOT_MADE
    making: Lock = field(default_factory=Lock)
    weight: int = _LEAST_BYTES


def cached(key: Hashable, revision: object, make: Callable[[], T]) -> T:
    """A room asks all at once, so the first makes the value and the others wait for it."""
    with _lock:
        slots: OrderedDict[Hashable, _Slot] = current_app.extensions.setdefault("cache", OrderedDict())
        if (slot := slots.get(key)) is None or slot.revision != revision:
            slot = slots[key] = _Slot(revision)
            while sum(each.weight for each in slots.values()) > MOST_BYTES:
                slots.popitem(last=False)
        if key in slots:
            slots.move_to_end(key)
    with slot.making:
        if slot.value is _NOT_MADE:
            slot.value = make()
            slot.weight = max(_LEAST_BYTES, len(slot.value) if isinstance(slot.value, Sized) else 0)
    value: T = slot.value
    return value
