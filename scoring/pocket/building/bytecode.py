"""Compiles Python ahead of time, which a phone would otherwise do at every launch."""

import io
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from scoring.pocket.building import sources
from scoring.pocket.building.sources import Files, cache_folder, digest, write_whole

_COMPILER = Path(__file__).with_name("compile.mjs")
WITHOUT_DOCSTRINGS = 2


def compiled(files: Files, stdlib: Path, optimize: int = 0) -> Files:
    """The files, with a .pyc in place of each .py. Only what no earlier build has compiled is sent to Pyodide."""
    folder = cache_folder(f"bytecode-{digest(sources.PYODIDE.encode(), _COMPILER.read_bytes())[:12]}")
    keys = {name: digest(f"{optimize}{name}".encode(), data) for name, data in files.items() if name.endswith(".py")}
    missing = {f"{key}/{optimize}/{name}": files[name] for name, key in keys.items() if not (folder / key).exists()}
    if missing:
        with TemporaryDirectory() as scratch:
            Path(scratch, "sources.zip").write_bytes(zipped(missing))
            node = sources.node_program("node")
            sources.run("compile with Pyodide", node, _COMPILER, sources.pyodide(), stdlib, scratch)
            for key, code in sources.unzipped(Path(scratch, "compiled.zip")).items():
                write_whole(folder / key, code)
    others = {name: data for name, data in files.items() if name not in keys}
    return others | {f"{name}c": (folder / key).read_bytes() for name, key in keys.items()}


def zipped(files: Files) -> bytes:
    """Not compressed, and the same bytes for the same files."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return out.getvalue()
