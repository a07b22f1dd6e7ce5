"""A throwaway PostgreSQL on loopback, with a database for each data folder."""

import hashlib
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

# Set while the tests run with --postgresql.
current = None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def programs():
    """The folder of PostgreSQL's programs, which Debian keeps off PATH."""
    found = shutil.which("pg_ctl") or max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None)
    return Path(found).resolve().parent if found else None


class Cluster:
    def __init__(self, durable=False):
        self.port, self.password, self.made = free_port(), secrets.token_hex(8), set()
        self.options = f"-p {self.port} -h 127.0.0.1 -k '' -c fsync={'on' if durable else 'off'}"
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None

    def __enter__(self):
        if not programs():
            raise RuntimeError("PostgreSQL is not installed. On Debian: apt-get install postgresql")
        self.folder = Path(tempfile.mkdtemp(prefix="qaid-postgresql-"))
        (self.folder / "password").write_text(self.password)
        if self.user:
            for path in (self.folder, self.folder / "password"):
                shutil.chown(path, self.user)
        self._run("initdb", "-U", "qaid", "-A", "scram-sha-256", "--pwfile=password", "-E", "UTF8", "--no-locale", "-N")
        self.start()
        return self

    def __exit__(self, *_):
        if (self.folder / "data/postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        command = [programs() / program, "-D", "data", *arguments]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL, timeout=120)

    def start(self):
        self._run("pg_ctl", "start", "-w", "-l", "log", "-o", self.options)

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "-w", "-m", mode)

    def url(self, database="postgres"):
        return f"postgresql://qaid:{self.password}@127.0.0.1:{self.port}/{database}"

    def execute(self, statement):
        import psycopg

        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(statement)

    def url_for(self, folder, like="template1"):
        """The database that stands in for the SQLite file in this folder."""
        name = "qaid_" + hashlib.sha256(str(Path(folder).resolve()).encode()).hexdigest()[:12]
        if name not in self.made:
            self.execute(f"CREATE DATABASE {name} TEMPLATE {like}")
            self.made.add(name)
        return self.url(name)
