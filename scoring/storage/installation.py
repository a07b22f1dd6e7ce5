"""What the processes of one installation share through its database: settings and counts."""

import time

from sqlalchemy import delete, select

from scoring.storage.database import db, transaction, upsert
from scoring.storage.models import matches, rates, settings

DAY = 24 * 3600


@transaction()
def setting(name: str, first_value: str) -> str:
    """The stored value. Of processes that start together, the first to store one wins."""
    stored = select(settings.c.value).where(settings.c.name == name)
    if db.session.scalar(stored) is None:
        db.session.execute(upsert(settings).values(name=name, value=first_value).on_conflict_do_nothing())
    return str(db.session.scalar(stored))


@transaction()
def add_to_count(key: str, amount: int, expires_at: float) -> int:
    """Adds this process's count to the others', and returns the sum."""
    # A count from far ahead was made before the clock stepped back. A minute is allowed for others' clocks.
    db.session.execute(delete(rates).where(~rates.c.expires_at.between(time.time() - 60, time.time() + DAY + 60)))
    adding = upsert(rates).values(key=key, hits=amount, expires_at=expires_at)
    adding = adding.on_conflict_do_update(index_elements=["key"], set_={"hits": rates.c.hits + amount})
    return int(db.session.execute(adding.returning(rates.c.hits)).scalar_one())


def must_answer() -> None:
    """Fails as a save would if the database is away."""
    db.session.execute(select(matches.c.revision).limit(1))
