"""Fetches packages from npm and wheels from PyPI, by pinned version and hash, and keeps them between builds."""

import base64
import hashlib
import os
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs

from scoring.storage.database import Unusable, new_id

PYODIDE = "314.0.7"
# Each package of npm, with its SHA-512. fzstd unpacks Zstandard, which is a fifth smaller than what browsers unpack.
_NPM = {
    f"pyodide@{PYODIDE}": "0YvXxEhfEdpLfb/XkM2BFAeMROq0iMUX2bzzH9pOttyMcWkwq+HbE5uyuGD82LN7y2q+SNvi/6V5JEsOlD2R1A==",
    "fzstd@0.1.1": "dkuVSOKKwh3eas5VkJy1AW1vFpet8TA/fGmVA5krThl8YcOVE/8ZIoEA1+U1vEn5ckxxhLirSdY837azmbaNHA==",
}
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
WHEELS = Path(__file__).with_name("wheels.txt")
_PYTHON = "3.14"
_PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux2014_x86_64")
_PIN = re.compile(r"^(\S+)==(\S+) --hash=sha256:(\w+)$", re.MULTILINE)

Files = dict[str, bytes]


def digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()


def cache_folder(name: str) -> Path:
    folder = Path(os.environ.get("QAID_POCKET_CACHE") or platformdirs.user_cache_path("qaid", appauthor=False), name)
    folder.mkdir(parents=True, exist_ok=True)
    return folder.resolve()


def write_whole(path: Path, data: bytes) -> None:
    """A build that is cut short leaves no half of a file for a server, or for the next build, to trust."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{new_id()}")
    draft.write_bytes(data)
    draft.replace(path)


def cached(path: Path, make: Callable[[], bytes]) -> bytes:
    if not path.exists():
        write_whole(path, make())
    return path.read_bytes()


def node_program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise Unusable(f"Building the pocket edition needs Node.js 18 or later with npm, and `{name}` is not on PATH.")


def run(purpose: str, *command: str | Path, within: str | None = None) -> None:
    done = subprocess.run(command, cwd=within, capture_output=True, encoding="utf-8", errors="replace", check=False)
    if done.returncode:
        raise Unusable(f"Could not {purpose}:\n{(done.stderr or done.stdout).strip()[-1500:]}")


def pyodide() -> Path:
    folder = _from_npm("pyodide", *RUNTIME, "python_stdlib.zip", "pyodide-lock.json")
    # WebAssembly's garbage collection crashes iOS (pyodide#5428, #5670). Each script must keep it from an iPhone.
    for script in (name for name in RUNTIME if name.endswith(".mjs")):
        if b"iPad|iPhone|iPod" not in (folder / script).read_bytes():
            raise Unusable(f"{script} of Pyodide {PYODIDE} has no guard for iOS, where it may crash. Pin another.")
    return folder


def fzstd() -> Path:
    return _from_npm("fzstd", "umd/index.js", "LICENSE")


def _from_npm(name: str, *paths: str) -> Path:
    """The folder that holds these files of the package."""
    pin = next(pin for pin in _NPM if pin.startswith(f"{name}@"))
    folder = cache_folder(pin)
    if all((folder / path).exists() for path in paths):
        return folder
    with TemporaryDirectory() as scratch:
        run(f"fetch {pin} from npm", node_program("npm"), "pack", pin, within=scratch)
        (package,) = Path(scratch).glob("*.tgz")
        if hashlib.sha512(package.read_bytes()).digest() != base64.b64decode(_NPM[pin]):
            raise Unusable(f"What npm gave as {pin} does not have the pinned hash.")
        with tarfile.open(package) as archive:
            for path in paths:
                member = archive.extractfile(f"package/{path}")
                assert member
                write_whole(folder / path, member.read())
    return folder


def pins() -> list[tuple[str, str, str]]:
    """Each wheel's name, version and hash."""
    return _PIN.findall(WHEELS.read_text(encoding="utf-8"))


def wheels() -> dict[str, Files]:
    folder = cache_folder("wheels")
    if not all((folder / sha256).exists() for _, _, sha256 in pins()):
        with TemporaryDirectory() as scratch:
            wanted = ["--python-version", _PYTHON, *(f"--platform={each}" for each in _PLATFORMS)]
            strictly = ["--require-hashes", "--no-deps", "--only-binary=:all:", "--disable-pip-version-check"]
            pip = [sys.executable, "-m", "pip", "download", *wanted, *strictly]
            run("fetch the wheels from PyPI with pip", *pip, "--requirement", WHEELS, "--dest", scratch)
            for wheel in map(Path.read_bytes, Path(scratch).iterdir()):
                write_whole(folder / digest(wheel), wheel)
    return {name.lower(): unzipped(folder / sha256) for name, _, sha256 in pins()}


def unzipped(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in sorted(archive.namelist()) if not name.endswith("/")}
