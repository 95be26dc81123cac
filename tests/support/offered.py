"""The Python names that Sixes offers, each with the arguments that it takes."""

import ast
import importlib
import inspect
from pathlib import Path


def offered_in(root):
    """`bot.cli.main`, each name in an `__all__`, and the public names directly in rules and rules/combat."""
    offered = {"bot.cli": ["main"]}
    for file in sorted(f for package in ("bot", "cogs", "rules") for f in (root / package).rglob("*.py")):
        path = file.relative_to(root)
        module = ".".join(path.with_suffix("").parts).removesuffix(".__init__")
        defined = [name for node in ast.parse(file.read_bytes()).body for name in _defined(node)]
        if "__all__" in defined:
            offered[module] = importlib.import_module(module).__all__
        elif path.parent in (Path("rules"), Path("rules/combat")):
            offered[module] = [name for name in defined if not name.startswith("_")]
    return {
        f"{module}:{each}": taken
        for module, names in offered.items()
        for name in names
        for each, taken in _members(module, name)
    }


def _defined(node):
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return [node.name]
    targets = node.targets if isinstance(node, ast.Assign) else [getattr(node, "target", None)]
    return [
        each.id for target in targets if target for each in ast.walk(target) if isinstance(each, ast.Name)
    ]


def _members(module, name):
    value = getattr(importlib.import_module(module), name)
    yield name, arguments_of(value)
    if inspect.isclass(value) and value.__module__.partition(".")[0] in ("bot", "rules"):
        for member in (member for member in vars(value) if not member.startswith("_")):
            yield f"{name}.{member}", arguments_of(getattr(value, member))


def arguments_of(value):
    """As in `fight dice by_deadline=`, where `=` marks an optional one."""
    function = vars(value).get("__init__") if inspect.isclass(value) else value
    if not inspect.isfunction(function):
        return ""
    parameters = inspect.signature(function).parameters.values()
    return " ".join(p.name if p.default is p.empty else f"{p.name}=" for p in parameters if p.name != "self")
