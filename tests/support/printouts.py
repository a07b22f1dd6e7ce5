"""Reading PDFs back, and an invented evening to print."""

import io
import re
import shutil
import subprocess

import pypdfium2
import pytest
from PIL import Image

from scoring.formats.records import read_record
from scoring.play.matches.played import PlayedMatch, Session
from scoring.storage.database import db
from scoring.storage.diwaniyas import create_group
from scoring.storage.evenings.store import create_evening
from scoring.storage.matches.store import create_match


def plain(text):
    return " ".join(re.sub("[\u200e\u200f\u202a-\u202e\u2066-\u2069]", "", text).split())


def pages_of(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return [plain(page.get_textpage().get_text_range()) for page in document]


def pdfium_text(pdf):
    return " ".join(pages_of(pdf))


def poppler_text(pdf):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not on PATH")
    read = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True, timeout=60)
    assert read.stderr == b""
    return plain(read.stdout.decode())


def size_of(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return tuple(round(length) for length in document[0].get_size())


def colours_in(picture):
    """Those of a PNG that cover more than a speck."""
    image = Image.open(io.BytesIO(picture))
    return {"#" + bytes(colour).hex() for count, colour in image.getcolors(image.width * image.height) if count > 100}


def played(record):
    return PlayedMatch.of(*read_record(record))


def session(*records):
    return Session(tuple(played(record) for record in records))


def store(app, records, tables=None, zone="Asia/Kuwait"):
    """The ids of a new evening and of its matches."""
    with app.app_context():
        group = create_group()
        evening = create_evening(group, zone)
        placed = zip(records, tables or [1] * len(records), strict=True)
        ids = [create_match(*read_record(record), group, evening, table_number=table) for record, table in placed]
        db.session.commit()
    return evening, ids


def sun(buyer, count):
    return {"contract": "sun", "buyer": buyer, "count": {buyer: count}}


def kaboot(side):
    return {"contract": "sun", "buyer": side, "kaboot": side}


def bid(name, side, made=True):
    return {"bid": name, "bidder": side, "made": made}


def won_by(side, players=(), **more):
    return {"game": "baloot", "players": list(players), "hands": [{"points": {side: 152}}], **more}


SAAD, FAHAD, NASSER, ALI, JASIM, ABU = "سعد", "فهد", "ناصر", "Ali", "بوچاسم", "أبو عبدالله"
EVENING = [
    # 0-44, 0-88, 20-94, 64-94, 84-100, 128-100, 148-106, 168-112
    {
        "game": "baloot",
        "players": [SAAD, FAHAD, NASSER, ALI],
        "played_at": "2026-03-01T23:30:00+03:00",
        "hands": [
            kaboot("b"),
            kaboot("b"),
            sun("a", 100),
            kaboot("a"),
            sun("a", 100),
            kaboot("a"),
            *[sun("a", 100)] * 2,
        ],
    },
    # 7-0, 7-12, 7-48, 15-48, 15-53
    {
        "game": "kout",
        "rules": {"target": 51},
        "teams": {"a": "الصقور", "b": "Falcons"},
        "players": [SAAD, JASIM, NASSER, ABU, FAHAD, ALI],
        "played_at": "2026-03-02T00:20:00+03:00",
        "hands": [bid("seven", "a"), bid("six", "a", False), bid("bawn", "b"), bid("eight", "a"), bid("bab", "b")],
    },
    # 14-12, unfinished
    {
        "game": "baloot",
        "players": [JASIM, "مُحَمَّد", ABU, SAAD],
        "played_at": "2026-03-02T01:05:00+03:00",
        "hands": [sun("a", 67)],
    },
]
