"""For each path on standard input, print the functions and classes that ast finds."""

import ast
import json
import sys
from pathlib import Path

for path in sys.stdin.read().splitlines():
    try:
        tree: ast.Module = ast.parse(Path(path).read_bytes())
    except (SyntaxError, ValueError):
        continue
    found: list[dict[str, object]] = [
        {"name": node.name, "line": node.lineno, "end": node.end_lineno}
        for node in ast.walk(tree)
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef))
    ]
    print(json.dumps({"path": path, "found": found}))
