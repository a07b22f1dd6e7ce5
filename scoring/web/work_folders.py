"""Each piece of long work has a folder, where any worker finds its progress and then its reply."""

import json
import re
import shutil
import socket
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from scoring.progress import Progress
from scoring.storage.database import new_id

KEPT_SECONDS = 600
# The server touches the folder of unfinished work far more often than this.
_SILENT_SECONDS = 60
_ID = re.compile("[0-9a-f]{40}")


class Head(NamedTuple):
    status: int
    headers: list[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Work:
    folder: Path

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def request(self) -> Path:
        return self.folder / "request"

    @property
    def reply(self) -> Path:
        return self.folder / "reply"

    @property
    def asker(self) -> dict[str, Any]:
        """The `phone`, `method` and `path` of the request. Empty if there is no such work."""
        return self._read("asker") or {}

    @property
    def progress(self) -> Progress:
        return Progress(*self._read("progress") or ("waiting", 0, 0))

    @property
    def head(self) -> Head | None:
        """None until the reply is whole."""
        found = self._read("head")
        return Head(found[0], [(name, value) for name, value in found[1]]) if found else None

    def is_silent(self, seconds: float = _SILENT_SECONDS) -> bool:
        try:
            return abs(time.time() - self.folder.stat().st_mtime) > seconds
        except OSError:
            return True

    @property
    def broken_by(self) -> str | None:
        """The fault's code, if there will be no reply."""
        return self._read("broken") or ("work_broken_off" if self.is_silent() else None)

    def note(self, progress: Progress) -> None:
        with suppress(OSError):
            self._write("progress", progress)

    def finish(self, head: Head, body: Iterable[bytes]) -> None:
        with self.reply.open("wb") as out:
            out.writelines(body)
            length = str(out.tell())
        others = [each for each in head.headers if each[0].lower() != "content-length"]
        self._write("head", Head(head.status, [*others, ("Content-Length", length)]))

    def break_off(self, code: str) -> None:
        for spoiled in (self.request, self.reply):
            with suppress(OSError):
                spoiled.unlink()
        with suppress(OSError):
            self._write("broken", code)

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def _write(self, name: str, value: Any) -> None:
        draft = self.folder / f"{name}.new"
        draft.write_text(json.dumps(value), encoding="ascii")
        draft.replace(self.folder / name)

    def _read(self, name: str) -> Any:
        with suppress(OSError, ValueError):
            return json.loads((self.folder / name).read_bytes())
        return None


class Works:
    """The work folders of one data folder."""

    def __init__(self, data_folder: str) -> None:
        self._folder = Path(data_folder, "work")
        self._mark = sha256(ascii((socket.gethostname(), data_folder)).encode()).hexdigest()[:8]

    def begin(self, **asker: Any) -> Work:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        work = Work(self._folder / f"{self._mark}{new_id()}")
        work.folder.mkdir()
        work._write("asker", asker)
        return work

    def find(self, work_id: str) -> Work | None:
        work = Work(self._folder / work_id)
        return work if _ID.fullmatch(work_id) and work.asker else None

    def is_elsewhere(self, work_id: str) -> bool:
        """Whether another machine began it."""
        return bool(_ID.fullmatch(work_id)) and not work_id.startswith(self._mark)

    def sweep(self) -> None:
        for work in map(Work, self._folder.glob("*")):
            if work.is_silent(KEPT_SECONDS):
                work.remove()
