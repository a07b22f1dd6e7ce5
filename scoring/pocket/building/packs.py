"""What Python has on the phone: the standard library, a pack for each library, and one for Qaid.

A pack is the length of its list, the list of its files' names and sizes in JSON, and then the files.
"""

import json
import re
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from scoring.pocket.building import sources
from scoring.pocket.building.bytecode import WITHOUT_DOCSTRINGS, compiled, zipped
from scoring.pocket.building.sources import Files
from scoring.web import assets
from scoring.web.factory import create_app
from scoring.wording.catalogues import LANGUAGES, catalogue

UNUSED_STDLIB = re.compile(
    r"(_pydatetime|_pydecimal|_pyio|_pyrepl|bdb|cProfile|doctest|ftplib|imaplib|mailbox|optparse|pdb"
    r"|pickletools|plistlib|poplib|profile|pstats|pydoc|smtplib|trace|unittest|xmlrpc)[./]"
)
UNUSED = re.compile(
    r".*\.dist-info/|.*\.(pyi|pyx|pxd|c|h|typed)$|.*-linux-gnu\.so$"
    rf"|babel/(messages/|locale-data/(?!({'|'.join(LANGUAGES)}|root)\.dat))"
    r"|sqlalchemy/(testing|ext/asyncio|dialects/(mssql|mysql|oracle))/|alembic/(testing|templates)/"
    r"|pydantic/(v1/|mypy)|werkzeug/debug/|wtforms/locale/|flask_wtf/i18n|mako/(testing|ext)/"
    r"|reportlab/(fonts|graphics|platypus)/|pypdfium2_cli/|uharfbuzz/_harfbuzz_test"
)
_STAND_INS = {
    # ReportLab imports Pillow, which has no wheel for Pyodide, but uses it only for photographs.
    "reportlab": {"PIL.py": b"Image = None\n"},
    # Flask imports the development server, and with it much of the standard library.
    "werkzeug": {"werkzeug/serving.py": b"run_simple = is_running_from_reloader = None\n"},
}
_FONTS = "scoring/printing/pdf/fonts/"
_NOT_FOR_THE_PHONE = re.compile(r".*__pycache__/|.*\.po$|scoring/(cli|templates|static|pocket/(building|shell))/")


def packed(files: Files) -> bytes:
    names = sorted(files)
    listed = json.dumps([(name, len(files[name])) for name in names]).encode()
    return b"".join((len(listed).to_bytes(4), listed, *(files[name] for name in names)))


def modules_of(files: Files) -> list[str]:
    """The first import of one of these unpacks the pack."""
    return sorted(top[1] for name in files if (top := re.fullmatch(r"(\w+)(/__init__)?\.pyc", name)))


def standard_library() -> Path:
    original = sources.pyodide() / "python_stdlib.zip"
    used = {name: data for name, data in sources.unzipped(original).items() if not UNUSED_STDLIB.match(name)}
    data = zipped(compiled(used, original, WITHOUT_DOCSTRINGS))
    sources.cached(path := sources.cache_folder("stdlib") / f"{sources.digest(data)}.zip", lambda: data)
    return path


def all_packs(wheels: dict[str, Files], stdlib: Path) -> dict[str, Files]:
    own = {**package_files("referee"), **package_files("scoring")}
    fonts = {name: own.pop(name) for name in list(own) if name.startswith(_FONTS)}
    libraries = {
        name: {path: data for path, data in files.items() if not UNUSED.match(path)} | _STAND_INS.get(name, {})
        for name, files in wheels.items()
    }
    # They are read only by way of HarfBuzz.
    libraries["uharfbuzz"] |= fonts
    # One start of Pyodide compiles them all, and each then finds its bytecode in the cache.
    compiled({path: data for files in libraries.values() for path, data in files.items()}, stdlib, WITHOUT_DOCSTRINGS)
    packs = {name: compiled(files, stdlib, WITHOUT_DOCSTRINGS) for name, files in libraries.items()}
    return packs | {"qaid": _qaid(own, stdlib)}


def folder_files(folder: Path, prefix: str = "") -> Files:
    found = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def package_files(package: str) -> Files:
    files = folder_files(Path(import_module(package).__path__[0]), f"{package}/")
    return {name: data for name, data in files.items() if not _NOT_FOR_THE_PHONE.match(name)}


def _qaid(own: Files, stdlib: Path) -> Files:
    # Alembic reads these as source.
    migrations = {name: data for name, data in own.items() if name.startswith("scoring/storage/migrations/")}
    code = {name: data for name, data in own.items() if name not in migrations} | _templates()
    words = {
        f"scoring/wording/locales/{lang}.json": json.dumps(catalogue(lang), ensure_ascii=False) for lang in LANGUAGES
    }
    data = {name: text.encode() for name, text in words.items()} | folder_files(assets.STATIC, "scoring/static/")
    return compiled(code, stdlib) | migrations | data


def _templates() -> Files:
    """The templates as Python modules, for Jinja's `ModuleLoader`."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        app = create_app({"DATA_FOLDER": scratch, "SQLALCHEMY_DATABASE_URI": f"sqlite:///{scratch}/db", "ALONE": True})
        app.jinja_env.compile_templates(modules := Path(scratch, "modules"), zip=None, ignore_errors=False)
        return folder_files(modules, "scoring/templates/")
