"""The archive's wrapping: gzipped lines of JSON, between one that names the format and one that counts them."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from typing import IO, Any, NamedTuple

from pydantic_core import from_json

from referee.rulings import Fault, Refusal
from scoring.progress import report

# Raise it with any change to what a line holds, and go on reading every earlier one.
FORMAT = 3
_GZIP = b"\x1f\x8b"
_OPENING = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*(?:"format"\s*:\s*\d+\s*,\s*)?"archive"\s*:')


class Room(NamedTuple):
    """How many bytes an archive and one line of it may unpack to, and how many lines and groups it may hold."""

    whole: int
    line: int
    lines: int
    groups: int


ANY_SIZE = Room(2**62, 2**30, 2**62, 2**62)


def damaged(line: int, part: str = "JSON") -> Refusal:
    return Refusal(Fault("archive_damaged", values={"line": line, "part": part}))


def is_archive(data: bytes) -> bool:
    return data.startswith(_GZIP) or bool(_OPENING.match(data))


def write_archive(out: IO[bytes], items: Iterable[tuple[str, Any]]) -> None:
    """It bears no date, so the same contents always give the same file."""
    with gzip.GzipFile("", "wb", 6, out, mtime=0) as packed:

        def put(value: Any) -> None:
            packed.write(json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode() + b"\n")

        put({"archive": "qaid", "format": FORMAT})
        count = 0
        for kind, item in items:
            put({kind: item})
            count += 1
        put({"end": count})


def read_archive(data: bytes, room: Room, stage: str = "checking") -> Iterator[tuple[int, str, Any]]:
    """Each item with its line and kind. Nothing is to be trusted until the last has been read.

    `stage` names the work in reports of progress.
    """
    if not is_archive(data):
        raise Refusal(Fault("not_archive" if data.strip() else "empty_file"))
    lines = _lines(data, room, stage)
    number, opening = next(lines, (1, {}))
    if opening.get("archive") != "qaid":
        raise Refusal(Fault("not_archive"))
    if type(opening.get("format")) is not int or opening["format"] < 1:
        raise damaged(number, "format")
    if opening["format"] > FORMAT:
        raise Refusal(Fault("newer_format", "format", {"value": opening["format"], "most": FORMAT}))
    for count, (number, line) in enumerate(lines):
        if len(line) != 1:
            raise damaged(number)
        ((kind, item),) = line.items()
        if kind == "end":
            # Reading past it is also what makes gzip check its sum.
            if item != count or next(lines, None) is not None:
                raise damaged(number, "end")
            return
        yield number, kind, item
    raise Refusal(Fault("archive_cut_short"))


def _lines(data: bytes, room: Room, stage: str) -> Iterator[tuple[int, dict[str, Any]]]:
    packed = io.BytesIO(data)
    stream = gzip.GzipFile(fileobj=packed) if data.startswith(_GZIP) else packed
    number = size = 0
    while True:
        try:
            line = stream.readline(room.line + 1)
        except (OSError, EOFError, zlib.error):
            raise Refusal(Fault("archive_cut_short")) from None
        if not line:
            return
        report(stage, packed.tell(), len(data))
        number, size = number + 1, size + len(line)
        if size > room.whole or len(line) > room.line or number > room.lines:
            raise Refusal(Fault("archive_too_large"))
        if line.isspace():
            continue
        try:
            value = from_json(line.removeprefix(b"\xef\xbb\xbf"), allow_inf_nan=False)
        except ValueError:
            value = None
        if not isinstance(value, dict):
            raise damaged(number) if number > 1 else Refusal(Fault("not_archive"))
        yield number, value
