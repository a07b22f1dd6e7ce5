"""Starts the app under Pyodide. `shell/python.js` calls this first, and then the function that it returns."""

import gc
import json
import sys
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

_LIBRARY = Path(__file__).parents[2]


class _Packs:
    """Unpacks a library when it is first imported. `unpack` gives None for a name that no pack has."""

    def __init__(self, unpack: Callable[[str], bool | None]) -> None:
        self._unpack = unpack

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if path or (unpacked := self._unpack(name)) is None:
            return None
        if not unpacked:
            from scoring.pocket.pages import StillDownloading

            raise StillDownloading
        # Not `invalidate_caches`, which would have the standard library's zip file read again.
        sys.path_importer_cache.pop(str(_LIBRARY), None)
        return PathFinder.find_spec(name)


def start(folder: str, address: str, unpack: Callable[[str], bool | None]) -> Any:
    to_js = import_module("pyodide.ffi").to_js
    sys.meta_path.append(_Packs(unpack))
    from jinja2 import ModuleLoader

    from scoring.pocket.bridge import Bridge

    bridge = Bridge(Path(folder), address)
    bridge.app.jinja_env.loader = ModuleLoader(_LIBRARY / "scoring/templates")
    # All that the start made stays for good, so the collector was off for it, and need never look at it.
    gc.freeze()
    gc.enable()

    def answer(method: str, url: str, headers: str, body: Any, fault: str = "") -> Any:
        """With a `fault`, the request is taken back."""
        asked = (method, url, json.loads(headers))
        return to_js(bridge.take_back(*asked, fault) if fault else bridge.answer(*asked, body.to_bytes()))

    return answer
