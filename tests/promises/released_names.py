"""Lists the public Python names of a release, with the arguments that each takes.

scripts/keep-promises runs it.
"""

import ast
import inspect
import json
import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RELEASED = ROOT / "tests" / "data" / "released"
PACKAGES = ("games", "leaderboards", "solitaire_site")
#: Importing one of these sets Django up, or reads the settings.
ENTRY_POINTS = ("solitaire_site.asgi", "solitaire_site.celery", "solitaire_site.settings")


def modules_in(root):
    """Each module's name and file."""
    files = sorted(file for package in PACKAGES for file in (root / package).rglob("*.py"))
    return {
        ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__"): file
        for file in files
    }


def public_names(scope):
    """What the body of a module or a class defines, and what a class's methods set on `self`."""
    found = {}
    for node in scope.body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            found[node.name] = node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            inside = [each for target in targets for each in ast.walk(target)]
            found |= {e.id: None for e in inside if isinstance(e, ast.Name) and _is_set(e)}
    if isinstance(scope, ast.ClassDef):
        for node in ast.walk(scope):
            is_stored = isinstance(node, ast.Attribute) and _is_set(node)
            if is_stored and ast.unparse(node.value) == "self":
                found.setdefault(node.attr, None)
    return {name: node for name, node in found.items() if not name.startswith("_")}


def _is_set(node):
    return isinstance(node.ctx, ast.Store)


def arguments_of(value):
    """Such as `["game", "*rest", "options="]`, where `=` marks a default. None if not callable."""
    # A Celery task keeps its function as `run`, and numba as `py_func`.
    for inner in () if inspect.isclass(value) else ("run", "py_func"):
        value = getattr(value, inner, value)
    try:
        parameters = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):
        return None
    stars = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    written = []
    for each in parameters:
        if each.kind is each.KEYWORD_ONLY and not any(name[0] == "*" for name in written):
            written.append("*")
        written.append(
            stars.get(each.kind, "") + each.name + "=" * (each.default is not each.empty)
        )
    return written


def _describe(module, file):
    """By dotted name within the module: a callable's arguments, or else None."""
    described = {}
    for name, node in public_names(ast.parse(file.read_text())).items():
        value = getattr(module, name)
        described[name] = arguments_of(value) if node else None
        for part, inner in public_names(node).items() if isinstance(node, ast.ClassDef) else ():
            is_method = isinstance(inner, ast.FunctionDef | ast.AsyncFunctionDef)
            described[f"{name}.{part}"] = arguments_of(getattr(value, part)) if is_method else None
    return described


def _list_this_folder():
    """Runs in a process of its own, in a copy of the release."""
    import django

    sys.path.insert(0, ".")
    modules, without_django = modules_in(Path()), []
    for name in modules:
        if name not in ENTRY_POINTS:
            with suppress(Exception):
                without_django.append(import_module(name).__name__)
    os.environ["DJANGO_SETTINGS_MODULE"] = "solitaire_site.settings"
    django.setup()
    names = {name: _describe(import_module(name), file) for name, file in modules.items()}
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(each)}" for name, each in names.items())
    print(f'{{"without_django": {json.dumps(without_django)}, "modules": {{\n{lines}\n}}}}')


def list_names(commit):
    """The list as JSON, made from the commit's own source."""
    with tempfile.TemporaryDirectory() as folder:
        source = subprocess.check_output(["git", "archive", commit, *PACKAGES], cwd=ROOT)
        subprocess.run(["tar", "x"], input=source, cwd=folder, check=True)
        environment = {"SOLITAIRE_DATA_DIR": f"{folder}/data"}
        return subprocess.check_output([sys.executable, __file__], cwd=folder, env=environment)


if __name__ == "__main__":
    _list_this_folder()
