"""Long work that outlasts its request leaves files, in which any process of the server finds how it stands."""

import os
import pickle
import re
import socket
import time
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from scoring.progress import Progress
from scoring.storage.database import new_id

STORED_SECONDS = 600
# The server shows that unfinished work is alive far more often than this.
_SILENT_SECONDS = 60
_ID = re.compile("[0-9a-f]{40}")


def _machine(data_folder: str) -> str:
    return sha256(ascii((socket.gethostname(), data_folder)).encode()).hexdigest()[:8]


@dataclass(frozen=True, slots=True)
class Work:
    data_folder: str
    id: str
    # See `storage.quota`.
    payer: str | None = None

    @classmethod
    def new(cls, data_folder: str, payer: str | None = None) -> "Work":
        return cls(data_folder, _machine(data_folder) + new_id(), payer)

    @property
    def is_elsewhere(self) -> bool:
        """Whether another machine began it."""
        return bool(_ID.fullmatch(self.id)) and not self.id.startswith(_machine(self.data_folder))

    def _file(self, part: str) -> Path:
        return Path(self.data_folder, "work", f"{self.id}.{part}")

    def write(self, part: str, value: Any) -> None:
        draft = self._file(f"{part}.new")
        draft.parent.mkdir(mode=0o700, exist_ok=True)
        draft.write_bytes(pickle.dumps(value))
        draft.replace(self._file(part))

    def read(self, part: str) -> Any:
        with suppress(OSError):
            return pickle.loads(self._file(part).read_bytes()) if _ID.fullmatch(self.id) else None
        return None

    def note(self, progress: Progress) -> None:
        with suppress(OSError):
            self.write("progress", progress)

    def show_life(self) -> None:
        with suppress(OSError):
            os.utime(self._file("asker"))

    @property
    def is_dead(self) -> bool:
        return _is_older(self._file("asker"), _SILENT_SECONDS)

    def remove(self) -> None:
        for part in ("asker", "progress", "outcome"):
            self._file(part).unlink(missing_ok=True)


def _is_older(path: Path, seconds: float) -> bool:
    with suppress(OSError):
        return abs(time.time() - path.stat().st_mtime) > seconds
    return True


def sweep(data_folder: str) -> None:
    for path in Path(data_folder, "work").glob("*.*"):
        if _is_older(path, STORED_SECONDS):
            path.unlink(missing_ok=True)
