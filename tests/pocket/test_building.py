"""What can be known of the build without making it. tests/pocket/built tries the real one."""

import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from click.testing import CliRunner

from scoring.cli.commands.pocket import command
from scoring.pocket.building import packs, sources
from scoring.storage.database import Unusable
from tests.support.pocket_imports import needed_imports, own_modules
from tests.support.server import CHECKOUT


def canonical(name):
    return re.sub(r"[-_.]+", "_", name).lower()


def test_the_build_holds_every_module_that_the_app_imports():
    """Pin a new library in wheels.txt. Import what only a server needs late, and list it in `ONLY_ON_A_SERVER`."""
    own, libraries = own_modules(), packages_distributions()
    pinned = {canonical(name) for name, _, _ in sources.pins()}

    def is_packed(name):
        top, path = name.partition(".")[0], name.replace(".", "/") + "/"
        if top in ("referee", "scoring"):
            return name in own
        if top in sys.stdlib_module_names:
            return not packs.UNUSED_STDLIB.match(path)
        return pinned & set(map(canonical, libraries[top])) and not packs.UNUSED.match(path)

    needed = needed_imports()
    assert {"flask", "openpyxl", "scoring.web.live.streams"} <= needed.keys()
    assert {name: asker for name, asker in needed.items() if not is_packed(name)} == {}


def test_a_phone_gets_the_versions_that_a_server_gets():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    served = {canonical(name): pin for name, pin in (each.split("==", 1) for each in project["dependencies"])}
    carried = {canonical(name): version for name, version, _ in sources.pins() if canonical(name) in served}
    assert "flask" in carried
    assert carried == {name: served[name] for name in carried}


def test_without_node_the_build_says_so(tmp_path):
    result = CliRunner().invoke(command, ["-o", str(tmp_path / "site")], env={"PATH": str(tmp_path)})
    assert "needs Node.js" in f"{result.output}{result.exception}"
    assert result.exit_code
    assert not (tmp_path / "site").exists()


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    result = CliRunner().invoke(command, ["-o", str(tmp_path)])
    assert "holds other files" in f"{result.output}{result.exception}"
    assert (tmp_path / "index.html").read_text() == "mine"


def test_a_pyodide_without_the_guard_for_ios_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "_from_npm", lambda *_: tmp_path)
    (tmp_path / "pyodide.mjs").write_text("/iPad|iPhone|iPod/.test(navigator.userAgent)")
    (tmp_path / "pyodide.asm.mjs").write_text("getWasmTrampolineModule()")
    with pytest.raises(Unusable, match="no guard for iOS"):
        sources.pyodide()
