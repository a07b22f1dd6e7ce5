"""Lets the import page take the database file that the rescue screen gives, by turning it into an archive."""

import io
import sqlite3
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import request
from sqlalchemy.exc import DBAPIError

from referee.rulings import Fault, Refusal
from scoring.storage.database import Unusable, db
from scoring.storage.upgrades import sqlite_version
from scoring.web.factory import create_app

_SQLITE = b"SQLite format 3\0"


def take_database() -> None:
    for upload in request.files.values() if request.endpoint == "importing.take" else ():
        is_database = upload.stream.read(len(_SQLITE)) == _SQLITE
        upload.stream.seek(0)
        if is_database:
            try:
                upload.stream = _archive_of(upload.stream.read())
            except (Unusable, sqlite3.Error, DBAPIError):
                raise Refusal(Fault("pocket_database_unread")) from None


def _archive_of(database: bytes) -> io.BytesIO:
    """An app of its own opens the file, and so brings an older release's tables up to date."""
    from scoring.storage.transfer.archive.exporting import export_archive

    with TemporaryDirectory() as folder:
        (path := Path(folder, "qaid.db")).write_bytes(database)
        if not sqlite_version(path):
            raise Unusable("It has none of Qaid's tables.")
        config = {"DATA_FOLDER": folder, "SQLALCHEMY_DATABASE_URI": f"sqlite:///{path}", "ALONE": True}
        with create_app(config).app_context():
            try:
                export_archive(archive := io.BytesIO())
            finally:
                db.engine.dispose()
    archive.seek(0)
    return archive
