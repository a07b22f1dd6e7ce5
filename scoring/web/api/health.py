from flask import Blueprint
from sqlalchemy import select

from scoring.storage.database import db
from scoring.storage.models import matches

pages = Blueprint("health", __name__)


@pages.get("/health")
def health() -> dict[str, str]:
    db.session.execute(select(matches.c.revision).limit(1))
    return {"status": "ok"}
