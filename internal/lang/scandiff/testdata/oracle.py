"""Reads paths from standard input, and prints for each what Python's parser sees in it.

The one argument, if given, is an option to look for. No file is run.
"""

import ast
import itertools
import json
import sys
import warnings

OPTION = sys.argv[1] if len(sys.argv) > 1 else ""
LOADERS = {"__import__", "import_module"}
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Scope:
    def __init__(self, outer, node):
        self.outer, self.node = outer, node
        self.names, self.globals, self.nonlocals = {}, set(), set()

    def bind(self, name, path=None):
        if name in self.globals and self.outer:
            return self.top().bind(name, path)
        if name not in self.nonlocals:
            self.names.setdefault(name, set()).update([path] if path else [])

    def top(self):
        return self.outer.top() if self.outer else self

    def paths(self, name, first=True):
        """Returns every import that a name may stand for."""
        if name in self.names and (first or not isinstance(self.node, ast.ClassDef)):
            if self.names[name] or not isinstance(self.node, ast.ClassDef):
                return self.names[name]
        return self.outer.paths(name, False) if self.outer else set()


def bind_names(node, scope):
    if isinstance(node, ast.Global):
        scope.globals.update(node.names)
    elif isinstance(node, ast.Nonlocal):
        scope.nonlocals.update(node.names)
    elif isinstance(node, ast.Import):
        for alias in node.names:
            first = alias.name.split(".")[0]
            scope.bind(alias.asname or first, alias.name if alias.asname else first)
    elif isinstance(node, ast.ImportFrom):
        for alias in node.names:
            scope.bind(alias.asname or alias.name, None if node.level else f"{node.module}.{alias.name}")
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        scope.bind(node.id)
    elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.ExceptHandler)) and node.name:
        scope.bind(node.name)


def mark(node, scope, parent, formatted):
    """Gives each node its scope and its parent, and notes whether it is in an f-string."""
    node.scope, node.parent, node.formatted = scope, parent, formatted
    bind_names(node, scope)
    inside, body = scope, []
    if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
        inside, body = Scope(scope, node), node.body if isinstance(node.body, list) else [node.body]
    if isinstance(node, FUNCTIONS):
        for argument in ast.iter_child_nodes(node.args):
            if isinstance(argument, ast.arg):
                inside.bind(argument.arg)
    if isinstance(node, COMPREHENSIONS):
        inside, body = Scope(scope, node), list(ast.iter_child_nodes(node))
    body = set(map(id, body))
    for child in ast.iter_child_nodes(node):
        mark(child, inside if id(child) in body else scope, node, formatted or isinstance(node, ast.JoinedStr))


def meanings(node):
    if isinstance(node, ast.Name):
        return node.scope.paths(node.id)
    if isinstance(node, ast.Attribute):
        return {f"{path}.{node.attr}" for path in meanings(node.value)}
    return set()


def is_handed_on(node):
    parent = node.parent
    if isinstance(parent, ast.Call):
        return getattr(parent.func, "id", "") not in ("isinstance", "issubclass", "hasattr")
    return isinstance(parent, (ast.Assign, ast.Return, ast.keyword, ast.List, ast.arguments)) and isinstance(node.ctx, ast.Load)


def is_class_name(node):
    """Tells whether a class around the node, with no def between, assigns its first name too."""
    name, scope = ast.unparse(node).split(".")[0], node.scope
    while isinstance(scope.node, (ast.Lambda, *COMPREHENSIONS)):
        scope = scope.outer
    return isinstance(scope.node, ast.ClassDef) and name in scope.names


def answer(path):
    source = open(path, "rb").read()
    try:
        tree = ast.parse(source.decode("utf-8"))
        mark(tree, Scope(None, tree), None, False)
    except (SyntaxError, ValueError, RecursionError) as error:
        return {"Path": path, "Error": str(error)}
    if b"\r" in source:
        return {"Path": path, "Error": "its line ends are not LF"}
    starts = [0, *itertools.accumulate(len(line) + 1 for line in source.split(b"\n"))]

    def fact(node, use):
        # Before 3.12, positions in f-strings are not to be trusted.
        return {"End": -1 if node.formatted else starts[node.end_lineno - 1] + node.end_col_offset, "Use": use}

    def trial(label, module=""):
        query = {"Module": module, "Calls": set(), "Option": OPTION if module else ""}
        return {"Label": label, "Query": query, "Want": [], "May": [], "CallsOnly": not module}

    bare, methods, modules, loose = trial("bare"), trial("method"), {}, []
    wildcard = any(isinstance(node, ast.alias) and node.name == "*" for node in ast.walk(tree))
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            bare["Want" if isinstance(node.func, ast.Name) else "May"].append(fact(node, "call"))
            if isinstance(node.func, ast.Attribute):
                methods["Want"].append(fact(node, "call"))
            if getattr(node.func, "id", getattr(node.func, "attr", "")) in LOADERS:
                loose += [{"End": -1, "Use": use} for use in ("call", "escape")]
        if type(node).__name__ == "MatchClass":
            bare["May"].append(fact(node, "call"))
            methods["May"].append(fact(node, "call"))
            loose.append(fact(node, "call"))
        if not isinstance(node, (ast.Name, ast.Attribute)):
            continue
        if isinstance(node, ast.Name):
            bare["Query"]["Calls"].add(node.id)
        else:
            methods["Query"]["Calls"].add("." + node.attr)
        called = isinstance(node.parent, ast.Call) and node.parent.func is node
        # The module itself may escape, and a wildcard may have brought any bare name.
        if meanings(node) or wildcard and isinstance(node, ast.Name):
            loose.append(fact(node, "escape"))
        if wildcard and called and isinstance(node, ast.Name):
            loose.append(fact(node.parent, "call"))
        for module, _, name in (path.rpartition(".") for path in meanings(node) if "." in path):
            t = modules.setdefault(module, trial("imported", module))
            t["Query"]["Calls"].add(name)
            if called:
                has_option = any(keyword.arg == OPTION for keyword in node.parent.keywords)
                found = fact(node.parent, "call with the option" if has_option else "call")
                # A name with two imports from one module is still called once.
                t["Want"] += [] if t.get("last") is node else [found]
                t["last"] = node
            elif isinstance(node.parent, ast.Subscript):
                t["May"].append({"End": -1, "Use": "call"})
            elif is_handed_on(node) and not is_class_name(node):
                t["Want"].append(fact(node, "escape"))
    for t in modules.values():
        t["May"] += loose
        t.pop("last", None)
    return {"Path": path, "Trials": [bare, methods, *modules.values()]}


warnings.simplefilter("ignore")
for line in sys.stdin.read().split("\n"):
    print(json.dumps(answer(line), default=sorted))
