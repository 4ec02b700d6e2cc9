"""A program written against a release still finds every module, name and argument that it had."""

import ast
import inspect
import json
import subprocess
import sys
from functools import reduce
from importlib import import_module
from pathlib import Path

from games.moved import MOVED

ROOT = Path(__file__).parents[1]
# By module: each public name, with its parameters if it is a function.
RELEASED = json.loads((ROOT / "tests/golden/release-b0c5eeb/names.json").read_text())


def broken_in(module_name):
    module = import_module(module_name)
    for name, parameters in RELEASED[module_name].items():
        try:
            first, *member = name.split(".")
            found = reduce(inspect.getattr_static, member, getattr(module, first))
        except AttributeError:
            yield f"{module_name}.{name} is gone"
            continue
        if parameters is not None and not still_takes(found, parameters):
            yield f"{module_name}.{name} no longer takes just {parameters}"


def still_takes(function, parameters):
    variadic = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
    now = [each for each in inspect.signature(function).parameters.values() if each.kind not in variadic]
    kept, added = now[: len(parameters)], now[len(parameters) :]
    return [each.name for each in kept] == parameters and all(
        each.default is not each.empty for each in added
    )


def test_every_released_name_is_still_there():
    check = (
        "import django; django.setup(); from tests.test_released_names import *; "
        "print(*(problem for module in RELEASED for problem in broken_in(module)), sep='\\n', end='')"
    )
    # In a fresh process, as importing a server installs its event loop.
    result = subprocess.run([sys.executable, "-c", check], cwd=ROOT, capture_output=True, text=True)
    assert (result.stdout, result.returncode) == ("", 0), result.stderr


def test_an_old_path_is_the_same_module():
    from games.rooms import tables as old
    from games.rooms.logs import tables as new

    assert old is new
    assert new.__name__ == "games.rooms.logs.tables"


def test_the_project_uses_only_the_new_paths():
    listed = subprocess.check_output(["git", "ls-files", "*.py"], cwd=ROOT, text=True).split()
    old = {path.replace(":", ".") for path in MOVED}
    uses = [
        f"{file}: {node.module}.{alias.name}"
        for file in listed
        if ROOT / file != Path(__file__)
        for node in ast.walk(ast.parse((ROOT / file).read_text()))
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
        if {node.module, f"{node.module}.{alias.name}"} & old
    ]
    assert listed
    assert uses == []
