"""Finds the functions whose work outlives a test file, so that a later file gets the result without running them."""

import collections
import functools
import gc
import inspect
import os
import re
import weakref
from _thread import get_ident

import cograph_job as job
from cograph_memos import ALWAYS, Memo, Source

# A library's code with such a name keeps what it calls, as Django's cached loader does with compiled templates.
CACHING = re.compile(r"cache|memo(?!ry)")
# These are about HTTP's caches, and stand above every view.
HTTP_CACHING = re.compile(r"middleware|views\.decorators")
LRU_CACHE = type(functools.lru_cache()(len))


def stack(frame):
    while frame:
        yield frame
        frame = frame.f_back


def is_lazy_object(frame):
    return frame.f_code.co_name == "_setup" and frame.f_globals.get("__name__") == "django.utils.functional"


def is_caching_library(frame):
    name = "%s.%s" % (frame.f_globals.get("__name__"), frame.f_code.co_name)
    return CACHING.search(name) and not HTTP_CACHING.search(name) and not job.path_of(frame.f_code.co_filename)


def function_of(code):
    return (job.path_of(code.co_filename), code.co_firstlineno)


def holder_of(value, attributes):
    """The object that has the last of the attributes, or its class if that does. No getter is run."""
    for position, name in enumerate(attributes):
        try:
            own = object.__getattribute__(value, "__dict__")
        except AttributeError:
            break
        if name not in own:
            is_of_class = any(isinstance(vars(base).get(name), (dict, list, set)) for base in type(value).__mro__)
            return type(value) if is_of_class else value
        if position == len(attributes) - 1 or not type(own[name]).__weakrefoffset__:
            break
        value = own[name]
    return value


class Caches:
    def __init__(self):
        self.sources = {}
        self.memos = {}
        # The memos whose store was found to outlive a file, and the stores that are still to be judged.
        self.lasting = set()
        self.holders = collections.defaultdict(weakref.WeakValueDictionary)
        # By memo, all that ran beneath it. By thread, the memos that may be running.
        self.callees = collections.defaultdict(set)
        self.running = {}
        self.asynchronous = set()

    def meet(self, function, frame):
        """Returns whether the function is a memo."""
        path, line = function
        code, caller = frame.f_code, frame.f_back
        if function not in self.memos:
            if path not in self.sources:
                self.sources[path] = Source(os.path.join(job.ROOT, path))
            self.memos[function] = self.sources[path].memo_at(line, code.co_name)
        if any(is_caching_library(outer) for outer in stack(caller)):
            self.memos[function] = Memo(is_entered=False, stores=[ALWAYS])
        elif caller and is_lazy_object(caller):
            self.memos[function] = Memo(is_entered=False, stores=[])
            self.hold(function, caller.f_locals.get("self"))
        if code.co_flags & inspect.CO_COROUTINE:
            self.asynchronous.add(function)
        return self.memos[function] is not None

    def watch(self, function, is_memo, frame):
        """Sees each entry to a function."""
        thread = get_ident()
        running = self.running.get(thread, frozenset())
        if running and any(function not in self.callees[memo] for memo in running):
            running = running & {function_of(outer.f_code) for outer in stack(frame.f_back)}
            self.running[thread] = running
            for memo in running:
                self.callees[memo].add(function)
        if not is_memo:
            return
        self.running[thread] = running | {function}
        for store in () if function in self.lasting else self.memos[function].stores:
            if store is ALWAYS:
                self.lasting.add(function)
            else:
                self.hold(function, holder_of(frame.f_locals.get(store[0]), store[1:]))

    def hold(self, function, holder):
        if type(holder).__weakrefoffset__:
            self.holders[function][id(holder)] = holder
        elif type(holder).__module__ != "builtins":
            # There is no telling how long it lives.
            self.lasting.add(function)

    def end_file(self):
        holders, self.holders = self.holders, collections.defaultdict(weakref.WeakValueDictionary)
        doubtful = [function for function, alive in list(holders.items()) if alive and function not in self.lasting]
        if doubtful:
            gc.collect()
            self.lasting.update(function for function in doubtful if holders[function])

    def with_kept(self, functions):
        """With all that the memos among them may have run earlier on their behalf."""
        found = set(functions)
        pending = found & self.lasting
        while pending:
            gained = self.callees[pending.pop()] - found
            found |= gained
            pending |= gained & self.lasting
        return found

    def passed_by(self):
        """The memos that a later file does not even enter."""
        return {function for function in list(self.lasting) if not self.memos[function].is_entered}

    def beyond_sight(self):
        """The memos whose callees were not all seen: those that are passed by, and those that are entered."""
        cached = set()
        for value in gc.get_objects():
            # As after `find = lru_cache()(search)`, which leaves no mark on the function.
            code = getattr(vars(value).get("__wrapped__"), "__code__", None) if type(value) is LRU_CACHE else None
            if code and function_of(code) in self.memos:
                cached.add(function_of(code))
        # A coroutine may leave its work to tasks, which have stacks of their own.
        awaiting = self.lasting & self.asynchronous
        passed_by = self.passed_by()
        return (cached - passed_by) | (awaiting & passed_by), awaiting - passed_by
