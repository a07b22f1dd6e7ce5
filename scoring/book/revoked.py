"""An evening whose scorer has revoked the other phones is kept only by those who have shown its new keys."""

from sqlalchemy import ColumnElement, select

from scoring.book.tables import entries, matches

_PLAYED = matches.alias()


def keys_replaced(evening_id: ColumnElement[str]) -> ColumnElement[bool]:
    replaced = select(entries.c.revision).join(_PLAYED, _PLAYED.c.id == entries.c.match_id)
    found = replaced.where(_PLAYED.c.evening_id == evening_id, entries.c.kind == "new_key")
    return found.correlate_except(entries, _PLAYED).exists()
