"""Whatever comes in is either scored and written back unchanged, or refused in words."""

import json

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from referee.games import GAMES
from referee.rulings import Refusal
from scoring.formats.documents import read_documents
from scoring.formats.records import read_record, write_record
from scoring.formats.sheets import write_refusal, write_sheet
from scoring.printing.text import sheet_text
from scoring.wording.translator import Translator
from tests.support.hands import adjust, bid, hokum, sun, typed

thorough = settings(max_examples=200, deadline=None, database=None, suppress_health_check=list(HealthCheck))
RULING = {"hand": 1, "question": {}, "rule": "x", "steps": [{"code": "fouled", "values": {"side": "a"}}]}
SOUND = [
    {
        "format": 1,
        "game": "baloot",
        "rules": {"target": 100, "reverse_kaboot": True},
        "teams": {"a": "الصقور"},
        "played_at": "2026-03-01T21:30:00+03:00",
        "start": {"a": 52},
        "upcoming": {"dealer": 2},
        "rulings": [RULING],
        "hands": [
            hokum(96, projects={"a": ["sira"]}, baloot="b", raised="double", trump="S", seat=1),
            sun(kaboot="b", reverse=True, rules={"level": "strict"}),
            {"foul": "a", "note": "x"},
            adjust(a=-5),
        ],
    },
    {
        "game": "kout",
        "players": ["w", "x", "y", "z"],
        "dealer": 1,
        "hands": [bid("six", tricks={"a": 6}), bid("bawn", foul="b"), typed(5, 0, dealer=3), {"redeal": "misdeal"}],
    },
]
WORDS = sorted(
    {"a", "b", "points", "adjust", "redeal", "rules", "dealer", "sun", "bawn", "gahwa", "four_hundred"}
    | {word for game in GAMES.values() for word in (game.name, *game.play_fields, *(s.name for s in game.switches))}
)
texts = st.sampled_from(WORDS) | st.text(st.characters(exclude_categories=()), max_size=8)
values = st.recursive(
    st.none() | st.booleans() | st.integers(-5, 170) | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=5,
)


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@st.composite
def damaged(draw):
    record = json.loads(json.dumps(draw(st.sampled_from(SOUND))))
    for _ in range(draw(st.integers(1, 3))):
        holder, key = draw(st.sampled_from(list(places(record))))
        how = draw(st.sampled_from(["replace", "remove", "add"]))
        if how == "remove":
            del holder[key]
        else:
            holder[draw(texts) if how == "add" and isinstance(holder, dict) else key] = draw(values)
    return json.dumps(record).encode()


def scored(data):
    """How many records of the file were scored."""
    count = 0
    for document in read_documents(data):
        try:
            if isinstance(document, Refusal):
                raise document
            record, sheet = read_record(document)
        except Refusal as refusal:
            for lang in ("ar", "en"):
                errors = write_refusal(refusal, Translator(lang))["errors"]
                assert errors
                assert all(error["text"].encode() for error in errors)
            continue
        for lang in ("ar", "en"):
            translator = Translator.of(record, lang)
            assert len(write_sheet(record, sheet, translator)["hands"]) == len(record.hands)
            assert sheet_text(record, sheet, translator).encode()
        written = json.dumps(write_record(record), ensure_ascii=False, allow_nan=False).encode()
        assert read_record(json.loads(written)) == (record, sheet)
        count += 1
    return count


def test_the_records_that_get_damaged_are_sound():
    assert scored("\n".join(map(json.dumps, SOUND)).encode()) == 2


@thorough
@given(damaged())
def test_a_damaged_record(data):
    assert scored(data) <= 1


@thorough
@given(st.sampled_from(SOUND), st.integers(0, 500), st.integers(0, 8), st.binary(max_size=8))
def test_damaged_bytes(record, at, cut, junk):
    data = json.dumps(record, ensure_ascii=False, indent=at % 2 or None).encode()
    assert scored(data[:at] + junk + data[at + cut :]) <= 1


@thorough
@given(st.sampled_from(SOUND), st.data())
def test_a_line_cut_off_anywhere_costs_only_itself(record, data):
    line = json.dumps(record)
    cut = line[: data.draw(st.integers(1, len(line) - 1))]
    assert scored("\n".join([line, cut, line]).encode()) == 2
