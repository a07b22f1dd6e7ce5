"""Routes that are cheap to add. Werkzeug would write and compile two functions for each, to build its addresses."""

from collections.abc import Callable
from functools import cache
from typing import Any

from werkzeug.routing import Rule


class LazyRule(Rule):
    """Compiles them on first use, by way of a private method. If Werkzeug drops that, only the saving is lost."""

    def _compile_builder(self, append_unknown: bool = True) -> Callable[..., tuple[str, str]]:
        compiled = cache(lambda: Rule._compile_builder(self, append_unknown))

        def build(rule: Rule, /, **values: Any) -> tuple[str, str]:
            return compiled()(rule, **values)

        return build
