"""Builds pydantic validators from the referee's own type annotations, forgiving how people write.

Case, stray spaces, Arabic digits and the players' variants are accepted. A null field is an absent one.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NotRequired, Union, get_args, get_origin, get_type_hints, is_typeddict

from pydantic_core import ErrorDetails, PydanticCustomError, SchemaValidator, ValidationError
from pydantic_core import core_schema as schema

from referee.record import Longest
from referee.rulings import Fault, Refusal
from scoring.formats.documents import shown
from scoring.wording.spellings import plain, spellings_of

# A refusal names so many faults at most, and an object so many unknown fields. Each costs more than a good value.
MOST_FAULTS = 50
_MOST_UNKNOWN = 10
_WHOLE = re.compile(r"([+-]?) ?([0-9]{1,15})(?:[.٫]0*)?")
_UNWRITABLE = re.compile("[\0\ud800-\udfff]")
_EDGES = re.compile(r"^[\s\ufeff\u200b\u200e\u200f]+|(?<![\s\ufeff\u200b\u200e\u200f])[\s\ufeff\u200b\u200e\u200f]+$")
_TRUTHS = {"true": True, "false": False, "yes": True, "no": False, "نعم": True, "لا": False}
_PYDANTIC_CODES = {"list_type": "not_list", "dict_type": "not_object", "missing": "missing"}
_plain = lru_cache(maxsize=4096)(plain)


@dataclass(frozen=True, slots=True)
class ReadBy:
    """In `Annotated`, names the function that reads a value. It raises `misfit(code)`."""

    read: Callable[[Any], Any]


def misfit(code: str, **values: Any) -> PydanticCustomError:
    """The fault `code`, to which the field's `name` and the given `value` are added."""
    return PydanticCustomError("misfit", "misfit", {"code": code, **values})


class Shape:
    """Reads a TypedDict, or a mapping of field names to annotations, into plain dicts and lists."""

    def __init__(self, fields: Any, name: str = "record", required: Iterable[str] = ()) -> None:
        self.name = name
        whole = _fields(fields, frozenset(required)) if isinstance(fields, Mapping) else _schema(fields)
        self.validator = SchemaValidator(whole)

    def read(self, data: Any) -> Any:
        try:
            return self.validator.validate_python(data)
        except ValidationError as error:
            raise Refusal(*(self._fault(details) for details in error.errors()[:MOST_FAULTS])) from None

    def _fault(self, details: ErrorDetails) -> Fault:
        path = [shown(part) for part in details["loc"] if isinstance(part, str)]
        named = [part for part in path if part not in ("a", "b")] or [self.name]
        values = {"name": named[-1], "value": shown(details["input"]), **details.get("ctx", {})}
        code = values.pop("code", None) or _PYDANTIC_CODES.get(details["type"], "bad_value")
        if "nearest" in values:
            # Finding what was meant is slow, so it waits until the fault is one of those that are told.
            spelling, known = values["nearest"]
            values["nearest"] = str(known[_nearest(spelling, tuple(known))])
        if code == "unknown_field":
            values["name"] = path[-1]
            return Fault(code, path[-1], values)
        return Fault(code, named[-1] if path else None, values)


def whole_number(value: Any) -> int:
    if isinstance(value, int) and not isinstance(value, bool):
        return value
    written = str(value) if isinstance(value, str | float) else ""
    found = _WHOLE.fullmatch(_folded(written).replace("−", "-"))
    # Folding would read 6² as 62, and looks at only the start of a long text.
    if found and sum(c.isdecimal() for c in written) == sum(c.isdecimal() for c in found[0]):
        return int(found[1] + found[2])
    raise misfit("not_number")


def text(value: Any) -> str:
    if isinstance(value, int) and not isinstance(value, bool):
        return str(value)
    if not isinstance(value, str):
        raise misfit("not_string")
    if _UNWRITABLE.search(value):
        raise misfit("bad_character")
    return _EDGES.sub("", value)


def truth(value: Any) -> bool:
    if isinstance(value, bool):
        return value
    if isinstance(value, str) and _folded(value) in _TRUTHS:
        return _TRUTHS[_folded(value)]
    raise misfit("not_boolean")


def one_of(choices: Iterable[Any]) -> Callable[[Any], Any]:
    known = {spelling: choice for choice in choices for spelling in spellings_of(str(choice))}

    def read(value: Any) -> Any:
        spelling = _folded(shown(int(value) if isinstance(value, float) and value.is_integer() else value))
        found = known.get(spelling, known.get(spelling.replace("-", " ")))
        if found is None:
            names = [str(choice) for choice in dict.fromkeys(known.values())]
            raise misfit("unknown_value", nearest=(spelling, known), known=names)
        return found

    return read


def within(least: int, most: int) -> ReadBy:
    def read(value: Any) -> int:
        number = whole_number(value)
        if not least <= number <= most:
            raise misfit("out_of_range", value=number, least=least, most=most)
        return number

    return ReadBy(read)


def field_of(data: Any, name: str) -> Any:
    """One field of an object that is not yet read, however its name is written."""
    if not isinstance(data, dict):
        return None
    # An object with more fields than this is refused anyway.
    fields = islice(data.items(), MOST_FAULTS)
    return next((value for key, value in fields if _folded(str(key)) == _plain(name)), data.get(name))


def _folded(spelling: str) -> str:
    return _plain(spelling[:200])


@lru_cache(maxsize=1024)
def _nearest(spelling: str, known: tuple[str, ...]) -> str:
    return get_close_matches(spelling, sorted(known), n=1, cutoff=0)[0]


def _schema(hint: Any) -> schema.CoreSchema:
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        readers = [mark.read for mark in args[1:] if isinstance(mark, ReadBy)]
        inner = schema.no_info_plain_validator_function(readers[0]) if readers else _schema(args[0])
        sizes = [mark.size for mark in args[1:] if isinstance(mark, Longest)]
        return schema.no_info_after_validator_function(_no_longer(sizes[0]), inner) if sizes else inner
    if origin is NotRequired:
        return _schema(args[0])
    if origin in (Union, UnionType):
        return schema.nullable_schema(_schema(next(arg for arg in args if arg is not NoneType)))
    if origin is list:
        listed = schema.list_schema(_schema(args[0]))
        return listed if args[0] is Any else schema.no_info_wrap_validator_function(_in_pieces, listed)
    if origin is dict:
        return schema.dict_schema() if args[0] is str else _fields(dict.fromkeys(get_args(args[0]), args[1]))
    if is_typeddict(hint):
        return _fields(get_type_hints(hint, include_extras=True), hint.__required_keys__)
    if isinstance(hint, dict):
        return _fields(hint)
    if hint is Any:
        return schema.any_schema()
    read = one_of(args) if origin is Literal else {int: whole_number, str: text, bool: truth}[hint]
    return schema.no_info_plain_validator_function(read)


def _in_pieces(value: Any, read: Callable[[Any], Any]) -> Any:
    """A long list is read no further than the first piece that has faults."""
    if not isinstance(value, list):
        return read(value)
    return [each for first in range(0, len(value), MOST_FAULTS) for each in read(value[first : first + MOST_FAULTS])]


def _no_longer(most: int) -> Callable[[Any], Any]:
    def read(value: Any) -> Any:
        if len(value) > most:
            raise misfit("too_long", most=most)
        return value

    return read


def _fields(hints: Mapping[str, Any], required: frozenset[str] = frozenset()) -> schema.CoreSchema:
    known = {spelling: name for name in hints for spelling in spellings_of(name)}

    def rename(data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        fields: dict[str, Any] = {}
        strangers = 0
        for key, value in data.items():
            if strangers == _MOST_UNKNOWN and key not in hints:
                continue
            name = key if key in hints else known.get(_folded(shown(key)).replace("-", " "))
            if name is None:
                # For `unknown` to raise in its place.
                fields[shown(key)] = _folded(shown(key))
                strangers += 1
            elif name in fields:
                raise misfit("given_twice", name=name)
            elif value is not None:
                fields[name] = value
        return fields

    def unknown(spelling: str) -> None:
        raise misfit("unknown_field", nearest=(spelling, known))

    typed = schema.typed_dict_schema(
        {name: schema.typed_dict_field(_schema(hint), required=name in required) for name, hint in hints.items()},
        extra_behavior="allow",
        extras_schema=schema.no_info_plain_validator_function(unknown),
    )
    return schema.no_info_before_validator_function(rename, typed)
