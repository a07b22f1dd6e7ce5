"""The key that signs cookies, made on first start."""

import secrets
from pathlib import Path

from filelock import FileLock


def secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    with FileLock(folder / "migrate.lock"):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_hex(32))
        return path.read_text().strip()
