"""Imports by grimp, and where jedi says that calls lead. Arguments: the checkout, then its packages' folders."""

import ast
import json
import os
import sys

import grimp
import jedi

root, *packages = sys.argv[1:]
os.chdir(root)
sys.path[:0] = [os.path.abspath(os.path.dirname(folder)) for folder in packages]
homes = {os.path.basename(folder): os.path.dirname(folder) for folder in packages}
graph = grimp.build_graph(*homes, cache_dir=None)


def file_of(module):
    base = os.path.join(homes[module.split(".")[0]], *module.split("."))
    return f"{base}/__init__.py" if os.path.isdir(base) else f"{base}.py"


def definitions(script, callee):
    found = script.goto(callee.end_lineno, callee.end_col_offset - 1, follow_imports=True)
    # For `cls(…)` or an attribute that holds a class, the name leads only to the variable.
    if any(name.type in ("statement", "param") for name in found):
        found += script.infer(callee.end_lineno, callee.end_col_offset - 1)
    return [name for name in found if name.module_path]


def calls_on(path, lines):
    with open(path, encoding="utf-8") as file:
        text = file.read()
    script = jedi.Script(text, path=path, project=project)
    for node in ast.walk(ast.parse(text)):
        decorators = getattr(node, "decorator_list", [])
        for callee in [node.func] if isinstance(node, ast.Call) else decorators:
            callee = callee.value if isinstance(callee, ast.Subscript) else callee
            if not isinstance(callee, (ast.Name, ast.Attribute)) or callee.end_lineno not in lines:
                continue
            written = callee.id if isinstance(callee, ast.Name) else callee.attr
            site = {"from": path, "line": callee.end_lineno, "written": written}
            found = definitions(script, callee)
            if all(name.type == "param" for name in found):
                yield {**site, "unsure": True}
            for name in found:
                owner = name.parent()
                prefix = f"{owner.name}." if owner and owner.type == "class" else ""
                yield {**site, "to": os.path.relpath(name.module_path), "symbol": prefix + name.name}


project = jedi.Project(".", added_sys_path=sys.path[: len(packages)])
asked = json.load(sys.stdin)
json.dump(
    {
        "files": [file_of(module) for module in graph.modules],
        "imports": [[file_of(a), file_of(b)] for a in graph.modules for b in graph.find_modules_directly_imported_by(a)],
        "calls": [call for path, lines in asked.items() for call in calls_on(path, set(lines))],
    },
    sys.stdout,
)
