"""What the pocket edition's code imports, read from its source."""

import ast

from scoring.pocket.building.packs import package_files

# These count only if some other module imports them at its top.
SERVER_MODULES = ("scoring.jobs", "scoring.web.serving")
# Imported inside functions that the pocket never calls.
ONLY_ON_A_SERVER = (
    *("scoring.jobs", "scoring.web.serving.server"),
    *("babel.messages", "brotli", "filelock", "flask_compress", "flask_migrate", "psycopg"),
)


def is_within(name, packages):
    return any(name == each or name.startswith(f"{each}.") for each in packages)


def own_modules():
    files = package_files("referee") | package_files("scoring")
    paths = (path for path in files if path.endswith(".py"))
    return {path.removesuffix(".py").removesuffix("/__init__").replace("/", "."): files[path] for path in paths}


def needed_imports():
    """Each module that the pocket may import, with one of ours that asks for it."""
    own = own_modules()
    left = [name for name in own if not is_within(name, SERVER_MODULES)]
    needed = dict.fromkeys(left, "the app")
    while left:
        asker = left.pop()
        for name in set(_imported(ast.parse(own[asker]), own)) - needed.keys():
            needed[name] = asker
            left += [name] * (name in own)
    return needed


def _imported(node, own, late=False):
    for child in ast.iter_child_nodes(node):
        names = []
        if isinstance(child, ast.Import):
            names = [each.name for each in child.names]
        elif isinstance(child, ast.ImportFrom):
            names = [child.module, *({f"{child.module}.{each.name}" for each in child.names} & own.keys())]
        elif not (isinstance(child, ast.If) and ast.unparse(child.test) == "TYPE_CHECKING"):
            yield from _imported(child, own, late or isinstance(child, ast.FunctionDef))
        yield from (name for name in names if not (late and is_within(name, ONLY_ON_A_SERVER)))
