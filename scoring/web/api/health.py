from flask import Blueprint

from scoring.storage.installation import must_answer

pages = Blueprint("health", __name__)


@pages.get("/health")
def health() -> dict[str, str]:
    must_answer()
    return {"status": "ok"}
