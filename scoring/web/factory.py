"""Builds the Flask app."""

import os
import pkgutil
import secrets
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

from flask import Flask
from flask_compress import Compress
from flask_migrate import Migrate

from scoring.book.database import data_folder, database_url, db, engine_options, make_durable, plain_failures
from scoring.book.schema import MIGRATIONS, migrate
from scoring.book.shared import setting
from scoring.formats.documents import MOST_BYTES
from scoring.web import assets, errors, guards, logs, pages, public, rates, reader, templating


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
        MAX_CONTENT_LENGTH=MOST_BYTES,
        COMPRESS_ALGORITHM=["br", "gzip"],
        COMPRESS_MIN_SIZE=4096,
        COMPRESS_STREAMS=False,
    )
    app.config.update(given)
    db.init_app(app)
    Migrate(app, db, directory=str(MIGRATIONS))
    with app.app_context(), plain_failures("Cannot open the database"):
        make_durable(db.engine)
        migrate(db.engine)
        app.secret_key = setting(db.engine, "secret_key", secrets.token_hex(32))
    Compress(app)
    for part in (public, rates, guards, reader, assets, templating, errors):
        part.install(app)
    for module in pkgutil.iter_modules(pages.__path__):
        app.register_blueprint(import_module(f"{pages.__name__}.{module.name}").pages)
    return app
