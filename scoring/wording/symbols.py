"""The shapes that pages and pictures both draw, as SVG paths with absolute M, L, Q, C and Z only.

`emblems` are filled, in a square of 200; they are silhouettes of Noto Emoji, under its licence. `awards` are stroked,
in a square of 24. `ranks` are stroked on the `shield`, in a square of 32.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any


@cache
def symbols() -> dict[str, Any]:
    return dict(json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8")))
