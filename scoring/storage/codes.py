"""Short codes, for where a link is too long to type. Each works once, and only for a few minutes."""

import secrets
import time
from typing import NamedTuple

from sqlalchemy import Column, ColumnElement, Double, Table, Text, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from scoring.storage.database import db, new_id
from scoring.storage.installation import add_hits
from scoring.storage.models import ID

MINUTES = 10
# Guessing a TV's code shows the guesser nothing. A link's code gives the right to write, so it is longer.
TV_DIGITS, LINK_DIGITS = 6, 9

codes = Table(
    "codes",
    db.metadata,
    Column("code", Text, primary_key=True),
    # The TV that shows the code. Null for a link's code.
    Column("screen", ID),
    # Where the code leads. Null while a TV waits for a phone.
    Column("address", Text),
    Column("made_at", Double, nullable=False),
    # Like the derived tables, it is no part of an archive.
    info={"derived": True},
)


class Pairing(NamedTuple):
    code: str
    address: str | None


def _fresh() -> ColumnElement[bool]:
    # Bounded on both sides, or a clock that stepped back would lengthen a code's life.
    return codes.c.made_at.between(time.time() - MINUTES * 60, time.time() + MINUTES * 60)


def _issue(digits: int, **values: str) -> str:
    while True:
        code = f"{secrets.randbelow(10**digits):0{digits}}"
        try:
            db.session.execute(delete(codes).where(~_fresh()))
            db.session.execute(insert(codes).values(code=code, made_at=time.time(), **values))
            db.session.commit()
        except IntegrityError:
            db.session.rollback()
        else:
            return code


def count_tries(who: str, tries: int, until: int) -> int:
    """Adds to an address's tries in this period, and returns how many there now are."""
    return add_hits(db.engine, who, tries, until)


def new_screen() -> str:
    return new_id()


def pairing_of(screen: str) -> Pairing | None:
    query = select(codes.c.code, codes.c.address).where(codes.c.screen == screen, _fresh())
    found = db.session.execute(query.order_by(codes.c.made_at.desc())).first()
    return Pairing(*found) if found else None


def new_tv_code(screen: str) -> str:
    return _issue(TV_DIGITS, screen=screen)


def pair(code: str, address: str) -> bool:
    """Sends the TV that shows this code to the address. Sending it there again, as a double tap does, is harmless."""
    free = codes.c.address.is_(None) | (codes.c.address == address)
    waiting = update(codes).where(codes.c.code == code, codes.c.screen.is_not(None), free, _fresh())
    paired = db.session.scalar(waiting.values(address=address).returning(codes.c.code))
    db.session.commit()
    return paired is not None


def release(screen: str) -> None:
    db.session.execute(delete(codes).where(codes.c.screen == screen))
    db.session.commit()


def new_link_code(address: str) -> str:
    return _issue(LINK_DIGITS, address=address)


def redeem(code: str) -> str | None:
    used = delete(codes).where(codes.c.code == code, codes.c.screen.is_(None), _fresh())
    address: str | None = db.session.scalar(used.returning(codes.c.address))
    db.session.commit()
    return address
