"""Bytes into text, and JSON into objects: one document, one on each line, or an array of them."""

import json
import re
from collections.abc import Iterator
from typing import Any

from referee.rulings import Fault, Refusal

MOST_BYTES = 1024 * 1024
MOST_UPLOAD = 32 * MOST_BYTES
MOST_DEPTH = 16
# Arabic Excel saves Windows-1256.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1256")
_GAP = re.compile(r"[\s\ufeff,]*")
_NOTHING = re.compile(r"\s*+(?:\[\s*+\]\s*+)?")
_ARRAY = re.compile(r"\s*+\[(?=\s*+\{)")
# A line that is neither indented nor the rest of an object.
_NEXT_VALUE = re.compile(r'\n(?=[^\s"\]}])|\Z')


def decode(data: bytes) -> str:
    # Imported late: the pocket edition fetches it only when a file is read.
    import chardet

    found = chardet.detect(data, max_bytes=MOST_UPLOAD, include_encodings=_ENCODINGS, no_match_encoding="cp1256")
    try:
        return data.decode(found["encoding"] or "utf-8").lstrip("\ufeff")
    except UnicodeError:
        raise Refusal(Fault("not_text")) from None


def read_document(data: bytes, most_bytes: int = MOST_BYTES) -> Any:
    """Exactly one JSON value."""
    if len(data) > most_bytes:
        raise _too_large(most_bytes)
    try:
        return _checked(json.loads(data, **_HOOKS))
    except UnicodeError:
        raise Refusal(Fault("not_text")) from None
    except json.JSONDecodeError as error:
        raise _not_json(error) from None
    except RecursionError:
        raise _too_deep() from None


def read_documents(data: bytes) -> Iterator[Any]:
    """Each value of a file in turn. One that cannot be read is yielded as its `Refusal`, and the rest go on."""
    try:
        yield from _documents_in(decode(data))
    except Refusal as refusal:
        yield refusal


def _documents_in(text: str) -> Iterator[Any]:
    text = re.sub("\r\n?", "\n", text)
    if _NOTHING.fullmatch(text):
        raise Refusal(Fault("empty_file"))
    array = _ARRAY.match(text)
    at, begin, window = array.end() if array else 0, -2 * MOST_BYTES, ""
    while (at := _after(_GAP, text, at)) < len(text) or array:
        if array and text.startswith("]", at):
            at, array = at + 1, None
            continue
        if at - begin > MOST_BYTES:
            # The parser sees only so much at a time, so that no value can fill the memory.
            begin, window = at, text[at : at + 2 * MOST_BYTES + 1]
        try:
            value, end = _DECODER.raw_decode(window, at - begin)
            end += begin
        except (json.JSONDecodeError, RecursionError) as error:
            value = _too_deep() if isinstance(error, RecursionError) else _not_json(error, text.count("\n", 0, begin))
            # In an array nothing shows where the next value begins.
            end, array = len(text) if array else _after(_NEXT_VALUE, text, at), None
        try:
            too_large = end - at > MOST_BYTES or len(text[at:end].encode(errors="replace")) > MOST_BYTES
            yield _too_large(MOST_BYTES) if too_large else _checked(value)
        except Refusal as refusal:
            yield refusal
        at = end


def _after(pattern: re.Pattern[str], text: str, at: int) -> int:
    return next(pattern.finditer(text, at)).end()


def _checked(value: Any) -> Any:
    level = [value]
    for _ in range(MOST_DEPTH + 1):
        if not (holders := [each for each in level if type(each) in (dict, list, Refusal)]):
            return value
        level = []
        for each in holders:
            if isinstance(each, Refusal):
                raise each
            level += each.values() if isinstance(each, dict) else each
    raise _too_deep()


def _too_large(most_bytes: int) -> Refusal:
    return Refusal(Fault("too_large", values={"most": most_bytes // 1024}))


def _too_deep() -> Refusal:
    return Refusal(Fault("too_deep", values={"most": MOST_DEPTH}))


def _not_json(error: json.JSONDecodeError, lines_before: int = 0) -> Refusal:
    return Refusal(Fault("not_json", values={"line": lines_before + error.lineno, "column": error.colno}))


def _whole(digits: str) -> int | str:
    # Python refuses to convert very long numbers; as text they get an ordinary refusal.
    return int(digits) if len(digits) < 19 else digits


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any] | Refusal:
    """The refusal is returned, so that the parser still finds where the value ends."""
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            return Refusal(Fault("given_twice", shown(name), {"name": shown(name)}))
        fields[name] = value
    return fields


_HOOKS: dict[str, Any] = {"object_pairs_hook": _once_each, "parse_int": _whole, "parse_constant": str}
_DECODER = json.JSONDecoder(**_HOOKS)


def shown(value: Any) -> str:
    """Some input, short and safe enough to quote in a refusal."""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    text = text[:60] + "…" * (len(text) > 60)
    return text.encode(errors="replace").decode().replace("\0", "?")
