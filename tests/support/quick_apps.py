"""A new app spends most of its time compiling templates and routes. These share the first and put off the second."""

from functools import cache
from unittest.mock import patch

from flask import Flask
from jinja2 import FileSystemBytecodeCache
from werkzeug.routing import Rule


class LazyRule(Rule):
    """Compiles the functions that build a route's addresses on first use."""

    def _compile_builder(self, append_unknown=True):
        compiled = cache(lambda: Rule._compile_builder(self, append_unknown))
        return lambda rule, /, **values: compiled()(rule, **values)


def quick_apps(folder):
    options = {"bytecode_cache": FileSystemBytecodeCache(str(folder))}
    return patch.multiple(Flask, jinja_options=options, url_rule_class=LazyRule)
