"""Lays the pocket edition out as static files.

What a phone keeps is compressed and cut into pieces, each named by its hash. So it is small on any host, a dropped
connection costs one piece, and a new version downloads only the packs that changed.
"""

import json
import re
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from jinja2 import Environment
from markupsafe import Markup

from scoring.pocket.building import early, sources
from scoring.pocket.building.packs import all_packs, folder_files, modules_of, package_files, packed, standard_library
from scoring.pocket.building.sources import Files, digest, write_whole
from scoring.storage.database import Unusable
from scoring.web import assets
from scoring.wording.catalogues import LANGUAGES
from scoring.wording.translator import Translator

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

SHELL = Path(__file__).parents[1] / "shell"
PIECE_BYTES = 400_000
_GROUND = "#101816"
_LICENCE = re.compile(r"licen[cs]e|copying|notice|OFL", re.IGNORECASE)
# The shell's files that are not scripts of its own page.
_NOT_MODULES = ("launch", "fetcher", "python", "book", "interpreter", "packs")
# The shell is needed to score a hand, `first` to store it in the book, and `later` for the rest.
Stage = Literal["shell", "first", "later"]
_LATER = ("reportlab", "uharfbuzz", "pypdfium2", "openpyxl", "et_xmlfile", "chardet")


@dataclass(slots=True)
class Release:
    """The files that a phone keeps, by their names, and the pieces that they travel in."""

    files: dict[str, dict[str, Any]] = field(default_factory=dict)
    pieces: Files = field(default_factory=dict)

    def add(self, name: str, data: bytes, stage: Stage, folder: str = "", **facts: Any) -> None:
        """Its address on the phone has its hash, unless a `folder` tells its versions apart."""
        sha = digest(data)
        small = sources.cached(sources.cache_folder("zstd") / sha, lambda: zstd.compress(data, 19))
        cut = [small[at : at + PIECE_BYTES] for at in range(0, len(small), PIECE_BYTES)]
        names = [digest(piece)[:32] for piece in cut]
        self.pieces.update(zip(names, cut, strict=True))
        path = f"{folder}/{name}" if folder else f"packs/{name}-{sha[:12]}"
        self.files[name] = dict(facts, path=path, stage=stage, bytes=len(small), pieces=names, hash=sha[:32])

    def size(self, *stages: Stage) -> int:
        return sum(file["bytes"] for file in self.files.values() if file["stage"] in stages)


def build(folder: Path, report: Callable[[str], object] = lambda line: None) -> Release:
    if folder.exists() and not (folder / "pieces").is_dir() and any(folder.glob("[!.]*")):
        raise Unusable(f"{folder} holds other files. Name a new or empty folder, or that of an earlier build.")
    sources.node_program("node")
    report("Fetching Pyodide and the libraries...")
    runtime, wheels = sources.pyodide(), sources.wheels()
    report("Compiling. The first time, this takes a minute or two...")
    stdlib, release = standard_library(), Release()
    lock = {"info": json.loads((runtime / "pyodide-lock.json").read_bytes())["info"], "packages": {}}
    release.add("pyodide-lock.json", json.dumps(lock).encode(), "first", f"pyodide-{sources.PYODIDE}")
    for name in sources.RUNTIME:
        release.add(name, (runtime / name).read_bytes(), "first", f"pyodide-{sources.PYODIDE}")
    release.add("stdlib", stdlib.read_bytes(), "first")
    for name, files in all_packs(wheels, stdlib).items():
        release.add(name, packed(files), "later" if name in _LATER else "first", modules=modules_of(files))
    release.add("licences.txt", licences := _licences(wheels), "later")
    _write(folder, release, {"licences.txt": licences} | _shell(release))
    return release


def _shell(release: Release) -> Files:
    """Adds the shell to the release. Returns the files that a first visit reads straight from the host."""
    release.add("early.json", pages := early.drawn(), "shell")
    files = folder_files(SHELL)
    version = digest(json.dumps(release.files).encode(), *files.values())[:12]
    home, shared = f"shell-{version}", files["release.js"]
    index, not_found, worker = (files.pop(name) for name in ("index.html", "404.html", "service-worker.js"))

    def release_script() -> bytes:
        declared = f"self.RELEASE = {json.dumps({'version': version, 'files': release.files})}".encode()
        return b";\n".join((declared, (sources.fzstd() / "umd/index.js").read_bytes(), shared))

    modules = [name for name in files if name.endswith(".js") and name[:-3] not in _NOT_MODULES]
    page = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True).from_string(index.decode())
    files = {f"{home}/{name}": data for name, data in (files | {"release.js": release_script()}).items()}
    files |= {name: data for name, data in assets.files().items() if name.startswith("icon")}
    files["index.html"] = page.render(both=_in_both_languages, ground=_GROUND, modules=modules, shell=home).encode()
    release.add("shell", packed(files | early.static_files(pages)), "shell")
    # A Qaid server answers host.json itself.
    others = {"404.html": not_found, "host.json": b"null", "manifest.webmanifest": _manifest()}
    return others | files | {"service-worker.js": release_script() + worker}


def _in_both_languages(code: str) -> Markup:
    span = Markup('<span lang="{}" dir="{}">{}</span>')
    readers = map(Translator, LANGUAGES)
    return Markup(" ").join(span.format(each.lang, "rtl" if each.rtl else "ltr", each.say(code)) for each in readers)


def _manifest() -> bytes:
    name = Translator().say("qaid")
    icon = {"type": "image/png", "purpose": "any maskable"}
    icons = [{"src": f"icons/{size}.png", "sizes": f"{size}x{size}", **icon} for size in (192, 512)]
    looks = {"display": "standalone", "background_color": _GROUND, "theme_color": _GROUND, "icons": icons}
    return json.dumps({"name": name, "short_name": name, "start_url": "./", "scope": "./", **looks}).encode()


def _licences(wheels: dict[str, Files]) -> bytes:
    texts = folder_files(Path(__file__).with_name("licences"))
    texts["fzstd"] = (sources.fzstd() / "LICENSE").read_bytes()
    ours = package_files("scoring") | assets.files()
    texts |= {name: data for name, data in ours.items() if name.endswith(".txt") and _LICENCE.search(name)}
    for files in wheels.values():
        about = {name: data for name, data in files.items() if ".dist-info/" in name}
        found = {name: data for name, data in about.items() if _LICENCE.search(name)}
        texts |= found or {name: data for name, data in about.items() if name.endswith("/METADATA")}
    parts = (f"{'=' * 80}\n{name}\n{'=' * 80}\n\n{data.decode(errors='replace')}" for name, data in texts.items())
    return "\n\n".join(parts).encode("utf-8-sig")


def _write(folder: Path, release: Release, plain: Files) -> None:
    """The folder may be in service, so what names a file is written after it, and the old files go last."""
    files = {f"pieces/{name}": piece for name, piece in release.pieces.items()} | plain
    for path, data in files.items():
        write_whole(folder / path, data)
    for piece in (folder / "pieces").iterdir():
        if piece.name not in release.pieces:
            piece.unlink()
    for shell in folder.glob("shell-*"):
        if f"{shell.name}/shell.js" not in plain:
            shutil.rmtree(shell)
