"""JSON text into objects: one document, one on each line, or an array of them."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import Any

from referee.rulings import Fault, Refusal

MOST_BYTES = 1024 * 1024
MOST_UPLOAD = 32 * MOST_BYTES
MOST_DEPTH = 16
_STRINGS = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?', re.DOTALL)
_PUNCTUATION = re.compile(_STRINGS.pattern + r"|[\[\]{},]", re.DOTALL)
_BLANK = re.compile(r"[\s\ufeff]*")
_NOTHING = re.compile(r"[\s\ufeff]*+(?:\[\s*+\]\s*+)?")
_ARRAY = re.compile(r"[\s\ufeff]*+\[(?=[^{]*+\{)")
_NEXT_RECORD = re.compile(r'\n(?=\{.*"game")', re.IGNORECASE)
_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def marked_encoding(data: bytes) -> str | None:
    """The encoding that a byte-order mark names."""
    return next((name for mark, name in _MARKS if data.startswith(mark)), None)


def decode(data: bytes) -> str:
    try:
        return data.decode(marked_encoding(data) or json.detect_encoding(data))
    except UnicodeError:
        raise Refusal(Fault("not_text")) from None


def read_document(data: bytes, most_bytes: int = MOST_BYTES) -> Any:
    """Exactly one JSON value."""
    return _parse(decode(data).strip("\ufeff"), 0, most_bytes)


def read_documents(data: bytes) -> Iterator[Any]:
    """Each value of a file in turn. One that cannot be read is yielded as its `Refusal`, and the rest go on."""
    try:
        text = decode(data).replace("\r\n", "\n").replace("\r", "\n")
    except Refusal as refusal:
        yield refusal
        return
    if _NOTHING.fullmatch(text):
        yield Refusal(Fault("empty_file"))
        return
    if elements := _elements(text):
        yield from (_value(piece, lines_before) for lines_before, piece in elements)
        return
    for lines_before, piece in _pieces(text):
        value = _value(piece, lines_before)
        # A line that was cut off after a comma, a colon or a bracket has swallowed the records below it.
        if isinstance(value, Refusal) and len(parts := _NEXT_RECORD.split(piece)) > 1:
            for part in parts:
                yield _value(part, lines_before)
                lines_before += part.count("\n") + 1
        else:
            yield value


def _value(text: str, lines_before: int) -> Any:
    try:
        return _parse(text, lines_before, MOST_BYTES)
    except Refusal as refusal:
        return refusal


def _elements(text: str) -> list[tuple[int, str]]:
    """Cuts a text that is one whole array into its values, so that the limits hold for each of them."""
    opening = _ARRAY.match(text)
    if not opening:
        return []
    elements, begin, depth, lines_before = [], opening.end(), 1, opening[0].count("\n")
    for mark in _PUNCTUATION.finditer(text, begin):
        depth += (mark[0] in "[{") - (mark[0] in "]}")
        if depth == 0 or (depth == 1 and mark[0] == ","):
            piece = text[begin : mark.start()]
            elements += [(lines_before, piece)] if piece.strip() else []
            begin, lines_before = mark.end(), lines_before + piece.count("\n")
        if depth == 0:
            return elements if mark[0] == "]" and _BLANK.fullmatch(text, begin) else []
    return []


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    """Cuts the text into values. A value may span lines; a broken one on a line of its own spoils no other."""
    lines = [(number, line.strip("\ufeff \t")) for number, line in enumerate(text.split("\n"))]
    lines = [(number, line) for number, line in lines if line.strip()]
    indents = text.split("\n")
    at = 0
    while at < len(lines):
        end, depth = at, 0
        while end < len(lines):
            depth += sum(_depth_changes(lines[end][1]))
            end += 1
            starts_anew = end < len(lines) and lines[end][1].startswith("{") and lines[end - 1][1][-1] not in "[,:"
            if depth <= 0 or (starts_anew and not indents[lines[end][0]].startswith((" ", "\t"))):
                break
        yield lines[at][0], "\n".join(indents[lines[at][0] : lines[end - 1][0] + 1]).strip("\ufeff")
        at = end


def _depth_changes(text: str) -> Iterator[int]:
    return (1 if bracket in "[{" else -1 for bracket in re.findall(r"[\[\]{}]", _STRINGS.sub("", text)))


def _parse(text: str, lines_before: int, most_bytes: int) -> Any:
    if len(text.encode(errors="replace")) > most_bytes:
        raise Refusal(Fault("too_large", values={"most": most_bytes // 1024}))
    depth = 0
    for change in _depth_changes(text):
        depth += change
        if depth > MOST_DEPTH:
            raise Refusal(Fault("too_deep", values={"most": MOST_DEPTH}))
    try:
        return json.loads(text, object_pairs_hook=_once_each, parse_int=_whole, parse_constant=str)
    except json.JSONDecodeError as error:
        raise Refusal(Fault("not_json", values={"line": lines_before + error.lineno, "column": error.colno})) from None


def _whole(digits: str) -> int | str:
    # Python refuses to convert very long numbers; as text they get an ordinary refusal.
    return int(digits) if len(digits) < 19 else digits


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise Refusal(Fault("given_twice", shown(name), {"name": shown(name)}))
        fields[name] = value
    return fields


def shown(value: Any) -> str:
    """Some input, short and safe enough to quote in a refusal."""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    text = text[:60] + "…" * (len(text) > 60)
    return text.encode(errors="replace").decode().replace("\0", "?")
