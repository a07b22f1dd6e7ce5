"""Short codes, for where a link is too long to type. Each works once, and only for a few minutes."""

import secrets
import time
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, select, update

from scoring.storage.database import db, new_id, transaction, upsert
from scoring.storage.models import codes

MINUTES = 10
# Guessing a TV's code shows the guesser nothing. A link's code gives the right to write, so it is longer.
TV_DIGITS, LINK_DIGITS = 6, 9


class Pairing(NamedTuple):
    code: str
    address: str | None


def _fresh() -> ColumnElement[bool]:
    # Bounded on both sides, or a clock that stepped back would lengthen a code's life.
    return codes.c.made_at.between(time.time() - MINUTES * 60, time.time() + MINUTES * 60)


@transaction()
def _issue(digits: int, **values: str) -> str:
    db.session.execute(delete(codes).where(~_fresh()))
    while True:
        code = f"{secrets.randbelow(10**digits):0{digits}}"
        issuing = upsert(codes).values(code=code, made_at=time.time(), **values).on_conflict_do_nothing()
        if db.session.scalar(issuing.returning(codes.c.code)):
            return code


def new_screen() -> str:
    return new_id()


def pairing_of(screen: str) -> Pairing | None:
    query = select(codes.c.code, codes.c.address).where(codes.c.screen == screen, _fresh())
    found = db.session.execute(query.order_by(codes.c.made_at.desc())).first()
    return Pairing(*found) if found else None


def new_tv_code(screen: str) -> str:
    return _issue(TV_DIGITS, screen=screen)


@transaction()
def pair(code: str, address: str) -> bool:
    """Sends the TV that shows this code to the address. Sending it there again, as a double tap does, is harmless."""
    free = codes.c.address.is_(None) | (codes.c.address == address)
    waiting = update(codes).where(codes.c.code == code, codes.c.screen.is_not(None), free, _fresh())
    paired = db.session.scalar(waiting.values(address=address).returning(codes.c.code))
    return paired is not None


@transaction()
def release(screen: str) -> None:
    db.session.execute(delete(codes).where(codes.c.screen == screen))


def new_link_code(address: str) -> str:
    return _issue(LINK_DIGITS, address=address)


@transaction()
def redeem(code: str) -> str | None:
    used = delete(codes).where(codes.c.code == code, codes.c.screen.is_(None), _fresh())
    address: str | None = db.session.scalar(used.returning(codes.c.address))
    return address
