"""Whatever a file holds, it is read or refused: never a traceback, and never a page that fails later."""

import copy
import gzip
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from referee.rulings import Refusal
from referee.sides import Score
from scoring.formats.archives import ANY_SIZE
from scoring.formats.records import read_record
from scoring.formats.spreadsheets.qaid_csv import write_csv
from scoring.play.matches import agreements, changes
from scoring.storage.evenings.seating import agree_with_names
from scoring.storage.evenings.starting import store_record
from scoring.storage.evenings.undoing import undo
from scoring.storage.matches.store import find_match
from scoring.storage.transfer.archive.checking import check_archive
from scoring.storage.transfer.erasing import delete_group
from scoring.wording.translator import Translator
from tests.support.match_files import read_matches
from tests.support.stored_group import (
    PHONE,
    Browser,
    change,
    exported,
    imported,
    new_app,
    packed,
    pages_of,
    play,
    unpacked,
)

fuzzing = settings(deadline=None, suppress_health_check=list(HealthCheck), database=None, derandomize=True)
WORDS = [
    "",
    "لنا",
    "لهم",
    "us",
    "them",
    "#",
    "Total",
    "المجموع",
    "مجموع لنا",
    "them total",
    "start",
    "qaid",
    "-",
    "---",
]
CELLS = st.sampled_from([*WORDS, '"', "{}", "Total: 5", "1.", "x"]) | st.integers(-2, 30).map(str) | st.text(max_size=4)
HEADERS = st.sampled_from(["", "us,them\n", "#,لهم,لنا\n", "x,y,z\n", "us total,them total\n", "sep=,\n", "sep= \n"])
GAMES = st.sampled_from([None, "baloot", "kout"])
NAMES = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=20)
JUNK = [None, True, -1, 0, 2, 7, 500, 10**30, 1.0, "", "a", "b", "x", "\0", "sun", "0" * 32, [], {}, [1], {"a": 1}]


def say(refusal):
    assert refusal.faults
    for fault in refusal.faults:
        assert all(Translator(lang).fault(fault).encode() for lang in ("ar", "en"))


def read_or_refuse(data, game):
    results = list(read_matches(data, game))
    assert results
    for result in results:
        if isinstance(result, Refusal):
            say(result)
        else:
            assert list(read_matches(write_csv([result], "ar"))) == [result]


@settings(fuzzing, max_examples=200)
@given(HEADERS, st.lists(st.lists(CELLS, max_size=4), max_size=7), GAMES)
def test_any_table(header, rows, game):
    read_or_refuse((header + "\n".join(map(",".join, rows))).encode(errors="replace"), game)


@fuzzing
@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"us,them\n", b"\x1f\x8b"]), st.binary(max_size=60), GAMES)
def test_any_bytes(opening, data, game):
    read_or_refuse(opening + data, game)
    for each in (opening + data, gzip.compress(b'{"archive":"qaid","format":1}\n' + data)):
        with pytest.raises(Refusal) as refused:
            check_archive(each, ANY_SIZE)
        say(refused.value)


@fuzzing
@given(NAMES, NAMES, NAMES, st.sampled_from(["ar", "en"]))
def test_any_text_survives_an_export(team, player, note, lang):
    record = {"game": "baloot", "teams": {"a": team}, "players": [player] * 4}
    scored = read_record(record | {"hands": [{"points": {"a": 16}, "note": note}]})
    assert list(read_matches(write_csv([scored], lang))) == [scored]


@fuzzing
@given(st.data())
def test_any_edit_to_an_export(data):
    hands = [{"bid": "six", "bidder": "a", "made": True}, {"adjust": {"b": -2}, "reason": "x"}]
    text = write_csv([read_record({"game": "kout", "hands": hands})], "en").decode()
    at = data.draw(st.integers(0, len(text)))
    edited = text[:at] + data.draw(CELLS | st.sampled_from(",\n")) + text[at + data.draw(st.integers(0, 40)) :]
    read_or_refuse(edited.encode(errors="replace"), data.draw(GAMES))


@fuzzing
@given(st.lists(st.tuples(st.integers(0, 60), st.integers(0, 60)), min_size=1, max_size=12), st.booleans())
def test_numbered_hands_with_their_total_are_always_read_as_written(hands, swapped):
    rows = [("#", "us", "them"), *((n, *hand) for n, hand in enumerate(hands, 1))]
    rows.append(("Total", *map(sum, zip(*hands, strict=True))))
    text = "\n".join(";".join(map(str, row[::-1] if swapped else row)) for row in rows)
    sheets = [sheet for _, sheet in read_matches(text.encode(), "baloot")]
    assert [row.points for sheet in sheets for row in sheet.rows] == hands
    # A list is cut only where a match has been won.
    assert all(sheet.standing.winner for sheet in sheets[:-1])


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    app = new_app(tmp_path_factory.mktemp("fuzzed"))
    with app.app_context():
        ids = play()
    lines = unpacked(exported(app))
    with app.app_context():
        delete_group(ids["group"])
    return app, ids, lines


def places(value, path=()):
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, each in inner:
        yield (*path, key)
        yield from places(each, (*path, key))


def altered(lines, path, value):
    """`...` removes the value."""
    holder = lines = copy.deepcopy(lines)
    for key in path[:-1]:
        holder = holder[key]
    if value is ...:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return packed(lines)


def assert_harmless(app, ids, data, altered_id):
    try:
        (contents,) = check_archive(data, ANY_SIZE)
    except Refusal as refusal:
        say(refusal)
        return
    imported(app, data)
    client = Browser(app, PHONE).client
    its_pages = [address for address in pages_of(app, ids, printed=False) if altered_id in address]
    for address in ["/", f"/g/{ids['group']}", f"/e/{ids['evening']}", *its_pages]:
        assert client.get(address).status_code < 500, address
    with app.app_context():
        delete_group(contents.group["id"])


@pytest.mark.proof
@settings(fuzzing, max_examples=15)
@given(st.data())
def test_an_altered_archive_is_refused_or_harmless(sample, data):
    app, ids, lines = sample
    path = data.draw(st.sampled_from([path for path in places(lines) if len(path) > 2]))
    junk = data.draw(st.sampled_from([..., *JUNK]))
    assert_harmless(app, ids, altered(lines, path, junk), lines[path[0]][path[1]]["id"])


def table_changes(game):
    played = {
        "baloot": [{"contract": "sun", "buyer": "a", "kaboot": "b", "reverse": True}, {"foul": "a", "seat": 4}],
        "kout": [{"bid": "bawn", "bidder": "b", "made": True, "seat": 6}, {"bid": "six", "bidder": "a", "foul": "b"}],
    }
    plain = [{"points": {"a": 44}, "dealer": 4}, {"redeal": "misdeal"}, {"adjust": {"b": -9}, "reason": "x"}]
    hands, numbers = st.sampled_from(played[game] + plain), st.integers(1, 3)
    switch = {"reverse_kaboot": st.booleans()} if game == "baloot" else {"players": st.sampled_from([4, 6])}
    rules = st.fixed_dictionaries({}, optional={"target": st.sampled_from([51, 101]), **switch})
    bids = st.sampled_from([None, {"bid": "bab", "bidder": "b", "seat": 6}] if game == "kout" else [None])
    return st.one_of(
        hands.map(changes.add_hand),
        st.builds(changes.amend_hand, hands, number=numbers),
        st.builds(changes.remove_hand, number=numbers),
        st.just(undo),
        st.just(agreements.rescore),
        st.builds(agreements.agree, rules=rules, dealer=st.none() | st.integers(1, 6)),
        st.builds(agreements.agree, start=st.builds(Score, numbers, st.sampled_from([0, 200]))),
        st.builds(agree_with_names, names=st.lists(st.sampled_from(["", "x", "y"]), min_size=4, max_size=4)),
        bids.map(agreements.call_bid),
    )


@settings(fuzzing, max_examples=15)
@given(st.sampled_from(["baloot", "kout"]), st.data())
def test_whatever_a_table_does_its_archive_is_sound(sample, game, data):
    app = sample[0]
    with app.app_context():
        match_id = store_record(*read_record({"game": game, "hands": []}))
        for each in data.draw(st.lists(table_changes(game), min_size=8, max_size=20)):
            with suppress(Refusal):
                change(match_id, each)
        group_id = find_match(match_id).group_id
    (contents,) = check_archive(exported(app, group_id), ANY_SIZE)
    assert contents.kinds[match_id] == "match"
