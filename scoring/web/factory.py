"""Builds the Flask app."""

import os
import secrets
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

from flask import Flask

from scoring.formats.documents import MOST_BYTES
from scoring.storage.database import data_folder, database_url, db, engine_options, make_durable, plain_failures
from scoring.storage.installation import setting
from scoring.storage.upgrades import MIGRATIONS, migrate
from scoring.web import assets, errors, guards, long_work, templating, visitor
from scoring.web.serving import logs, public, rates

# Each is a package, whose `VIEWS` name its modules that have a `pages` blueprint.
FEATURES = ("home", "table", "referee", "evening", "group", "tournament", "transfer", "live", "api")


def create_app(config: Mapping[str, Any] | None = None) -> Flask:
    """`DATA_FOLDER` and `SQLALCHEMY_DATABASE_URI` in `config` take the place of the environment's."""
    given = dict(config or {})
    folder = Path(given.get("DATA_FOLDER") or data_folder())
    with plain_failures("Cannot make the data folder"):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    logs.install()
    url = given.get("SQLALCHEMY_DATABASE_URI") or database_url(folder)
    app = Flask("qaid", static_folder=None, template_folder=assets.HOME / "templates", instance_path=str(folder))
    app.config.update(
        SQLALCHEMY_DATABASE_URI=url,
        SQLALCHEMY_ENGINE_OPTIONS=engine_options(url),
        PUBLIC_URL=public.public_url(os.environ.get("QAID_PUBLIC_URL", "")),
        RATE_LIMIT=os.environ.get("QAID_RATE_LIMIT", "").strip().lower() != "off",
        # True in the pocket edition, where no other phone can reach the app.
        ALONE=False,
        MAX_CONTENT_LENGTH=MOST_BYTES,
        COMPRESS_ALGORITHM=["br", "gzip"],
        COMPRESS_MIN_SIZE=4096,
        COMPRESS_STREAMS=False,
    )
    app.config.update(given)
    alone = app.config["ALONE"]
    db.init_app(app)
    with app.app_context(), plain_failures("Cannot open the database"):
        make_durable(db.engine, alone)
        migrate(db.engine, alone)
        app.secret_key = setting("secret_key", secrets.token_hex(32))
    if not alone:
        _add_what_a_server_needs(app)
    for part in (public, errors, rates, long_work, guards, visitor, assets, templating):
        part.install(app)
    for feature in FEATURES:
        for view in import_module(f"scoring.web.{feature}").VIEWS:
            app.register_blueprint(import_module(f"scoring.web.{feature}.{view}").pages)
    return app


def _add_what_a_server_needs(app: Flask) -> None:
    from flask_compress import Compress
    from flask_migrate import Migrate

    Migrate(app, db, directory=str(MIGRATIONS))
    Compress(app)
