from flask import Blueprint, current_app

from referee.rulings import Fault, Refusal
from scoring.storage.disk import has_room
from scoring.storage.installation import must_answer

pages = Blueprint("health", __name__)


@pages.get("/health")
def health() -> dict[str, str]:
    must_answer()
    if not has_room(current_app.instance_path):
        raise Refusal(Fault("disk_full"))
    return {"status": "ok"}
