"""Reads from a function's source whether it memoises, and where.

A place is a variable and its attributes: ("self", "cache") for `self.cache[key]`. A function memoises if it fills a place
that it has looked at before deciding what to do.
"""

import ast
import collections
import re
import warnings
from _io import FileIO

# `is_entered`: its users enter it even when the result is there.
# `stores`: places that start at a parameter, or ALWAYS for one that surely outlives a test.
Memo = collections.namedtuple("Memo", "is_entered stores")
ALWAYS = ()

CACHING = re.compile(r"cache|memo(?!ry)|lazy|reify|once|singleton", re.I)
NOT_CACHING = re.compile(r"(never|no|clear|invalidate)_?cache|cache_(control|clear)", re.I)
ON_OBJECT = re.compile(r"(?<!class)(?<!class_)(prop|attr)|reify", re.I)
FILLS = {"set", "setdefault", "put"}
# An ORM's managers have these too, so they count only on a variable or on an object's own attribute.
GROWS = {"add", "append", "extend", "update"}
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def name_of(node):
    return name_of(node.func) if isinstance(node, ast.Call) else getattr(node, "attr", getattr(node, "id", ""))


def place_of(node):
    if isinstance(node, ast.Name):
        return (node.id,)
    if isinstance(node, ast.Subscript):
        return place_of(node.value)
    if isinstance(node, ast.Attribute):
        owner = place_of(node.value)
        return owner and (owner if node.attr == "__dict__" else owner + (node.attr,))
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.args:
        owner = place_of(node.args[0])
        if owner and node.func.id in ("getattr", "hasattr", "setattr") and len(node.args) > 1:
            name = node.args[1]
            return owner + (name.value,) if isinstance(name, ast.Constant) else owner
        if owner and node.func.id in ("type", "vars"):
            return owner + ("__class__",) if node.func.id == "type" else owner
    return None


def own_nodes(function):
    pending = list(function.body)
    while pending:
        node = pending.pop()
        yield node
        if not isinstance(node, FUNCTIONS + (ast.ClassDef,)):
            pending.extend(ast.iter_child_nodes(node))


def parameters_of(function):
    given = function.args
    return [one.arg for one in given.posonlyargs + given.args + given.kwonlyargs + [given.vararg, given.kwarg] if one]


class Body:
    """The places that one function fills and looks at, each with a line."""

    def __init__(self, function):
        self.nodes = nodes = list(own_nodes(function))
        self.outer = {name for node in nodes if isinstance(node, (ast.Global, ast.Nonlocal)) for name in node.names}
        stored = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        defined = {node.name for node in nodes if isinstance(node, FUNCTIONS + (ast.ClassDef,))}
        self.locals = (stored | defined) - self.outer
        self.values = collections.defaultdict(list)
        for node in nodes:
            for target in node.targets if isinstance(node, ast.Assign) else ():
                if isinstance(target, ast.Name) and target.id in self.locals:
                    self.values[target.id].append(node.value)
        self.fills = [(self.behind(place), node.lineno) for node in nodes for place in self.filled_by(node) if place]

    def behind(self, place):
        """What a local alias stands for."""
        values = self.values.get(place[0], ())
        aliased = place_of(values[0]) if len(values) == 1 else None
        return aliased + place[1:] if aliased else place

    def filled_by(self, node):
        if isinstance(node, (ast.Assign, ast.AnnAssign)):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            parts = [part for target in targets for part in getattr(target, "elts", [target])]
            return [place_of(part) for part in parts if not isinstance(part, ast.Name) or part.id in self.outer]
        if not isinstance(node, ast.Call):
            return []
        if isinstance(node.func, ast.Attribute):
            place = place_of(node.func.value)
            is_own = place and (len(place) == 1 or place[0] in ("self", "cls"))
            return [place] if node.func.attr in FILLS or (node.func.attr in GROWS and is_own) else []
        return [place_of(node)] if name_of(node) == "setattr" else []

    def decisions(self):
        for node in self.nodes:
            if isinstance(node, (ast.If, ast.IfExp, ast.While)):
                yield node.test, node.lineno
            elif isinstance(node, ast.BoolOp) or (isinstance(node, ast.Call) and name_of(node) == "setdefault"):
                yield node, node.lineno - 1 if isinstance(node, ast.BoolOp) else node.lineno
            elif isinstance(node, ast.Try) and node.handlers:
                yield node.body[0], node.handlers[0].lineno
            elif isinstance(node, ast.With) and name_of(node.items[0].context_expr) == "suppress":
                yield node.body[0], node.end_lineno

    def looks(self):
        for decision, line in self.decisions():
            nodes = list(ast.walk(decision))
            values = [value for node in nodes if isinstance(node, ast.Name) for value in self.values.get(node.id, ())]
            for node in nodes + [part for value in values for part in ast.walk(value)]:
                place = place_of(node)
                if place:
                    yield self.behind(place), line


class Source:
    def __init__(self, filename):
        self.functions = {}
        self.named = collections.defaultdict(list)
        self.bodies = {}
        try:
            # Not through `open`, which the running test may have mocked.
            with FileIO(filename) as stream, warnings.catch_warnings():
                warnings.simplefilter("ignore")
                self.gather(ast.parse(stream.readall()), [])
            self.is_read = True
        except (OSError, SyntaxError, ValueError, RecursionError):
            self.is_read = False

    def gather(self, node, outer):
        for child in ast.iter_child_nodes(node):
            if isinstance(child, FUNCTIONS):
                line = min(part.lineno for part in child.decorator_list + [child])
                self.functions[line, child.name] = (child, outer)
                self.named[child.name].append(child)
                self.gather(child, outer + [child])
            elif not isinstance(child, ast.expr):
                self.gather(child, outer)

    def body(self, function):
        if function not in self.bodies:
            self.bodies[function] = Body(function)
        return self.bodies[function]

    def fills_of_helpers(self, body):
        """As in `if not self.loaded: self.load()`."""
        for node in body.nodes:
            callee = place_of(node.func) if isinstance(node, ast.Call) else None
            is_near = callee and callee[:-1] in ((), ("self",), ("cls",))
            for helper in self.named.get(callee[-1], ()) if is_near else ():
                inner = self.body(helper)
                own = inner.locals | set(parameters_of(helper)) - {"self", "cls"}
                yield from ((place, node.lineno) for place, _ in inner.fills if place[0] not in own)

    def store_of(self, place, function, outer):
        """None for a place that ends with the call."""
        root = place[0]
        if root in parameters_of(function):
            defaults = function.args.defaults + function.args.kw_defaults
            has_mutable_default = any(isinstance(value, (ast.Dict, ast.List, ast.Set)) for value in defaults)
            return ALWAYS if "__class__" in place or (has_mutable_default and root != "self") else place
        if root in self.body(function).locals:
            return None
        for around in outer:
            if root in self.body(around).locals or root in parameters_of(around):
                # A closure lives on if it is returned, as a decorator's is.
                returned = [node for node in self.body(around).nodes if isinstance(node, ast.Return)]
                names = {part.id for node in returned for part in ast.walk(node) if isinstance(part, ast.Name)}
                return ALWAYS if names & {inner.name for inner in outer[1:] + [function]} else None
        return ALWAYS

    def memo_at(self, line, name):
        if not self.is_read:
            return Memo(is_entered=False, stores=[ALWAYS])
        function, outer = self.functions.get((line, name), (None, None))
        if function is None:
            return None
        for decorator in map(name_of, function.decorator_list):
            if CACHING.search(decorator) and not NOT_CACHING.search(decorator):
                owner = tuple(parameters_of(function)[:1]) if ON_OBJECT.search(decorator) else None
                return Memo(is_entered=False, stores=[owner or ALWAYS])
        body = self.body(function)
        fills = body.fills + list(self.fills_of_helpers(body))
        looks = list(body.looks()) if fills else []
        places = {place for place, at in fills if any(place == seen and line <= at for seen, line in looks)}
        stores = [store for store in (self.store_of(place, function, outer) for place in places) if store is not None]
        return Memo(is_entered=True, stores=stores) if stores else None
