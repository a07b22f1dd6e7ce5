"""The baseline: Flask-SQLAlchemy and nothing else, on the same server software with the same durability."""

import os
from pathlib import Path

import click
import uvicorn
from a2wsgi import WSGIMiddleware
from flask import Flask, request
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import event

from scoring.storage.database import database_url
from scoring.web.serving.server import listen

db = SQLAlchemy()


class Row(db.Model):
    id = db.Column(db.Integer, primary_key=True)
    text = db.Column(db.Text)


def durable(connection, _):
    connection.execute("PRAGMA journal_mode=WAL")
    connection.execute("PRAGMA synchronous=FULL")


def create_bare(folder):
    folder.mkdir(parents=True, exist_ok=True)
    app = Flask("bare")
    app.config["SQLALCHEMY_DATABASE_URI"] = database_url(folder)
    db.init_app(app)
    with app.app_context():
        if db.engine.dialect.name == "sqlite":
            event.listen(db.engine, "connect", durable)
        db.create_all()

    @app.post("/rows")
    def commit():
        db.session.add(Row(text=request.form["hand"]))
        db.session.commit()
        return "saved"

    @app.get("/rows/<int:number>")
    def read(number):
        return db.get_or_404(Row, number).text

    return app


@click.command()
@click.option("--host")
@click.option("--port", type=int)
@click.option("--workers", expose_value=False)
def command(host, port):
    app, listening = create_bare(Path(os.environ["QAID_DATA"])), listen(host, port)
    print(f"http://{host}:{listening.getsockname()[1]}", flush=True)
    uvicorn.Server(uvicorn.Config(WSGIMiddleware(app), log_level="warning", timeout_keep_alive=75)).run([listening])


if __name__ == "__main__":
    command()
